// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";

/// The staking vault's action credits: stake earns them over time, up to a
/// lifetime cap, and one pays a task's access fee.
abstract contract ActionCredits {
    uint256 public constant CREDIT_UNIT = 1e18;
    uint256 public constant CREDIT_CAP = 600_000 * CREDIT_UNIT;
    uint256 public constant CREDIT_BASE_STAKE = 100_000_000e18;
    uint256 public constant CREDIT_PERIOD = 30 days;
    uint256 private constant INDEX_SCALE = 1e18;

    /// Credits per unit of stake, and the remainder that dividing left over.
    struct Index {
        uint256 value;
        uint256 carry;
    }

    mapping(address => uint256) public stakeOf;
    uint256 public totalStaked;

    mapping(address => uint256) public bankedCredits;
    mapping(uint256 taskId => mapping(bool isPost => address)) public taskCreditPayer;
    uint256 public totalCreditsIssued;
    uint256 public totalCreditsSpent;
    uint256 public outstandingTaskCredits;

    uint256 private _stakeSeconds;
    uint256 private _issuedAt;
    Index private _index;
    mapping(address => Index) private _indexOf;

    event CreditsBanked(address indexed account, uint256 amount, uint256 balance);
    event CreditSpent(address indexed account, uint256 balance);
    event CreditTransferred(address indexed from, address indexed to);
    event CreditCapReached(uint256 totalIssued);

    /// The account's credits as if a checkpoint had just run.
    function creditsOf(address account) external view returns (uint256) {
        (,, Index memory index) = _issuanceNow();
        return bankedCredits[account] + _earned(account, index.value) / INDEX_SCALE;
    }

    function creditsRemaining() external view returns (uint256) {
        (, uint256 issued,) = _issuanceNow();
        return _creditCap() - issued;
    }

    function creditIssuanceClosed() public view returns (bool) {
        return totalCreditsIssued == _creditCap();
    }

    function _creditCap() internal pure virtual returns (uint256) {
        return CREDIT_CAP;
    }

    function _creditBaseStake() internal pure virtual returns (uint256) {
        return CREDIT_BASE_STAKE;
    }

    function _issueCredits() internal {
        if (creditIssuanceClosed()) return;
        (_stakeSeconds, totalCreditsIssued, _index) = _issuanceNow();
        _issuedAt = block.timestamp;
        if (creditIssuanceClosed()) emit CreditCapReached(totalCreditsIssued);
    }

    function _bankEarnedCredits(address account) internal {
        uint256 earned = _earned(account, _index.value);
        _indexOf[account] = Index(_index.value, earned % INDEX_SCALE);
        if (earned >= INDEX_SCALE) _bank(account, earned / INDEX_SCALE);
    }

    function _spendCredit(uint256 taskId, address account, bool isPost) internal returns (bool spent) {
        if (bankedCredits[account] < CREDIT_UNIT) return false;
        bankedCredits[account] -= CREDIT_UNIT;
        totalCreditsSpent += CREDIT_UNIT;
        outstandingTaskCredits += CREDIT_UNIT;
        taskCreditPayer[taskId][isPost] = account;
        emit CreditSpent(account, bankedCredits[account]);
        return true;
    }

    function _bank(address account, uint256 amount) internal {
        bankedCredits[account] += amount;
        emit CreditsBanked(account, amount, bankedCredits[account]);
    }

    /// Issuance comes from the running sum of stake times seconds, so how often
    /// checkpoints run never changes the total.
    function _issuanceNow() private view returns (uint256 stakeSeconds, uint256 issued, Index memory index) {
        stakeSeconds = _stakeSeconds + totalStaked * (block.timestamp - _issuedAt);
        issued = Math.min(_creditCap(), Math.mulDiv(stakeSeconds, CREDIT_UNIT, _creditBaseStake() * CREDIT_PERIOD));
        index = _index;
        if (issued > totalCreditsIssued) {
            uint256 scaled = (issued - totalCreditsIssued) * INDEX_SCALE + index.carry;
            index = Index(index.value + scaled / totalStaked, scaled % totalStaked);
        }
    }

    /// What the account has earned and not banked, times INDEX_SCALE.
    function _earned(address account, uint256 indexValue) private view returns (uint256) {
        Index storage last = _indexOf[account];
        return stakeOf[account] * (indexValue - last.value) + last.carry;
    }
}
