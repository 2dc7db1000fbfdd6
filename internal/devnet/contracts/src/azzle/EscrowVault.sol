// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {ArbitrationModule} from "./ArbitrationModule.sol";
import {AzlVault} from "./AzlVault.sol";
import {BPS, Market} from "./Market.sol";
import {TaskRegistry} from "./TaskRegistry.sol";

/// Holds each task's pay. The registry and the arbitration module decide where it goes.
contract EscrowVault is AzlVault {
    enum State {
        NONE,
        FUNDED,
        FROZEN,
        SETTLED
    }

    struct Escrow {
        address poster;
        address worker;
        uint256 deposited;
        uint256 released;
        State state;
    }

    TaskRegistry public immutable registry;
    ArbitrationModule public immutable arbitration;

    mapping(uint256 => Escrow) public escrows;
    uint256 private _totalHeld;

    event EscrowCreated(uint256 indexed taskId, address indexed poster, address indexed worker);
    event Funded(uint256 indexed taskId, address indexed poster, uint256 amount);
    event Released(uint256 indexed taskId, address indexed worker, uint256 amount);
    event Refunded(uint256 indexed taskId, address indexed poster, uint256 amount);
    event Frozen(uint256 indexed taskId);
    event PayoutDeferred(address indexed recipient, uint256 amount);
    event PayoutClaimed(address indexed account, address indexed recipient, uint256 amount);

    modifier onlyRegistry() {
        _check(msg.sender == address(registry), "registry");
        _;
    }

    modifier onlyArbitration() {
        _check(msg.sender == address(arbitration), "arbitration");
        _;
    }

    constructor(Market memory m) AzlVault(m) {
        registry = TaskRegistry(m.taskRegistry);
        arbitration = ArbitrationModule(m.arbitrationModule);
    }

    function claimPayout(address recipient) external nonReentrant {
        emit PayoutClaimed(msg.sender, recipient, _payDebt(recipient));
    }

    function canSettle(uint256 taskId) external view returns (bool) {
        return escrows[taskId].state == State.FROZEN;
    }

    function totalLiabilities() external view returns (uint256) {
        return _totalHeld + _totalPending;
    }

    function validateGraph() external view returns (bool) {
        return address(registry.escrow()) == address(this) && address(arbitration.escrow()) == address(this);
    }

    function create(uint256 taskId, address poster, address worker) external onlyRegistry {
        escrows[taskId] = Escrow(poster, worker, 0, 0, State.FUNDED);
        emit EscrowCreated(taskId, poster, worker);
    }

    function fund(uint256 taskId, uint256 amount) external onlyRegistry {
        Escrow storage e = escrows[taskId];
        _pull(e.poster, amount);
        e.deposited += amount;
        _totalHeld += amount;
        emit Funded(taskId, e.poster, amount);
    }

    function release(uint256 taskId, uint256 amount) external onlyRegistry {
        _release(taskId, amount);
    }

    /// Ends the escrow; anything left returns to the poster.
    function close(uint256 taskId) external onlyRegistry {
        Escrow storage e = escrows[taskId];
        e.state = State.SETTLED;
        if (e.released < e.deposited) _refundRest(taskId);
    }

    function freeze(uint256 taskId) external onlyArbitration {
        escrows[taskId].state = State.FROZEN;
        emit Frozen(taskId);
    }

    /// Splits what is left. Both events are emitted, even for nothing.
    function settle(uint256 taskId, uint16 workerBps) external onlyArbitration {
        Escrow storage e = escrows[taskId];
        e.state = State.SETTLED;
        _release(taskId, Math.mulDiv(e.deposited - e.released, workerBps, BPS));
        _refundRest(taskId);
    }

    function _release(uint256 taskId, uint256 amount) private {
        Escrow storage e = escrows[taskId];
        _payOut(e, e.worker, amount);
        emit Released(taskId, e.worker, amount);
    }

    function _refundRest(uint256 taskId) private {
        Escrow storage e = escrows[taskId];
        uint256 amount = e.deposited - e.released;
        _payOut(e, e.poster, amount);
        emit Refunded(taskId, e.poster, amount);
    }

    function _payOut(Escrow storage e, address recipient, uint256 amount) private {
        e.released += amount;
        _totalHeld -= amount;
        if (!_payOrOwe(recipient, amount, recipient)) emit PayoutDeferred(recipient, amount);
    }

    function _prefix() internal pure override returns (string memory) {
        return "Ev2: ";
    }
}
