// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {AzlPricingPolicy} from "./AzlPricingPolicy.sol";
import {Market, Quote} from "./Market.sol";

/// The micro market's build. Its upper-case constants still give standard's values, as on Base.
contract AzlPricingPolicyMicro is AzlPricingPolicy {
    uint256 public constant entryDepositUsd6 = 3e6;
    uint256 public constant liveTaskReserveUsd6 = 1e6;
    uint256 public constant accessFeeUsd6 = 0.5e6;
    uint256 public constant exitCompensationUsd6 = 0.25e6;
    uint256 public constant exitProtocolShareUsd6 = 0.25e6;

    constructor(Market memory m) AzlPricingPolicy(m) {}

    function _targetsUsd6() internal pure override returns (Quote memory) {
        return Quote(entryDepositUsd6, liveTaskReserveUsd6, accessFeeUsd6, exitCompensationUsd6, exitProtocolShareUsd6);
    }
}
