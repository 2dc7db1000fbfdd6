// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {AgentDepositVault} from "./AgentDepositVault.sol";
import {BPS, Market} from "./Market.sol";
import {UnionStakingVault} from "./UnionStakingVault.sol";

/// Collects fees and slashes, and shares them between stakers, the burn and its reserve.
contract TreasuryRouter is Ownable {
    using SafeERC20 for IERC20;

    uint16 public constant STAKER_SHARE_BPS = 4000;
    uint16 public constant BURN_SHARE_BPS = 4000;

    IERC20 public immutable azl;
    address public immutable vault;
    UnionStakingVault public immutable staking;
    address public immutable bondVault;
    address public immutable burnRecipient;

    uint256 public recordedRevenue;
    uint256 public distributedRevenue;
    uint256 public reserve;

    event RevenueRecorded(uint256 amount, uint256 totalRecorded);
    event BondSlashRevenueRecorded(address indexed bondVault, uint256 amount, uint256 totalRecorded);
    event RevenueDistributed(uint256 amount, uint256 stakerAmount, uint256 burnAmount, uint256 reserveAmount);

    constructor(Market memory m) Ownable(m.owner) {
        azl = IERC20(m.azl);
        vault = m.depositVault;
        staking = UnionStakingVault(m.stakingVault);
        bondVault = m.verifierBondVault;
        burnRecipient = m.burnRecipient;
    }

    function distribute(uint256 amount) external {
        require(msg.sender == owner(), "Tv2: distribute caller");
        require(amount > 0 && amount <= distributableRevenue(), "Tv2: distribute");
        uint256 stakerAmount = amount * STAKER_SHARE_BPS / BPS;
        uint256 burnAmount = amount * BURN_SHARE_BPS / BPS;
        uint256 reserveAmount = amount - stakerAmount - burnAmount;
        distributedRevenue += amount;
        reserve += reserveAmount;

        azl.safeTransfer(address(staking), stakerAmount);
        staking.notifyReward(stakerAmount);
        azl.safeTransfer(burnRecipient, burnAmount);
        emit RevenueDistributed(amount, stakerAmount, burnAmount, reserveAmount);
    }

    function distributableRevenue() public view returns (uint256) {
        return recordedRevenue - distributedRevenue;
    }

    function validateGraph() external view returns (bool) {
        return AgentDepositVault(vault).treasury() == this && staking.treasury() == this;
    }

    function recordRevenue(uint256 amount) external {
        require(msg.sender == vault, "Tv2: vault");
        _record(amount);
    }

    function recordBondSlash(uint256 amount) external {
        require(msg.sender == bondVault, "Tv2: bond vault");
        _record(amount);
        emit BondSlashRevenueRecorded(msg.sender, amount, recordedRevenue);
    }

    function _record(uint256 amount) private {
        recordedRevenue += amount;
        emit RevenueRecorded(amount, recordedRevenue);
    }
}
