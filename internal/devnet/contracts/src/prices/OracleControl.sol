// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

/// Stands in for the pool and feeds beneath the oracle. Anyone may set it, and
/// its prices never go stale.
contract OracleControl {
    uint256 public azlPerEth = 9e27;
    uint256 public usdPerEth = 3000e18;
    bool public valid = true;

    function setPrices(uint256 azlPerEth_, uint256 usdPerEth_) external {
        azlPerEth = azlPerEth_;
        usdPerEth = usdPerEth_;
    }

    function setValid(bool valid_) external {
        valid = valid_;
    }
}
