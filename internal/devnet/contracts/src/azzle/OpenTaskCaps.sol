// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {BPS} from "./Market.sol";

/// The registry's limits on the dollar value in escrow, for the market and for each poster.
abstract contract OpenTaskCaps {
    uint256 public constant POSTER_OPEN_TASK_CAP_BPS = 2000;
    uint256 public immutable openTaskCapUsd6;

    uint256 public openTaskTotalUsd6;
    mapping(address => uint256) public posterOpenTaskTotalUsd6;
    /// The value of everything funded, which never falls.
    mapping(uint256 => uint256) public taskFundedBasisUsd6;
    /// The part of the basis that still counts against the caps.
    mapping(uint256 => uint256) public taskAmountUsd6;

    constructor(uint256 capUsd6) {
        openTaskCapUsd6 = capUsd6;
    }

    function _raiseExposure(uint256 taskId, address poster, uint256 valueUsd6) internal {
        uint256 basis = Math.max(taskFundedBasisUsd6[taskId], valueUsd6);
        uint256 increase = basis - taskFundedBasisUsd6[taskId];
        uint256 posterCap = openTaskCapUsd6 * POSTER_OPEN_TASK_CAP_BPS / BPS;
        require(increase <= openTaskCapUsd6 - openTaskTotalUsd6, "TRv2: cap");
        require(increase <= posterCap - posterOpenTaskTotalUsd6[poster], "TRv2: poster cap");

        taskFundedBasisUsd6[taskId] = basis;
        taskAmountUsd6[taskId] = basis;
        openTaskTotalUsd6 += increase;
        posterOpenTaskTotalUsd6[poster] += increase;
    }

    function _lowerExposure(uint256 taskId, address poster, uint256 remainingUsd6) internal {
        uint256 decrease = taskAmountUsd6[taskId] - remainingUsd6;
        taskAmountUsd6[taskId] = remainingUsd6;
        openTaskTotalUsd6 -= decrease;
        posterOpenTaskTotalUsd6[poster] -= decrease;
    }
}
