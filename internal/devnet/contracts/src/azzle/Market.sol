// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

/// What each contract of one market is constructed with. Every address is fixed
/// before deployment, so the contracts need no wiring calls.
struct Market {
    address owner;
    address burnRecipient;
    address usdc;
    address azl;
    address usdOracle;
    address exactInputExecutor;
    address pricingPolicy;
    address paymentGateway;
    address depositVault;
    address escrowVault;
    address taskRegistry;
    address taskScopeRegistry;
    address arbitrationModule;
    address verifierBondVault;
    address reputationRegistry;
    address stakingVault;
    address treasuryRouter;
    uint256 openTaskCapUsd6;
    uint256 minimumBond;
    bytes32 creditContext;
}

/// What taking part in one task costs, in AZL wei.
struct Quote {
    uint256 entryDeposit;
    uint256 liveTaskReserve;
    uint256 accessFee;
    uint256 exitCompensation;
    uint256 exitProtocolShare;
}

enum Outcome {
    NONE,
    POSTER_WINS,
    WORKER_WINS,
    SPLIT,
    MUTUAL
}

uint256 constant BPS = 10_000;
