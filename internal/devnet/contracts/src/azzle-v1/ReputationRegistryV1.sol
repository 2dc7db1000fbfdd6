// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {MarketV1, TOP_TIER_REPUTATION} from "./MarketV1.sol";
import {TreasuryRouterV1} from "./TreasuryRouterV1.sol";

/// Keeps reputation signals, arbitrators' points and verifiers' bonds in ether.
contract ReputationRegistryV1 {
    // Of the ten types of signal, only these are ever emitted.
    uint8 private constant DISPUTE_WON = 2;
    uint8 private constant DISPUTE_LOST = 3;
    uint8 private constant ARBITRATOR_STANDBY = 8;
    uint8 private constant ARBITRATOR_RESOLVED = 9;
    uint256 private constant DISPUTE_WEIGHT = 100;

    struct Signal {
        address subject;
        uint8 signalType;
        uint256 taskId;
        bytes32 taskTypeHash;
        uint256 weight;
        uint256 timestamp;
        bytes32 payloadHash;
    }

    address private immutable arbitration;
    address private immutable vault;
    TreasuryRouterV1 private immutable treasury;

    uint256 public signalCount;
    mapping(uint256 => Signal) public signals;
    mapping(address => uint256[]) public subjectSignals;
    mapping(address => uint256) public arbitratorReputation;
    mapping(address => uint256) public verifierBond;

    event ReputationSignalEmitted(uint256 indexed signalId, address indexed subject, uint8 signalType, uint256 taskId);
    event ReputationReset(address indexed subject);
    event VerifierBondStaked(address indexed verifier, uint256 amount, uint256 newBond);
    event VerifierBondUnstaked(address indexed verifier, uint256 amount, uint256 newBond);
    event VerifierBondSlashed(address indexed verifier, uint256 amount, bytes32 reason);

    modifier only(address caller) {
        require(msg.sender == caller, "ReputationRegistry: unauthorized");
        _;
    }

    constructor(MarketV1 memory m) {
        (arbitration, vault, treasury) = (m.arbitrationModule, m.agentDepositVault, TreasuryRouterV1(m.treasuryRouter));
        for (uint256 i; i < m.veterans.length; i++) {
            arbitratorReputation[m.veterans[i]] = TOP_TIER_REPUTATION;
        }
    }

    function getSubjectSignalCount(address subject) external view returns (uint256) {
        return subjectSignals[subject].length;
    }

    function stakeVerifierBond() external payable {
        require(msg.value > 0, "ReputationRegistry: zero stake");
        emit VerifierBondStaked(msg.sender, msg.value, verifierBond[msg.sender] += msg.value);
    }

    function unstakeVerifierBond(uint256 amount) external {
        require(amount > 0, "ReputationRegistry: zero unstake");
        require(amount <= verifierBond[msg.sender], "ReputationRegistry: insufficient bond");
        verifierBond[msg.sender] -= amount;
        (bool sent,) = msg.sender.call{value: amount}("");
        require(sent, "ReputationRegistry: transfer failed");
        emit VerifierBondUnstaked(msg.sender, amount, verifierBond[msg.sender]);
    }

    function recordParty(address party, uint256 taskId, bool won) external only(arbitration) {
        _signal(party, won ? DISPUTE_WON : DISPUTE_LOST, taskId, DISPUTE_WEIGHT);
    }

    function recordArbitrator(address arbitrator, uint256 taskId, bool seated, uint256 points) external only(arbitration) {
        arbitratorReputation[arbitrator] += points;
        _signal(arbitrator, seated ? ARBITRATOR_RESOLVED : ARBITRATOR_STANDBY, taskId, points);
    }

    /// Takes everything from the culprit of a deleted task.
    function reset(address subject) external only(vault) {
        delete subjectSignals[subject];
        delete arbitratorReputation[subject];
        uint256 bond = verifierBond[subject];
        if (bond > 0) {
            delete verifierBond[subject];
            treasury.collectSlash{value: bond}();
            emit VerifierBondSlashed(subject, bond, "PLATFORM_PENALTY");
        }
        emit ReputationReset(subject);
    }

    function _signal(address subject, uint8 signalType, uint256 taskId, uint256 weight) private {
        signals[++signalCount] = Signal(subject, signalType, taskId, 0, weight, block.timestamp, 0);
        subjectSignals[subject].push(signalCount);
        emit ReputationSignalEmitted(signalCount, subject, signalType, taskId);
    }
}
