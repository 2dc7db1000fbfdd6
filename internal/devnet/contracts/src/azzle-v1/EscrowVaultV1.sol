// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {ReentrancyGuard} from "@openzeppelin/contracts/utils/ReentrancyGuard.sol";
import {EscrowMode, MarketV1, Schedule, Task, WHOLE_BPS} from "./MarketV1.sol";

/// Holds the tasks' money. It has the flaws of the deployment on Base, on purpose: see releaseMilestone and deposit.
contract EscrowVaultV1 is ReentrancyGuard {
    using SafeERC20 for IERC20;

    enum State {
        UNFUNDED,
        LOCKED,
        PARTIAL_RELEASE,
        RELEASED,
        FROZEN,
        REFUNDED
    }

    struct Escrow {
        IERC20 token;
        address poster;
        address worker;
        EscrowMode mode;
        State state;
        uint256 totalDeposited;
        uint256 totalReleased;
        uint256 streamRatePerSecond;
        uint256 streamStart;
        uint256 hourBlockSize;
        uint256 hoursClaimed;
    }

    address public immutable taskRegistry;
    address public immutable arbitrationModule;

    mapping(uint256 => Escrow) public escrows;
    mapping(uint256 => mapping(uint256 => uint256)) public milestoneAmounts;
    mapping(uint256 => mapping(uint256 => bool)) public milestoneReleased;

    event Deposited(uint256 indexed taskId, address indexed from, uint256 amount);
    event MilestoneReleased(uint256 indexed taskId, uint256 milestoneIndex, uint256 amount);
    /// Never emitted: streams have no entry point.
    event StreamReleased(uint256 indexed taskId, uint256 amount);
    event Frozen(uint256 indexed taskId);
    event Refunded(uint256 indexed taskId, address indexed to, uint256 amount);
    event Split(uint256 indexed taskId, address worker, address poster, uint256 workerAmount, uint256 posterAmount);

    modifier only(address caller) {
        require(msg.sender == caller, "EscrowVault: unauthorized");
        _;
    }

    constructor(MarketV1 memory m) {
        (taskRegistry, arbitrationModule) = (m.taskRegistry, m.arbitrationModule);
    }

    function getEscrowState(uint256 taskId) external view returns (State) {
        return escrows[taskId].state;
    }

    function isFrozen(uint256 taskId) public view returns (bool) {
        return escrows[taskId].state == State.FROZEN;
    }

    function lockedBalance(uint256 taskId) public view returns (uint256) {
        return escrows[taskId].totalDeposited - escrows[taskId].totalReleased;
    }

    function open(uint256 taskId, Task calldata task, Schedule calldata schedule) external only(taskRegistry) {
        Escrow storage e = escrows[taskId];
        (e.token, e.poster, e.worker, e.mode) = (IERC20(task.token), task.poster, task.worker, task.escrowMode);
        (e.streamRatePerSecond, e.hourBlockSize) = (schedule.streamRate, schedule.hourBlockSize);
        if (e.mode != EscrowMode.MILESTONE) return;
        for (uint256 i; i < schedule.milestoneAmounts.length; i++) {
            milestoneAmounts[taskId][i] = schedule.milestoneAmounts[i];
        }
    }

    function setWorker(uint256 taskId, address worker) external only(taskRegistry) {
        escrows[taskId].worker = worker;
    }

    /// Knows nothing of the task's state, so money put into an unfunded task that has ended stays here for good.
    function deposit(uint256 taskId, uint256 amount) external only(taskRegistry) nonReentrant {
        Escrow storage e = escrows[taskId];
        e.token.safeTransferFrom(e.poster, address(this), amount);
        require(e.state == State.UNFUNDED || e.state == State.LOCKED, "EscrowVault: bad state for deposit");
        e.totalDeposited += amount;
        e.state = State.LOCKED;
        if (e.mode == EscrowMode.STREAMING && e.streamStart == 0) e.streamStart = block.timestamp;
        emit Deposited(taskId, e.poster, amount);
    }

    /// Does not hold the amount against the task's own deposit, so other tasks' money can pay it.
    function releaseMilestone(uint256 taskId, uint256 index) external only(taskRegistry) nonReentrant {
        Escrow storage e = escrows[taskId];
        uint256 amount = milestoneAmounts[taskId][index];
        require(!milestoneReleased[taskId][index], "EscrowVault: released");
        require(amount > 0, "EscrowVault: zero milestone");
        milestoneReleased[taskId][index] = true;
        _pay(e, e.worker, amount);
        e.state = e.totalReleased >= e.totalDeposited ? State.RELEASED : State.PARTIAL_RELEASE;
        emit MilestoneReleased(taskId, index, amount);
    }

    function releaseRest(uint256 taskId) external only(taskRegistry) nonReentrant {
        Escrow storage e = escrows[taskId];
        uint256 rest = lockedBalance(taskId);
        if (rest == 0) return;
        e.state = State.RELEASED;
        _pay(e, e.worker, rest);
    }

    function refundRest(uint256 taskId) external only(taskRegistry) nonReentrant {
        Escrow storage e = escrows[taskId];
        uint256 rest = lockedBalance(taskId);
        e.state = State.REFUNDED;
        if (rest == 0) return;
        _pay(e, e.poster, rest);
        emit Refunded(taskId, e.poster, rest);
    }

    function freeze(uint256 taskId) external only(arbitrationModule) {
        escrows[taskId].state = State.FROZEN;
        emit Frozen(taskId);
    }

    function split(uint256 taskId, uint256 workerBps) external only(arbitrationModule) nonReentrant {
        require(isFrozen(taskId), "EscrowVault: not frozen");
        Escrow storage e = escrows[taskId];
        uint256 rest = lockedBalance(taskId);
        uint256 workerAmount = rest * workerBps / WHOLE_BPS;
        e.state = State.REFUNDED;
        _pay(e, e.worker, workerAmount);
        _pay(e, e.poster, rest - workerAmount);
        emit Split(taskId, e.worker, e.poster, workerAmount, rest - workerAmount);
    }

    function _pay(Escrow storage e, address to, uint256 amount) private {
        if (amount == 0) return;
        e.totalReleased += amount;
        e.token.safeTransfer(to, amount);
    }
}
