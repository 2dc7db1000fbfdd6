// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {Market} from "./Market.sol";
import {TaskRegistry} from "./TaskRegistry.sol";

/// The micro market's build, with a limit of its own on one task.
contract TaskRegistryMicro is TaskRegistry {
    uint256 public constant maxTaskUsd6 = 50e6;

    constructor(Market memory m) TaskRegistry(m) {}

    function _checkTaskSize(uint256 amountUsd6) internal pure override {
        require(amountUsd6 <= maxTaskUsd6, "TRv2: task cap");
    }
}
