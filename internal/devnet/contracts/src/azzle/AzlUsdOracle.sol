// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {OracleControl} from "../prices/OracleControl.sol";
import {BPS} from "./Market.sol";

/// Converts between AZL and millionths of a dollar. Both markets share one.
contract AzlUsdOracle {
    uint16 public constant HAIRCUT_BPS = 2000;
    uint256 public constant maxFeedAge = 1 hours;

    // One settable contract stands in for all three price sources.
    OracleControl public immutable azlEthTwap;
    OracleControl public immutable ethUsdFeed;
    OracleControl public immutable sequencerUptimeFeed;

    constructor(OracleControl control) {
        azlEthTwap = control;
        ethUsdFeed = control;
        sequencerUptimeFeed = control;
    }

    function isValid() public view returns (bool) {
        return azlEthTwap.valid() && azlEthTwap.azlPerEth() > 0 && ethUsdFeed.usdPerEth() > 0;
    }

    /// The AZL that is worth usdAmount6 after the haircut: 1.25 times par.
    function quoteAzlForUsd(uint256 usdAmount6) external view returns (uint256) {
        (uint256 azlPerEth, uint256 usdPerEth) = _prices(usdAmount6);
        return Math.mulDiv(usdAmount6, azlPerEth * 1e12 * BPS, usdPerEth * (BPS - HAIRCUT_BPS), Math.Rounding.Ceil);
    }

    function quoteUsdForAzl(uint256 azlAmount) external view returns (uint256) {
        (uint256 azlPerEth, uint256 usdPerEth) = _prices(azlAmount);
        return Math.mulDiv(Math.mulDiv(azlAmount, usdPerEth, azlPerEth) / 1e12, BPS - HAIRCUT_BPS, BPS);
    }

    function quoteUsdForAzlPar(uint256 azlAmount) external view returns (uint256) {
        (uint256 azlPerEth, uint256 usdPerEth) = _prices(azlAmount);
        return Math.ceilDiv(Math.mulDiv(azlAmount, usdPerEth, azlPerEth, Math.Rounding.Ceil), 1e12);
    }

    /// Needs the price of ether alone, so it answers while AZL's is invalid.
    function quoteEthUsd6(uint256 weiAmount) external view returns (uint256) {
        require(weiAmount > 0, "AzlOracle: zero");
        uint256 usdPerEth = ethUsdFeed.usdPerEth();
        require(usdPerEth > 0, "AzlOracle: invalid");
        return Math.mulDiv(weiAmount, usdPerEth, 1e30);
    }

    function _prices(uint256 amount) private view returns (uint256 azlPerEth, uint256 usdPerEth) {
        require(amount > 0, "AzlOracle: zero");
        require(isValid(), "AzlOracle: invalid");
        return (azlEthTwap.azlPerEth(), ethUsdFeed.usdPerEth());
    }
}
