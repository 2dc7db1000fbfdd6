// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {ArbitrationModule} from "./ArbitrationModule.sol";
import {Market} from "./Market.sol";
import {TaskRegistry} from "./TaskRegistry.sol";

/// Three counters per account, shared by its roles as poster and worker.
contract ReputationRegistry is Ownable {
    struct Counters {
        uint64 completed;
        uint64 wins;
        uint64 losses;
    }

    TaskRegistry public immutable registry;
    ArbitrationModule public immutable arbitration;

    mapping(address => Counters) public reputation;
    mapping(uint256 => bool) public recorded;

    event CompletionRecorded(uint256 indexed taskId, address indexed poster, address indexed worker);
    event DisputeRecorded(uint256 indexed taskId, address winner, address loser, bool neutral);
    event PosterExpiryRecorded(uint256 indexed taskId, address indexed poster, address indexed worker);
    event UnresolvedDisputeRecorded(uint256 indexed taskId, address indexed poster);

    modifier records(uint256 taskId) {
        require(msg.sender == address(registry) || msg.sender == address(arbitration), "RRv2: caller");
        recorded[taskId] = true;
        _;
    }

    constructor(Market memory m) Ownable(m.owner) {
        registry = TaskRegistry(m.taskRegistry);
        arbitration = ArbitrationModule(m.arbitrationModule);
    }

    function recordCompletion(uint256 taskId, address poster, address worker) external records(taskId) {
        reputation[poster].completed++;
        reputation[worker].completed++;
        emit CompletionRecorded(taskId, poster, worker);
    }

    /// Winner and loser are zero for a neutral outcome.
    function recordDispute(uint256 taskId, address winner, address loser) external records(taskId) {
        bool neutral = winner == address(0);
        if (!neutral) {
            reputation[winner].wins++;
            reputation[loser].losses++;
        }
        emit DisputeRecorded(taskId, winner, loser, neutral);
    }

    function recordPosterExpiry(uint256 taskId, address poster, address worker) external records(taskId) {
        reputation[poster].losses++;
        emit PosterExpiryRecorded(taskId, poster, worker);
    }

    function recordUnresolvedDispute(uint256 taskId, address poster) external records(taskId) {
        reputation[poster].losses++;
        emit UnresolvedDisputeRecorded(taskId, poster);
    }

    function graph() external view returns (address, address) {
        return (address(registry), address(arbitration));
    }

    function validateGraph() external view returns (bool) {
        return registry.reputation() == this && arbitration.reputation() == this;
    }
}
