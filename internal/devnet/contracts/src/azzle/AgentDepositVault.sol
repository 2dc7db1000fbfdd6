// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {AzlPricingPolicy} from "./AzlPricingPolicy.sol";
import {AzlVault} from "./AzlVault.sol";
import {Market, Quote} from "./Market.sol";
import {TaskRegistry} from "./TaskRegistry.sol";
import {TreasuryRouter} from "./TreasuryRouter.sol";

/// Holds the deposits that back posters and workers, and takes fees from them.
contract AgentDepositVault is AzlVault {
    struct Reservation {
        uint256 amount;
        uint256 exitCompensation;
        uint256 exitProtocolShare;
        uint256 accessCompensation;
    }

    AzlPricingPolicy public immutable policy;
    address public immutable gateway;
    TaskRegistry public immutable registry;
    address public immutable arbitration;
    TreasuryRouter public immutable treasury;

    mapping(address => uint256) public deposits;
    mapping(address => uint256) public reserved;
    mapping(address => uint256) public activeTaskReservations;
    mapping(address => uint256) public latchedEntryFloor;
    mapping(uint256 => Quote) public taskQuotes;
    mapping(uint256 => mapping(address => Reservation)) public taskReservations;
    uint256 public totalDeposits;
    uint256 public totalReserved;

    event Credited(address indexed account, uint256 amount);
    event Withdrawn(address indexed account, address indexed recipient, uint256 amount);
    event Reserved(uint256 indexed taskId, address indexed account, uint256 amount);
    event ReservationReleased(uint256 indexed taskId, address indexed account, uint256 amount);
    event AccessFeeDebited(address indexed account, uint256 amount);
    event ExitFeeDebited(
        uint256 indexed taskId, address indexed account, address indexed harmed, uint256 compensation, uint256 protocolShare
    );
    event PayoutDeferred(address indexed recipient, uint256 amount);
    event PayoutClaimed(address indexed account, address indexed recipient, uint256 amount);

    modifier onlyRegistry() {
        _check(msg.sender == address(registry), "registry");
        _;
    }

    constructor(Market memory m) AzlVault(m) {
        policy = AzlPricingPolicy(m.pricingPolicy);
        gateway = m.paymentGateway;
        registry = TaskRegistry(m.taskRegistry);
        arbitration = m.arbitrationModule;
        treasury = TreasuryRouter(m.treasuryRouter);
    }

    function withdraw(uint256 amount, address recipient) external nonReentrant {
        _check(recipient != address(0) && amount > 0 && amount <= withdrawable(msg.sender), "withdraw");
        _debit(msg.sender, amount);
        _pay(recipient, amount);
        emit Withdrawn(msg.sender, recipient, amount);
    }

    function claimPayout(address recipient) external nonReentrant {
        emit PayoutClaimed(msg.sender, recipient, _payDebt(recipient));
    }

    function available(address account) public view returns (uint256) {
        return deposits[account] - reserved[account];
    }

    function withdrawable(address account) public view returns (uint256) {
        return Math.saturatingSub(available(account), latchedEntryFloor[account]);
    }

    function totalPendingPayouts() external view returns (uint256) {
        return _totalPending;
    }

    function liabilities() external view returns (uint256) {
        return totalDeposits + _totalPending;
    }

    function validateGraph() external view returns (bool) {
        return address(registry.deposits()) == address(this) && treasury.vault() == address(this);
    }

    /// Records AZL that the gateway's swap has already delivered.
    function credit(address account, uint256 amount) external {
        _check(msg.sender == gateway, "gateway");
        deposits[account] += amount;
        totalDeposits += amount;
        emit Credited(account, amount);
    }

    /// Fixes the prices that both parties of a task pay.
    function lockQuote(uint256 taskId) external onlyRegistry {
        taskQuotes[taskId] = policy.quoteTask();
    }

    function reserve(uint256 taskId, address account, bool waiveFee) external onlyRegistry {
        Quote memory q = taskQuotes[taskId];
        uint256 floor = Math.max(latchedEntryFloor[account], q.entryDeposit);
        uint256 fee = waiveFee ? 0 : q.accessFee;
        _check(available(account) >= floor + q.liveTaskReserve + fee, "collateral");

        latchedEntryFloor[account] = floor;
        activeTaskReservations[account]++;
        reserved[account] += q.liveTaskReserve;
        totalReserved += q.liveTaskReserve;
        taskReservations[taskId][account] = Reservation(q.liveTaskReserve, q.exitCompensation, q.exitProtocolShare, q.accessFee);
        emit Reserved(taskId, account, q.liveTaskReserve);

        if (fee > 0) {
            _chargeForTreasury(account, fee);
            emit AccessFeeDebited(account, fee);
        }
    }

    /// Frees the account's reservation for the task, if it still has one.
    function unreserve(uint256 taskId, address account) public onlyRegistry {
        _check(account != address(0), "release");
        uint256 amount = taskReservations[taskId][account].amount;
        if (amount == 0) return;
        delete taskReservations[taskId][account];
        reserved[account] -= amount;
        totalReserved -= amount;
        if (--activeTaskReservations[account] == 0) delete latchedEntryFloor[account];
        emit ReservationReleased(taskId, account, amount);
    }

    /// Pays the worker one access fee from the poster's deposit.
    function compensate(uint256 taskId, address poster, address worker) external onlyRegistry {
        uint256 fee = taskReservations[taskId][poster].accessCompensation;
        _charge(poster, worker, fee);
        emit AccessFeeDebited(poster, fee);
        unreserve(taskId, poster);
    }

    function chargeExitFee(uint256 taskId, address loser, address winner) external onlyRegistry {
        Reservation memory r = taskReservations[taskId][loser];
        _charge(loser, winner, r.exitCompensation);
        _chargeForTreasury(loser, r.exitProtocolShare);
        emit ExitFeeDebited(taskId, loser, winner, r.exitCompensation, r.exitProtocolShare);
        unreserve(taskId, loser);
    }

    function _chargeForTreasury(address account, uint256 amount) private {
        if (_charge(account, address(treasury), amount)) treasury.recordRevenue(amount);
    }

    function _charge(address account, address recipient, uint256 amount) private returns (bool paid) {
        _debit(account, amount);
        paid = _payOrOwe(recipient, amount, recipient);
        if (!paid) emit PayoutDeferred(recipient, amount);
    }

    function _debit(address account, uint256 amount) private {
        deposits[account] -= amount;
        totalDeposits -= amount;
    }

    function _prefix() internal pure override returns (string memory) {
        return "ADv2: ";
    }
}
