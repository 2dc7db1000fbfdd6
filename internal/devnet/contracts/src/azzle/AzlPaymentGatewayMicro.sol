// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {AzlPaymentGateway} from "./AzlPaymentGateway.sol";
import {Market} from "./Market.sol";

/// The micro market's build. Its upper-case constants still give standard's values, as on Base.
contract AzlPaymentGatewayMicro is AzlPaymentGateway {
    uint256 public constant maxUsdcInput6 = 100e6;
    uint256 public constant maxEthInput = 0.05 ether;

    constructor(Market memory m) AzlPaymentGateway(m) {}

    function _inputCaps() internal pure override returns (uint256 maxUsd6, uint256 maxWei) {
        return (maxUsdcInput6, maxEthInput);
    }
}
