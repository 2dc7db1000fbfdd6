// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {ArbitrationModule} from "./ArbitrationModule.sol";
import {AzlVault} from "./AzlVault.sol";
import {Market} from "./Market.sol";
import {TreasuryRouter} from "./TreasuryRouter.sol";

/// Holds arbitrators' bonds. Each open case ties up one minimum bond.
contract VerifierBondVault is AzlVault {
    uint64 public constant withdrawalCooldown = 7 days;

    uint256 public immutable minimumBond;
    uint256 public immutable assignmentReserve;
    TreasuryRouter public immutable treasury;
    ArbitrationModule public immutable arbitration;

    mapping(address => uint256) public bonds;
    mapping(address => uint256) public activeAssignments;
    mapping(address => uint64) public withdrawReadyAt;
    uint256 public totalBonded;

    event Bonded(address indexed verifier, uint256 amount);
    event WithdrawalScheduled(address indexed verifier, uint64 readyAt);
    event Withdrawn(address indexed verifier, uint256 amount);
    event AssignmentChanged(address indexed verifier, bool assigned);
    event Slashed(address indexed verifier, address indexed recipient, uint256 amount);

    modifier onlyArbitration() {
        _check(msg.sender == address(arbitration), "arbitration");
        _;
    }

    constructor(Market memory m) AzlVault(m) {
        minimumBond = m.minimumBond;
        assignmentReserve = m.minimumBond;
        treasury = TreasuryRouter(m.treasuryRouter);
        arbitration = ArbitrationModule(m.arbitrationModule);
    }

    function bond(uint256 amount) external nonReentrant {
        _check(amount > 0, "amount");
        _pull(msg.sender, amount);
        bonds[msg.sender] += amount;
        totalBonded += amount;
        delete withdrawReadyAt[msg.sender];
        emit Bonded(msg.sender, amount);
    }

    function scheduleWithdrawal() external {
        _check(activeAssignments[msg.sender] == 0 && bonds[msg.sender] > 0, "schedule");
        _checkPanelCanSpareCaller();
        withdrawReadyAt[msg.sender] = uint64(block.timestamp) + withdrawalCooldown;
        emit WithdrawalScheduled(msg.sender, withdrawReadyAt[msg.sender]);
    }

    function withdraw(uint256 amount) external nonReentrant {
        uint64 readyAt = withdrawReadyAt[msg.sender];
        _check(
            activeAssignments[msg.sender] == 0 && readyAt != 0 && block.timestamp >= readyAt && amount > 0
                && amount <= bonds[msg.sender],
            "withdraw"
        );
        if (bonds[msg.sender] - amount < minimumBond) _checkPanelCanSpareCaller();
        delete withdrawReadyAt[msg.sender];
        _debit(msg.sender, amount);
        _pay(msg.sender, amount);
        emit Withdrawn(msg.sender, amount);
    }

    function claimPayout(address recipient) external nonReentrant {
        _payDebt(recipient);
    }

    function isEligible(address verifier) external view returns (bool) {
        return bonds[verifier] >= reservedSlash(verifier) + minimumBond && withdrawReadyAt[verifier] == 0;
    }

    function canRelease(address verifier) external view returns (bool) {
        return activeAssignments[verifier] > 0;
    }

    function reservedSlash(address verifier) public view returns (uint256) {
        return activeAssignments[verifier] * assignmentReserve;
    }

    function totalPendingPayouts() external view returns (uint256) {
        return _totalPending;
    }

    function liabilities() external view returns (uint256) {
        return totalBonded + _totalPending;
    }

    function assign(address verifier) external onlyArbitration {
        activeAssignments[verifier]++;
        emit AssignmentChanged(verifier, true);
    }

    /// Closes one case, and sends slash of the bond to the treasury.
    function release(address verifier, uint256 slash) external onlyArbitration {
        if (slash > 0) {
            _debit(verifier, slash);
            if (_payOrOwe(address(treasury), slash, address(treasury))) treasury.recordBondSlash(slash);
            emit Slashed(verifier, address(treasury), slash);
        }
        activeAssignments[verifier]--;
        emit AssignmentChanged(verifier, false);
    }

    function _checkPanelCanSpareCaller() private view {
        _check(!arbitration.authorized(msg.sender) || arbitration.hasEligibleMemberBesides(msg.sender), "final eligible member");
    }

    function _debit(address verifier, uint256 amount) private {
        bonds[verifier] -= amount;
        totalBonded -= amount;
    }

    function _prefix() internal pure override returns (string memory) {
        return "VBv2: ";
    }
}
