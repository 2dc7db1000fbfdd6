// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {AgentDepositVaultV1} from "./AgentDepositVaultV1.sol";
import {EscrowVaultV1} from "./EscrowVaultV1.sol";
import {MarketV1, TOP_TIER_REPUTATION, Task, TaskState, WHOLE_BPS} from "./MarketV1.sol";
import {ReputationRegistryV1} from "./ReputationRegistryV1.sol";
import {TaskRegistryV1} from "./TaskRegistryV1.sol";

/// Settles disputes, by an arbitrator whom both parties name or else by halves.
contract ArbitrationModuleV1 {
    uint256 public constant MAX_TIERS = 3;
    uint256 public constant REGISTER_REP_POINTS = 10;
    uint256 public constant RESOLVE_REP_POINTS = 50;
    uint256 public constant MIN_REP_TIER1 = 50;
    uint256 public constant MIN_REP_TIER2 = TOP_TIER_REPUTATION;
    uint256 public constant MIN_RESOLUTIONS_TIER2 = 5;
    uint256 public constant RESOLUTION_TIMEOUT = 7 days;
    uint256 public constant REGISTER_COOLDOWN = 1 days;
    address public constant fallbackResolver = address(0);
    uint256 private constant HALF_BPS = WHOLE_BPS / 2;

    enum State {
        OPEN,
        EVIDENCE,
        RESOLVED
    }

    struct Dispute {
        uint256 taskId;
        address initiator;
        address snapshotWorker;
        address snapshotPoster;
        State state;
        uint8 tier;
        address assignedArbitrator;
        bytes32 evidenceHash;
        address proposedArbitrator;
        bool posterConsented;
        bool workerConsented;
        uint256 resolutionDeadline;
    }

    TaskRegistryV1 public immutable taskRegistry;
    EscrowVaultV1 public immutable escrow;
    ReputationRegistryV1 public immutable reputationRegistry;
    AgentDepositVaultV1 public immutable agentDepositVault;

    uint256 public disputeCount;
    mapping(uint256 => Dispute) public disputes;
    mapping(uint256 => mapping(address => bool)) public registeredArbitrator;
    mapping(address => uint256) public lastRegisteredAt;
    mapping(address => uint256) public resolvedCount;

    event ArbitratorRegistered(address indexed arbitrator, uint256 indexed taskId);
    event DisputeOpened(uint256 indexed disputeId, uint256 indexed taskId, address initiator);
    event ArbitratorProposed(uint256 indexed disputeId, address indexed proposer, address indexed arbitrator);
    event ArbitratorConsented(uint256 indexed disputeId, address indexed consenter, address indexed arbitrator);
    event TierEscalated(uint256 indexed disputeId, uint8 newTier);
    event DisputeResolved(uint256 indexed disputeId, uint256 workerBps);
    event DisputeTimedOut(uint256 indexed disputeId, address indexed triggeredBy);

    constructor(MarketV1 memory m) {
        taskRegistry = TaskRegistryV1(m.taskRegistry);
        escrow = EscrowVaultV1(m.escrowVault);
        reputationRegistry = ReputationRegistryV1(m.reputationRegistry);
        agentDepositVault = AgentDepositVaultV1(m.agentDepositVault);
        for (uint256 i; i < m.veterans.length; i++) {
            resolvedCount[m.veterans[i]] = MIN_RESOLUTIONS_TIER2;
        }
    }

    function registerArbitrator(uint256 taskId) external {
        require(agentDepositVault.meetsEntryMinimum(msg.sender), "Arbitration: below min deposit");
        require(block.timestamp >= lastRegisteredAt[msg.sender] + REGISTER_COOLDOWN, "Arbitration: registration cooldown");
        Task memory task = taskRegistry.getTask(taskId);
        require(msg.sender != task.poster && msg.sender != task.worker, "Arbitration: party");
        require(task.state == TaskState.POSTED || task.state == TaskState.CLAIMED, "Arbitration: task not idle");
        require(!registeredArbitrator[taskId][msg.sender], "Arbitration: already registered");
        registeredArbitrator[taskId][msg.sender] = true;
        lastRegisteredAt[msg.sender] = block.timestamp;
        reputationRegistry.recordArbitrator(msg.sender, taskId, false, REGISTER_REP_POINTS);
        emit ArbitratorRegistered(msg.sender, taskId);
    }

    function open(uint256 taskId, address initiator, bytes32 evidenceHash) external {
        require(msg.sender == address(taskRegistry), "Arbitration: not registry");
        Task memory task = taskRegistry.getTask(taskId);
        Dispute storage d = disputes[++disputeCount];
        (d.taskId, d.initiator, d.evidenceHash) = (taskId, initiator, evidenceHash);
        (d.snapshotWorker, d.snapshotPoster) = (task.worker, task.poster);
        d.tier = task.totalAmount < 1e6 ? 0 : task.totalAmount < 100e6 ? 1 : 2;
        _restartClock(d);
        escrow.freeze(taskId);
        emit DisputeOpened(disputeCount, taskId, initiator);
    }

    function proposeArbitrator(uint256 disputeId, address arbitrator) external {
        Dispute storage d = disputes[disputeId];
        require(d.state == State.OPEN, "Arbitration: not open");
        _requireParty(d);
        _requireEligible(d, arbitrator);
        if (arbitrator != d.proposedArbitrator) _nominate(d, arbitrator);
        // One who is both parties consents only as the poster.
        if (msg.sender == d.snapshotPoster) d.posterConsented = true;
        else d.workerConsented = true;
        emit ArbitratorProposed(disputeId, msg.sender, arbitrator);
        emit ArbitratorConsented(disputeId, msg.sender, arbitrator);
        if (d.posterConsented && d.workerConsented) {
            (d.state, d.assignedArbitrator) = (State.EVIDENCE, arbitrator);
            _restartClock(d);
        }
    }

    function escalate(uint256 disputeId) external {
        Dispute storage d = disputes[disputeId];
        require(d.state == State.OPEN, "Arbitration: can only escalate OPEN disputes");
        require(d.tier < MAX_TIERS, "Arbitration: max tier");
        _requireParty(d);
        _nominate(d, address(0));
        _restartClock(d);
        emit TierEscalated(disputeId, ++d.tier);
    }

    function resolveDispute(uint256 disputeId, uint256 workerBps) external {
        Dispute storage d = disputes[disputeId];
        require(msg.sender == d.assignedArbitrator, "Arbitration: not assigned");
        require(d.state == State.EVIDENCE, "Arbitration: not in evidence");
        require(workerBps <= WHOLE_BPS, "Arbitration: invalid bps");
        resolvedCount[msg.sender]++;
        _settle(disputeId, workerBps);
    }

    function resolveTimedOut(uint256 disputeId) external {
        Dispute storage d = disputes[disputeId];
        require(d.state != State.RESOLVED, "Arbitration: already resolved");
        require(block.timestamp > d.resolutionDeadline, "Arbitration: timeout not reached");
        emit DisputeTimedOut(disputeId, msg.sender);
        _settle(disputeId, HALF_BPS);
    }

    function _settle(uint256 disputeId, uint256 workerBps) private {
        Dispute storage d = disputes[disputeId];
        d.state = State.RESOLVED;
        escrow.split(d.taskId, workerBps);
        reputationRegistry.recordParty(d.snapshotWorker, d.taskId, workerBps >= HALF_BPS);
        reputationRegistry.recordParty(d.snapshotPoster, d.taskId, workerBps < HALF_BPS);
        if (d.assignedArbitrator != address(0)) {
            reputationRegistry.recordArbitrator(d.assignedArbitrator, d.taskId, true, RESOLVE_REP_POINTS);
        }
        emit DisputeResolved(disputeId, workerBps);
        taskRegistry.markResolved(d.taskId);
    }

    function _nominate(Dispute storage d, address arbitrator) private {
        (d.proposedArbitrator, d.posterConsented, d.workerConsented) = (arbitrator, false, false);
    }

    function _restartClock(Dispute storage d) private {
        d.resolutionDeadline = block.timestamp + RESOLUTION_TIMEOUT;
    }

    function _requireParty(Dispute storage d) private view {
        require(msg.sender == d.snapshotPoster || msg.sender == d.snapshotWorker, "Arbitration: not party");
    }

    function _requireEligible(Dispute storage d, address arbitrator) private view {
        require(arbitrator != address(0), "Arbitration: zero arbitrator");
        require(registeredArbitrator[d.taskId][arbitrator], "Arbitration: not registered for task");
        require(agentDepositVault.meetsEntryMinimum(arbitrator), "Arbitration: arbitrator below min deposit");
        uint256 reputation = reputationRegistry.arbitratorReputation(arbitrator);
        if (d.tier == 1) require(reputation >= MIN_REP_TIER1, "Arbitration: rep tier1");
        if (d.tier >= 2) {
            require(reputation >= MIN_REP_TIER2, "Arbitration: rep tier2");
            require(resolvedCount[arbitrator] >= MIN_RESOLUTIONS_TIER2, "Arbitration: insufficient resolutions");
        }
    }
}
