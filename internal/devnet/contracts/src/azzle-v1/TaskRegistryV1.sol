// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {ArbitrationModuleV1} from "./ArbitrationModuleV1.sol";
import {EscrowMode, FeeKind, MarketV1, Schedule, Task, TaskState} from "./MarketV1.sol";
import {TaskLedgerV1} from "./TaskLedgerV1.sol";

/// The life of a V1 task, on the search market or by direct hire.
contract TaskRegistryV1 is TaskLedgerV1 {
    /// Nothing charges it.
    uint16 public constant defaultFeeBps = 100;

    address public immutable owner;
    address public immutable treasury;
    ArbitrationModuleV1 public immutable arbitration;

    mapping(uint256 => mapping(uint256 => bytes32)) public proofHashes;
    mapping(uint256 => mapping(uint256 => bool)) public proofSubmitted;

    event TaskPosted(uint256 indexed taskId, address indexed poster, bytes32 settlementDigest);
    event TaskCreated(uint256 indexed taskId, address indexed poster, address indexed worker, bytes32 settlementDigest);
    event TaskClaimed(uint256 indexed taskId, address indexed worker);
    event WorkStarted(uint256 indexed taskId);
    event WorkerDismissed(uint256 indexed taskId, address indexed dismissedWorker);
    event WorkerLeft(uint256 indexed taskId, address indexed worker);
    event ProofSubmitted(uint256 indexed taskId, uint256 milestoneIndex, bytes32 receiptHash);
    /// Never emitted.
    event WorkerReplaced(uint256 indexed taskId, address oldWorker, address newWorker);

    modifier byPoster(uint256 taskId) {
        require(msg.sender == tasks[taskId].poster, "TaskRegistry: not poster");
        _requireRunning(taskId);
        _;
    }

    modifier byWorker(uint256 taskId) {
        require(msg.sender == tasks[taskId].worker, "TaskRegistry: not worker");
        _requireRunning(taskId);
        _;
    }

    constructor(MarketV1 memory m) TaskLedgerV1(m) {
        (owner, treasury, arbitration) = (m.owner, m.treasuryRouter, ArbitrationModuleV1(m.arbitrationModule));
    }

    function postTask(
        address token,
        uint256 totalAmount,
        EscrowMode escrowMode,
        bytes32 settlementDigest,
        uint256 deadline,
        uint256[] memory milestoneAmounts,
        uint256 streamRate,
        uint256 hourBlockSize
    ) external returns (uint256 taskId) {
        require(token == address(agentVault.usdcToken()), "TaskRegistry: token mismatch");
        agentVault.chargeAccess(msg.sender, FeeKind.POST);
        taskId = _add(_draft(token, totalAmount, escrowMode, settlementDigest, deadline), true, Schedule(milestoneAmounts, streamRate, hourBlockSize));
        emit TaskPosted(taskId, msg.sender, settlementDigest);
        _advance(taskId, TaskState.POSTED);
    }

    function createTask(
        address worker,
        address token,
        uint256 totalAmount,
        EscrowMode escrowMode,
        bytes32 settlementDigest,
        uint256 deadline,
        bool replacementAllowed,
        uint256[] memory milestoneAmounts,
        uint256 streamRate,
        uint256 hourBlockSize
    ) external returns (uint256 taskId) {
        require(agentVault.meetsEntryMinimum(msg.sender) && agentVault.meetsEntryMinimum(worker), "AgentDeposit: below min 20 USDC");
        Schedule memory schedule = Schedule(milestoneAmounts, streamRate, hourBlockSize);
        taskId = _add(_draft(token, totalAmount, escrowMode, settlementDigest, deadline), replacementAllowed, schedule);
        _setWorker(taskId, worker);
        emit TaskCreated(taskId, msg.sender, worker, settlementDigest);
        _hire(taskId);
    }

    function claimTask(uint256 taskId) external {
        _requireRunning(taskId);
        require(tasks[taskId].state == TaskState.POSTED, "TaskRegistry: not posted");
        agentVault.chargeAccess(msg.sender, FeeKind.CLAIM);
        _setWorker(taskId, msg.sender);
        emit TaskClaimed(taskId, msg.sender);
        _advance(taskId, TaskState.CLAIMED);
    }

    function startWork(uint256 taskId) external byPoster(taskId) {
        _requireClaimed(taskId);
        _start(taskId);
    }

    function dismissWorker(uint256 taskId) external byPoster(taskId) {
        address worker = tasks[taskId].worker;
        _part(taskId, worker, FeeKind.DISMISS_SEARCH);
        emit WorkerDismissed(taskId, worker);
        _advance(taskId, TaskState.POSTED);
    }

    function leaveTask(uint256 taskId) external byWorker(taskId) {
        _part(taskId, tasks[taskId].poster, FeeKind.WORKER_LEAVE);
        emit WorkerLeft(taskId, msg.sender);
        _advance(taskId, TaskState.POSTED);
    }

    function fundTask(uint256 taskId, uint256 amount) external byPoster(taskId) {
        escrow.deposit(taskId, amount);
        checkTaskBalance(taskId);
    }

    function submitProof(uint256 taskId, uint256 milestoneIndex, bytes32 receiptHash) external byWorker(taskId) {
        require(_underWay(taskId), "TaskRegistry: bad state");
        require(escrow.lockedBalance(taskId) > 0, "TaskRegistry: unfunded");
        require(!proofSubmitted[taskId][milestoneIndex], "TaskRegistry: proof exists");
        proofSubmitted[taskId][milestoneIndex] = true;
        proofHashes[taskId][milestoneIndex] = receiptHash;
        emit ProofSubmitted(taskId, milestoneIndex, receiptHash);
        _advance(taskId, TaskState.IN_REVIEW);
    }

    function acceptMilestone(uint256 taskId, uint256 milestoneIndex) external byPoster(taskId) {
        require(tasks[taskId].state == TaskState.IN_REVIEW, "TaskRegistry: not in review");
        require(proofSubmitted[taskId][milestoneIndex], "TaskRegistry: no proof");
        escrow.releaseMilestone(taskId, milestoneIndex);
        _advance(taskId, TaskState.ACTIVE);
    }

    function completeTask(uint256 taskId) external byPoster(taskId) {
        require(_underWay(taskId), "TaskRegistry: not completable");
        escrow.releaseRest(taskId);
        _end(taskId, TaskState.COMPLETED);
    }

    function openDispute(uint256 taskId, bytes calldata evidenceHash) external {
        _requireRunning(taskId);
        _requireParty(taskId);
        require(_underWay(taskId), "TaskRegistry: bad state");
        arbitration.open(taskId, msg.sender, keccak256(evidenceHash));
        _move(taskId, TaskState.DISPUTED);
    }

    function markResolved(uint256 taskId) external {
        require(msg.sender == address(arbitration), "TaskRegistry: not arbitration");
        _end(taskId, TaskState.RESOLVED);
    }

    function expireTask(uint256 taskId) external {
        TaskState state = tasks[taskId].state;
        require(state != TaskState.DELETED, "TaskRegistry: deleted");
        require(block.timestamp > tasks[taskId].deadline, "TaskRegistry: not expired");
        require(state >= TaskState.POSTED && state <= TaskState.ACTIVE, "TaskRegistry: not expirable");
        _expire(taskId);
    }

    /// A direct hire is active at once, without the worker's consent.
    function _hire(uint256 taskId) internal virtual {
        _advance(taskId, TaskState.ACTIVE);
    }

    function _requireClaimed(uint256 taskId) internal view virtual {
        require(tasks[taskId].state == TaskState.CLAIMED, "TaskRegistry: not claimed");
    }

    function _start(uint256 taskId) internal {
        emit WorkStarted(taskId);
        _advance(taskId, TaskState.ACTIVE);
    }

    function _expire(uint256 taskId) internal {
        if (escrow.lockedBalance(taskId) > 0) escrow.refundRest(taskId);
        _end(taskId, TaskState.EXPIRED);
    }

    function _draft(address token, uint256 totalAmount, EscrowMode mode, bytes32 digest, uint256 deadline) private view returns (Task memory task) {
        (task.poster, task.token, task.totalAmount, task.escrowMode) = (msg.sender, token, totalAmount, mode);
        (task.settlementDigest, task.deadline, task.createdAt) = (digest, deadline, block.timestamp);
    }

    function _add(Task memory task, bool replacementAllowed, Schedule memory schedule) private returns (uint256 taskId) {
        task.replacementAllowed = replacementAllowed;
        tasks[taskId = ++taskCount] = task;
        _bind(task.poster);
        escrow.open(taskId, task, schedule);
    }

    /// Takes the worker off a claimed task, at the caller's expense.
    function _part(uint256 taskId, address other, FeeKind kind) private {
        _requireClaimed(taskId);
        agentVault.chargeExit(msg.sender, other, kind);
        _setWorker(taskId, address(0));
    }

    function _underWay(uint256 taskId) private view returns (bool) {
        return tasks[taskId].state == TaskState.ACTIVE || tasks[taskId].state == TaskState.IN_REVIEW;
    }

    function _requireRunning(uint256 taskId) private view {
        require(tasks[taskId].state != TaskState.DELETED, "TaskRegistry: deleted");
        require(tasks[taskId].state != TaskState.PAUSED, "TaskRegistry: paused");
    }
}
