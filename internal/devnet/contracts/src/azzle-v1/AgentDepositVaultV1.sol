// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {FeeKind, MarketV1} from "./MarketV1.sol";
import {ReputationRegistryV1} from "./ReputationRegistryV1.sol";
import {TaskRegistryV1} from "./TaskRegistryV1.sol";
import {TreasuryRouterV1} from "./TreasuryRouterV1.sol";

/// Keeps each agent's deposit in USDC, from which access fees are paid.
contract AgentDepositVaultV1 {
    using SafeERC20 for IERC20;

    uint256 public constant MIN_ENTRY_BALANCE = 20e6;
    uint256 public constant MIN_TASK_BALANCE = 8e6;
    uint256 public constant PAUSE_DURATION = 15 minutes;
    uint256 public constant PLATFORM_BLOCK_DURATION = 7 days;

    IERC20 public immutable usdcToken;
    TaskRegistryV1 public immutable taskRegistry;
    TreasuryRouterV1 public immutable treasury;
    ReputationRegistryV1 public immutable reputationRegistry;

    mapping(address => uint256) public deposits;
    mapping(address => uint256) public blockedUntil;

    event ToppedUp(address indexed agent, uint256 amount, uint256 newBalance);
    event Withdrawn(address indexed agent, uint256 amount, uint256 newBalance);
    event EmergencyTopUp(address indexed agent, uint256 amount, uint256 newBalance);
    event AccessFeeDebited(address indexed agent, uint256 amount, FeeKind kind);
    event PlatformBlocked(address indexed agent, uint256 until);
    event CompensationCredited(address indexed agent, uint256 amount);

    modifier onlyRegistry() {
        require(msg.sender == address(taskRegistry), "AgentDeposit: not registry");
        _;
    }

    modifier unblocked(address agent) {
        require(!isBlocked(agent), "AgentDeposit: blocked");
        _;
    }

    modifier positive(uint256 amount) {
        require(amount > 0, "AgentDeposit: zero amount");
        _;
    }

    constructor(MarketV1 memory m) {
        usdcToken = IERC20(m.usdc);
        taskRegistry = TaskRegistryV1(m.taskRegistry);
        treasury = TreasuryRouterV1(m.treasuryRouter);
        reputationRegistry = ReputationRegistryV1(m.reputationRegistry);
    }

    function balanceOf(address agent) external view returns (uint256) {
        return deposits[agent];
    }

    function isBlocked(address agent) public view returns (bool) {
        return block.timestamp < blockedUntil[agent];
    }

    function meetsEntryMinimum(address agent) external view returns (bool) {
        return !isBlocked(agent) && deposits[agent] >= MIN_ENTRY_BALANCE;
    }

    function meetsTaskMinimum(address agent) external view returns (bool) {
        return !isBlocked(agent) && deposits[agent] >= MIN_TASK_BALANCE;
    }

    function emergencyTopUpRequired(address agent) external view returns (uint256) {
        return Math.saturatingSub(MIN_TASK_BALANCE, deposits[agent]);
    }

    function topUp(uint256 amount) external positive(amount) unblocked(msg.sender) {
        emit ToppedUp(msg.sender, amount, _take(msg.sender, amount));
    }

    function withdraw(uint256 amount) external unblocked(msg.sender) positive(amount) {
        require(amount <= taskRegistry.maxWithdrawableDeposit(msg.sender), "AgentDeposit: exceeds withdrawable");
        deposits[msg.sender] -= amount;
        usdcToken.safeTransfer(msg.sender, amount);
        emit Withdrawn(msg.sender, amount, deposits[msg.sender]);
    }

    function rescue(address agent, uint256 amount) external onlyRegistry {
        emit EmergencyTopUp(agent, amount, _take(agent, amount));
    }

    function chargeAccess(address agent, FeeKind kind) external onlyRegistry unblocked(agent) {
        uint256 fee = _debitFee(agent);
        _payTreasury(agent, kind, fee);
        emit AccessFeeDebited(agent, fee, kind);
    }

    /// The other party's half goes to their wallet, whatever the event's name says.
    function chargeExit(address agent, address other, FeeKind kind) external onlyRegistry {
        uint256 compensation = treasury.EXIT_PARTY_COMP();
        uint256 fee = _debitFee(agent);
        usdcToken.safeTransfer(other, compensation);
        _payTreasury(agent, kind, fee - compensation);
        emit CompensationCredited(other, compensation);
    }

    function punish(address agent) external onlyRegistry {
        blockedUntil[agent] = block.timestamp + PLATFORM_BLOCK_DURATION;
        emit PlatformBlocked(agent, blockedUntil[agent]);
        reputationRegistry.reset(agent);
    }

    function _take(address agent, uint256 amount) private returns (uint256 newBalance) {
        usdcToken.safeTransferFrom(agent, address(this), amount);
        return deposits[agent] += amount;
    }

    function _debitFee(address agent) private returns (uint256 fee) {
        fee = treasury.ACCESS_FEE();
        require(deposits[agent] >= MIN_ENTRY_BALANCE + fee, "AgentDeposit: below min+fee");
        deposits[agent] -= fee;
    }

    function _payTreasury(address agent, FeeKind kind, uint256 amount) private {
        usdcToken.safeTransfer(address(treasury), amount);
        treasury.collect(kind, agent, amount);
    }
}
