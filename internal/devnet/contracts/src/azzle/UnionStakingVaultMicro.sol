// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {Market} from "./Market.sol";
import {UnionStakingVault} from "./UnionStakingVault.sol";

/// The micro market's build. Its upper-case constants still give standard's values, as on Base.
contract UnionStakingVaultMicro is UnionStakingVault {
    uint256 public constant creditCap = 6_000_000 * CREDIT_UNIT;
    uint256 public constant creditBaseStake = 10_000_000e18;

    constructor(Market memory m) UnionStakingVault(m) {}

    function _creditCap() internal pure override returns (uint256) {
        return creditCap;
    }

    function _creditBaseStake() internal pure override returns (uint256) {
        return creditBaseStake;
    }
}
