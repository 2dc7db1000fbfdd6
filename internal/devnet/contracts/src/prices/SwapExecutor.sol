// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {BPS} from "../azzle/Market.sol";
import {Token} from "../chain/Token.sol";
import {OracleControl} from "./OracleControl.sol";

/// Stands in for the Uniswap route: it sells AZL at par, less a spread. Anyone
/// may set the spread and the depth.
contract SwapExecutor {
    OracleControl private immutable prices;
    Token private immutable usdc;
    Token private immutable azl;

    uint256 public spreadBps;
    uint256 public maxAdmissibleWethInput = type(uint128).max;

    constructor(OracleControl prices_, Token usdc_, Token azl_) {
        prices = prices_;
        usdc = usdc_;
        azl = azl_;
    }

    function setSpreadBps(uint256 bps) external {
        require(bps <= BPS, "SwapExecutor: spread above 10000 bps");
        spreadBps = bps;
    }

    function setMaxAdmissibleWethInput(uint256 weiAmount) external {
        maxAdmissibleWethInput = weiAmount;
    }

    function swapUsdc(uint256 amountIn, uint256 minAzlOut, address recipient) external returns (uint256) {
        usdc.transferFrom(msg.sender, address(this), amountIn);
        return _sell(Math.mulDiv(amountIn * 1e12, prices.azlPerEth(), prices.usdPerEth()), minAzlOut, recipient);
    }

    function swapEth(uint256 minAzlOut, address recipient) external payable returns (uint256) {
        return _sell(Math.mulDiv(msg.value, prices.azlPerEth(), 1e18), minAzlOut, recipient);
    }

    function _sell(uint256 par, uint256 minAzlOut, address recipient) private returns (uint256 amountOut) {
        amountOut = Math.mulDiv(par, BPS - spreadBps, BPS);
        require(amountOut >= minAzlOut, "BaseAzlExecutor: minimum");
        // Minting only what the stock lacks keeps AZL's supply constant while there is stock.
        uint256 stock = azl.balanceOf(address(this));
        if (stock < amountOut) azl.mint(address(this), amountOut - stock);
        azl.transfer(recipient, amountOut);
    }
}
