// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {AgentDepositVaultV1} from "./AgentDepositVaultV1.sol";
import {EscrowVaultV1} from "./EscrowVaultV1.sol";
import {MarketV1, Task, TaskState} from "./MarketV1.sol";

/// The half of the task registry that stores tasks and watches their parties' deposits. No ordinary
/// call takes a party under the minimum, so a task pauses only if a test rewrites the vault's storage.
abstract contract TaskLedgerV1 {
    struct Pause {
        TaskState resumeState;
        uint256 pauseEndsAt;
        address culprit;
    }

    EscrowVaultV1 public immutable escrow;
    AgentDepositVaultV1 public immutable agentVault;

    uint256 public taskCount;
    mapping(uint256 => Task) public tasks;
    mapping(uint256 => Pause) public taskPauses;
    mapping(address => uint256) public liveTaskBindings;

    event TaskStateChanged(uint256 indexed taskId, TaskState newState);
    event TaskPaused(uint256 indexed taskId, address indexed culprit, uint256 resumeAt);
    event TaskResumed(uint256 indexed taskId);
    event TaskDeleted(uint256 indexed taskId, address indexed culprit);
    event EmergencyTopUp(uint256 indexed taskId, address indexed agent, uint256 amount);

    constructor(MarketV1 memory m) {
        (escrow, agentVault) = (EscrowVaultV1(m.escrowVault), AgentDepositVaultV1(m.agentDepositVault));
    }

    function getTask(uint256 taskId) external view returns (Task memory) {
        return tasks[taskId];
    }

    function taskState(uint256 taskId) external view returns (TaskState) {
        return tasks[taskId].state;
    }

    function maxWithdrawableDeposit(address agent) external view returns (uint256) {
        return Math.saturatingSub(agentVault.balanceOf(agent), liveTaskBindings[agent] > 0 ? agentVault.MIN_TASK_BALANCE() : 0);
    }

    function emergencyTopUp(uint256 taskId, uint256 amount) external {
        require(tasks[taskId].state == TaskState.PAUSED, "TaskRegistry: not paused");
        _requireParty(taskId);
        require(!agentVault.isBlocked(msg.sender), "TaskRegistry: blocked");
        require(amount > 0, "TaskRegistry: zero amount");
        require(amount >= agentVault.emergencyTopUpRequired(msg.sender), "TaskRegistry: below emergency min");
        agentVault.rescue(msg.sender, amount);
        emit EmergencyTopUp(taskId, msg.sender, amount);
        checkTaskBalance(taskId);
    }

    function checkTaskBalance(uint256 taskId) public {
        TaskState state = tasks[taskId].state;
        if (state == TaskState.PAUSED) {
            if (block.timestamp >= taskPauses[taskId].pauseEndsAt) _delete(taskId);
            else if (_culprit(taskId) == address(0)) _resume(taskId);
        } else if (state >= TaskState.POSTED && state <= TaskState.IN_REVIEW) {
            address culprit = _culprit(taskId);
            if (culprit != address(0)) _pause(taskId, culprit);
        }
    }

    function _move(uint256 taskId, TaskState state) internal {
        tasks[taskId].state = state;
        emit TaskStateChanged(taskId, state);
    }

    /// Moves a task to a state in which it stays live.
    function _advance(uint256 taskId, TaskState state) internal {
        _move(taskId, state);
        checkTaskBalance(taskId);
    }

    /// Moves a task to a final state, which frees its parties' deposits.
    function _end(uint256 taskId, TaskState state) internal {
        _unbind(tasks[taskId].poster);
        _unbind(tasks[taskId].worker);
        _move(taskId, state);
    }

    function _setWorker(uint256 taskId, address worker) internal {
        _unbind(tasks[taskId].worker);
        _bind(worker);
        tasks[taskId].worker = worker;
        escrow.setWorker(taskId, worker);
    }

    function _bind(address agent) internal {
        if (agent != address(0)) liveTaskBindings[agent]++;
    }

    function _requireParty(uint256 taskId) internal view {
        require(msg.sender == tasks[taskId].poster || msg.sender == tasks[taskId].worker, "TaskRegistry: not party");
    }

    function _unbind(address agent) private {
        if (agent != address(0)) liveTaskBindings[agent]--;
    }

    function _culprit(uint256 taskId) private view returns (address) {
        Task storage task = tasks[taskId];
        if (!agentVault.meetsTaskMinimum(task.poster)) return task.poster;
        return agentVault.meetsTaskMinimum(task.worker) ? address(0) : task.worker;
    }

    function _pause(uint256 taskId, address culprit) private {
        uint256 endsAt = block.timestamp + agentVault.PAUSE_DURATION();
        taskPauses[taskId] = Pause(tasks[taskId].state, endsAt, culprit);
        emit TaskPaused(taskId, culprit, endsAt);
        _move(taskId, TaskState.PAUSED);
    }

    function _resume(uint256 taskId) private {
        TaskState state = taskPauses[taskId].resumeState;
        delete taskPauses[taskId];
        emit TaskResumed(taskId);
        _move(taskId, state);
    }

    function _delete(uint256 taskId) private {
        address culprit = taskPauses[taskId].culprit;
        delete taskPauses[taskId];
        escrow.refundRest(taskId);
        _setWorker(taskId, address(0));
        agentVault.punish(culprit);
        emit TaskDeleted(taskId, culprit);
        _end(taskId, TaskState.DELETED);
    }
}
