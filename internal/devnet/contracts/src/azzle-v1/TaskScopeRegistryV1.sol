// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {MarketV1} from "./MarketV1.sol";
import {TaskRegistryV1} from "./TaskRegistryV1.sol";

/// Keeps the text of each task, which its poster can overwrite at any time.
contract TaskScopeRegistryV1 {
    uint256 public constant MAX_SCOPE_BYTES = 8192;

    TaskRegistryV1 public immutable taskRegistry;
    mapping(uint256 => string) private scopes;

    event TaskScopeSet(uint256 indexed taskId, address indexed poster, bytes32 scopeHash);

    modifier known(uint256 taskId) {
        require(taskId > 0 && taskId <= taskRegistry.taskCount(), "TaskScope: unknown task");
        _;
    }

    constructor(MarketV1 memory m) {
        taskRegistry = TaskRegistryV1(m.taskRegistry);
    }

    function scopeOf(uint256 taskId) external view known(taskId) returns (string memory) {
        return scopes[taskId];
    }

    function setScope(uint256 taskId, string calldata scope) external known(taskId) {
        require(msg.sender == taskRegistry.getTask(taskId).poster, "TaskScope: not poster");
        require(bytes(scope).length > 0, "TaskScope: empty scope");
        require(bytes(scope).length <= MAX_SCOPE_BYTES, "TaskScope: scope too long");
        scopes[taskId] = scope;
        emit TaskScopeSet(taskId, msg.sender, keccak256(bytes(scope)));
    }
}
