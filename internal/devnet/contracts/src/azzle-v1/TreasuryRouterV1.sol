// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {FeeKind, MarketV1} from "./MarketV1.sol";

/// Keeps the access fees and the slashed bonds.
contract TreasuryRouterV1 {
    using SafeERC20 for IERC20;

    uint256 public constant ACCESS_FEE = 5e6;
    uint256 public constant AZL_ACCESS_FEE = 1000e18;
    uint256 public constant EXIT_PARTY_COMP = 2.5e6;
    uint256 public constant EXIT_PROTOCOL_SHARE = 2.5e6;
    /// Nothing charges it.
    uint16 public constant protocolFeeBps = 100;

    address public immutable usdc;
    address public immutable azlToken;
    address public immutable feeRecipient;
    address private immutable vault;
    address private immutable reputation;

    mapping(address => uint256) public accruedFees;
    uint256 public accruedNative;

    event AccessFeeCollected(FeeKind indexed kind, address indexed payer, address indexed token, uint256 amount);
    event NativeFeeCollected(uint256 amount);

    constructor(MarketV1 memory m) {
        (usdc, azlToken, feeRecipient) = (m.usdc, m.azl, m.feeRecipient);
        (vault, reputation) = (m.agentDepositVault, m.reputationRegistry);
    }

    /// Books the USDC that the vault has sent, and takes the AZL from the payer's wallet.
    function collect(FeeKind kind, address payer, uint256 usdcAmount) external {
        require(msg.sender == vault, "Treasury: not vault");
        accruedFees[usdc] += usdcAmount;
        emit AccessFeeCollected(kind, payer, usdc, usdcAmount);
        IERC20(azlToken).safeTransferFrom(payer, address(this), AZL_ACCESS_FEE);
        accruedFees[azlToken] += AZL_ACCESS_FEE;
        emit AccessFeeCollected(kind, payer, azlToken, AZL_ACCESS_FEE);
    }

    function collectSlash() external payable {
        require(msg.sender == reputation, "Treasury: not reputation");
        accruedNative += msg.value;
        emit NativeFeeCollected(msg.value);
    }
}
