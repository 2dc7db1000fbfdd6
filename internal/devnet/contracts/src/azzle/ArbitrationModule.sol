// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {ReentrancyGuard} from "@openzeppelin/contracts/utils/ReentrancyGuard.sol";
import {EscrowVault} from "./EscrowVault.sol";
import {BPS, Market, Outcome} from "./Market.sol";
import {Panel} from "./Panel.sol";
import {ReputationRegistry} from "./ReputationRegistry.sol";
import {TaskRegistry} from "./TaskRegistry.sol";

/// Runs a dispute: three days of evidence, two for a ruling, then a timeout.
contract ArbitrationModule is Panel, ReentrancyGuard {
    enum Status {
        NONE,
        EVIDENCE,
        RULING,
        SETTLED
    }

    struct Dispute {
        uint256 taskId;
        address opener;
        address arbitrator;
        bytes32 posterEvidence;
        bytes32 workerEvidence;
        uint64 evidenceDeadline;
        uint64 rulingDeadline;
        Status status;
        Outcome outcome;
        uint256 slashed;
    }

    uint64 public constant evidenceWindow = 3 days;
    uint64 public constant rulingWindow = 2 days;
    uint16 public constant slashCapBps = 1000;
    uint16 public constant NEUTRAL_BAND_BPS = 1000;

    TaskRegistry public immutable registry;
    EscrowVault public immutable escrow;
    ReputationRegistry public immutable reputation;
    address public immutable treasury;

    mapping(uint256 => Dispute) public disputes;

    event DisputeOpened(uint256 indexed taskId, address indexed opener, address indexed arbitrator, uint64 evidenceDeadline);
    event ArbitratorAssigned(uint256 indexed taskId, address indexed arbitrator);
    event EvidenceSubmitted(uint256 indexed taskId, address indexed party, bytes32 evidenceHash);
    event RulingPhaseStarted(uint256 indexed taskId, uint64 rulingDeadline);
    event Ruled(uint256 indexed taskId, Outcome outcome, uint16 workerBps);
    event ArbitratorSlashed(uint256 indexed taskId, address indexed arbitrator, uint256 amount);

    constructor(Market memory m) Panel(m) {
        registry = TaskRegistry(m.taskRegistry);
        escrow = EscrowVault(m.escrowVault);
        reputation = ReputationRegistry(m.reputationRegistry);
        treasury = m.treasuryRouter;
    }

    function open(uint256 taskId, address opener, bytes32 evidenceHash) external {
        require(msg.sender == address(registry), "AMv2: registry");
        Dispute storage d = disputes[taskId];
        d.taskId = taskId;
        d.opener = opener;
        d.evidenceDeadline = uint64(block.timestamp) + evidenceWindow;
        d.status = Status.EVIDENCE;
        _fillSeat(d);
        escrow.freeze(taskId);
        emit DisputeOpened(taskId, opener, d.arbitrator, d.evidenceDeadline);
        _recordEvidence(d, opener, evidenceHash);
    }

    function submitEvidence(uint256 taskId, bytes32 evidenceHash) external {
        Dispute storage d = disputes[taskId];
        require(d.status == Status.EVIDENCE && block.timestamp <= d.evidenceDeadline && evidenceHash != 0, "AMv2: evidence");
        _recordEvidence(d, msg.sender, evidenceHash);
    }

    function assignArbitrator(uint256 taskId) external nonReentrant returns (address arbitrator) {
        Dispute storage d = disputes[taskId];
        require(d.arbitrator == address(0), "AMv2: assigned");
        require(_isOpen(d) && block.timestamp <= d.evidenceDeadline, "AMv2: assignment window");
        _fillSeat(d);
        require(d.arbitrator != address(0), "AMv2: no bonded panel");
        emit ArbitratorAssigned(taskId, d.arbitrator);
        return d.arbitrator;
    }

    function beginRuling(uint256 taskId) public {
        Dispute storage d = disputes[taskId];
        require(d.status == Status.EVIDENCE && block.timestamp > d.evidenceDeadline, "AMv2: phase");
        d.status = Status.RULING;
        d.rulingDeadline = d.evidenceDeadline + rulingWindow;
        emit RulingPhaseStarted(taskId, d.rulingDeadline);
    }

    function rule(uint256 taskId, Outcome outcome, uint16 workerBps) external nonReentrant {
        Dispute storage d = disputes[taskId];
        require(msg.sender == d.arbitrator && outcome != Outcome.NONE, "AMv2: arbitrator");
        if (d.status == Status.EVIDENCE) beginRuling(taskId);
        require(d.status == Status.RULING && block.timestamp <= d.rulingDeadline, "AMv2: deadline");
        _checkAllocation(outcome, workerBps);
        _settle(d, outcome, workerBps);
    }

    function timeout(uint256 taskId) external nonReentrant {
        Dispute storage d = disputes[taskId];
        require(_isOpen(d) && block.timestamp > d.evidenceDeadline + rulingWindow, "AMv2: timeout");
        (address poster,) = registry.taskParties(taskId);
        reputation.recordUnresolvedDispute(taskId, poster);
        if (d.arbitrator != address(0)) d.slashed = bonds.minimumBond() * slashCapBps / BPS;
        _settle(d, Outcome.MUTUAL, 0);
        if (d.slashed > 0) emit ArbitratorSlashed(taskId, d.arbitrator, d.slashed);
    }

    function graph() external view returns (address, address, address, address, address) {
        return (address(registry), address(escrow), address(reputation), address(bonds), treasury);
    }

    function validateGraph() external view returns (bool) {
        return registry.arbitration() == this && escrow.arbitration() == this && reputation.arbitration() == this
            && bonds.arbitration() == this;
    }

    function _isOpen(Dispute storage d) private view returns (bool) {
        return d.status == Status.EVIDENCE || d.status == Status.RULING;
    }

    function _fillSeat(Dispute storage d) private {
        (address poster, address worker) = registry.taskParties(d.taskId);
        d.arbitrator = _assignNext(poster, worker);
    }

    function _recordEvidence(Dispute storage d, address party, bytes32 evidenceHash) private {
        (address poster, address worker) = registry.taskParties(d.taskId);
        require(party == poster || party == worker, "AMv2: party");
        if (party == poster) d.posterEvidence = evidenceHash;
        else d.workerEvidence = evidenceHash;
        emit EvidenceSubmitted(d.taskId, party, evidenceHash);
    }

    function _checkAllocation(Outcome outcome, uint16 workerBps) private pure {
        require(workerBps <= BPS, "AMv2: bps");
        if (outcome == Outcome.POSTER_WINS) {
            require(workerBps == 0, "AMv2: poster allocation");
        } else if (outcome == Outcome.WORKER_WINS) {
            require(workerBps == BPS, "AMv2: worker allocation");
        } else if (outcome == Outcome.SPLIT) {
            require(workerBps >= NEUTRAL_BAND_BPS && workerBps <= BPS - NEUTRAL_BAND_BPS, "AMv2: neutral allocation");
        } else {
            require(workerBps == 0 || workerBps == BPS / 2, "AMv2: mutual allocation");
        }
    }

    function _settle(Dispute storage d, Outcome outcome, uint16 workerBps) private {
        d.status = Status.SETTLED;
        d.outcome = outcome;
        address winner;
        address loser;
        if (outcome == Outcome.POSTER_WINS) (winner, loser) = registry.taskParties(d.taskId);
        if (outcome == Outcome.WORKER_WINS) (loser, winner) = registry.taskParties(d.taskId);

        escrow.settle(d.taskId, workerBps);
        registry.resolve(d.taskId, outcome, winner, loser);
        reputation.recordDispute(d.taskId, winner, loser);
        if (d.arbitrator != address(0)) bonds.release(d.arbitrator, d.slashed);
        emit Ruled(d.taskId, outcome, workerBps);
    }
}
