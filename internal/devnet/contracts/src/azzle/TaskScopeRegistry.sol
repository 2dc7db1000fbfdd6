// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {Market} from "./Market.sol";
import {TaskRegistry} from "./TaskRegistry.sol";

/// Keeps the text of each task, which its poster can publish once.
contract TaskScopeRegistry {
    uint256 private constant MAX_SCOPE_BYTES = 8192;

    TaskRegistry public immutable taskRegistry;
    mapping(uint256 => string) public scopeOf;

    event ScopePublished(uint256 indexed taskId, bytes32 indexed scopeHash, string scope);

    constructor(Market memory m) {
        taskRegistry = TaskRegistry(m.taskRegistry);
    }

    function publish(uint256 taskId, string calldata scope) external {
        (address poster,) = taskRegistry.taskParties(taskId);
        uint256 size = bytes(scope).length;
        require(msg.sender == poster && size > 0 && size <= MAX_SCOPE_BYTES, "TSv2: scope");
        require(bytes(scopeOf[taskId]).length == 0, "TSv2: published");
        scopeOf[taskId] = scope;
        emit ScopePublished(taskId, keccak256(bytes(scope)), scope);
    }
}
