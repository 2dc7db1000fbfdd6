// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {MarketV1, TaskState} from "./MarketV1.sol";
import {TaskRegistryV1} from "./TaskRegistryV1.sol";

/// A variant in which a direct hire waits, CLAIMED, for the worker's answer. AZZLE
/// describes one but has not published its source, so the checks and texts are assumed.
contract TaskRegistryV1Invitation is TaskRegistryV1 {
    mapping(uint256 => bool) private hired;

    modifier invited(uint256 taskId) {
        require(hired[taskId] && tasks[taskId].state == TaskState.CLAIMED, "TaskRegistry: not invited");
        _;
    }

    constructor(MarketV1 memory m) TaskRegistryV1(m) {}

    function acceptDirectHire(uint256 taskId) external byWorker(taskId) invited(taskId) {
        _start(taskId);
    }

    function declineDirectHire(uint256 taskId) external byWorker(taskId) invited(taskId) {
        _expire(taskId);
    }

    function _hire(uint256 taskId) internal override {
        hired[taskId] = true;
        _advance(taskId, TaskState.CLAIMED);
    }

    /// Keeps the poster from starting an invitation, and either party from putting it on the search market.
    function _requireClaimed(uint256 taskId) internal view override {
        super._requireClaimed(taskId);
        require(!hired[taskId], "TaskRegistry: direct hire");
    }
}
