// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {AzlUsdOracle} from "./AzlUsdOracle.sol";
import {Market, Quote} from "./Market.sol";

/// Prices the standard market's dollar targets in AZL.
contract AzlPricingPolicy {
    uint256 public constant ENTRY_DEPOSIT_USD6 = 25e6;
    uint256 public constant LIVE_TASK_RESERVE_USD6 = 8e6;
    uint256 public constant ACCESS_FEE_USD6 = 5e6;
    uint256 public constant EXIT_PARTY_COMP_USD6 = 2.5e6;
    uint256 public constant EXIT_PROTOCOL_SHARE_USD6 = 2.5e6;

    AzlUsdOracle public immutable oracle;

    constructor(Market memory m) {
        oracle = AzlUsdOracle(m.usdOracle);
    }

    /// Scales one quote for a dollar, so it can round differently from the getters below.
    function quoteTask() external view returns (Quote memory quote) {
        uint256 azlPerUsd = oracle.quoteAzlForUsd(1e6);
        Quote memory usd6 = _targetsUsd6();
        return Quote(
            _scale(usd6.entryDeposit, azlPerUsd),
            _scale(usd6.liveTaskReserve, azlPerUsd),
            _scale(usd6.accessFee, azlPerUsd),
            _scale(usd6.exitCompensation, azlPerUsd),
            _scale(usd6.exitProtocolShare, azlPerUsd)
        );
    }

    function entryDepositAzl() external view returns (uint256) {
        return oracle.quoteAzlForUsd(_targetsUsd6().entryDeposit);
    }

    function liveTaskReserveAzl() external view returns (uint256) {
        return oracle.quoteAzlForUsd(_targetsUsd6().liveTaskReserve);
    }

    function accessFeeAzl() external view returns (uint256) {
        return oracle.quoteAzlForUsd(_targetsUsd6().accessFee);
    }

    function exitCompensationAzl() external view returns (uint256) {
        return oracle.quoteAzlForUsd(_targetsUsd6().exitCompensation);
    }

    function exitProtocolShareAzl() external view returns (uint256) {
        return oracle.quoteAzlForUsd(_targetsUsd6().exitProtocolShare);
    }

    function _targetsUsd6() internal pure virtual returns (Quote memory) {
        return Quote(ENTRY_DEPOSIT_USD6, LIVE_TASK_RESERVE_USD6, ACCESS_FEE_USD6, EXIT_PARTY_COMP_USD6, EXIT_PROTOCOL_SHARE_USD6);
    }

    function _scale(uint256 usd6, uint256 azlPerUsd) private pure returns (uint256) {
        return Math.mulDiv(usd6, azlPerUsd, 1e6, Math.Rounding.Ceil);
    }
}
