// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

/// What each V1 contract is constructed with. Every address is fixed before
/// deployment, so the contracts need no wiring calls.
struct MarketV1 {
    address owner;
    address feeRecipient;
    address usdc;
    address azl;
    address taskRegistry;
    address taskScopeRegistry;
    address agentDepositVault;
    address escrowVault;
    address arbitrationModule;
    address reputationRegistry;
    address treasuryRouter;
    /// Arbitrators who start with the standing of the highest tier, which otherwise takes days to earn.
    address[] veterans;
}

enum TaskState {
    DRAFT,
    POSTED,
    CLAIMED,
    ACTIVE,
    IN_REVIEW,
    COMPLETED,
    CANCELLED,
    EXPIRED,
    DISPUTED,
    RESOLVED,
    REPLACING,
    PAUSED,
    DELETED
}

enum EscrowMode {
    UPFRONT,
    MILESTONE,
    STREAMING,
    HOUR_BLOCKS
}

struct Task {
    address poster;
    address worker;
    address token;
    uint256 totalAmount;
    EscrowMode escrowMode;
    bytes32 settlementDigest;
    TaskState state;
    uint256 deadline;
    uint256 createdAt;
    bool replacementAllowed;
    uint256 parentTaskId;
}

/// How a task's escrow is meant to pay out.
struct Schedule {
    uint256[] milestoneAmounts;
    uint256 streamRate;
    uint256 hourBlockSize;
}

enum FeeKind {
    POST,
    CLAIM,
    DISMISS_SEARCH,
    WORKER_LEAVE
}

uint256 constant WHOLE_BPS = 10_000;
uint256 constant TOP_TIER_REPUTATION = 200;
