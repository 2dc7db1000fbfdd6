// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {ReentrancyGuard} from "@openzeppelin/contracts/utils/ReentrancyGuard.sol";
import {AgentDepositVault} from "./AgentDepositVault.sol";
import {ArbitrationModule} from "./ArbitrationModule.sol";
import {AzlUsdOracle} from "./AzlUsdOracle.sol";
import {EscrowVault} from "./EscrowVault.sol";
import {Market, Outcome} from "./Market.sol";
import {OpenTaskCaps} from "./OpenTaskCaps.sol";
import {ReputationRegistry} from "./ReputationRegistry.sol";
import {UnionStakingVault} from "./UnionStakingVault.sol";

/// A task's life, from post to one of its endings. The order of calls within
/// each function sets the order of events, which recorded scenarios fix.
contract TaskRegistry is Ownable, ReentrancyGuard, OpenTaskCaps {
    enum State {
        NONE,
        POSTED,
        CLAIMED,
        ACTIVE,
        DISPUTED,
        COMPLETED,
        CANCELLED,
        RESOLVED
    }

    struct Task {
        address poster;
        address worker;
        uint256 totalAmount;
        uint256 funded;
        uint256 released;
        uint64 deadline;
        uint64 fundingDeadline;
        uint64 deliveredAt;
        State state;
    }

    uint64 public constant MAX_TASK_DURATION = 30 days;
    uint64 public constant FUNDING_WINDOW = 1 days;
    uint64 public constant DELIVERY_GRACE_WINDOW = 1 days;
    uint64 public constant POSTER_DISPUTE_GRACE_WINDOW = 12 hours;
    bytes32 public constant SETTLEMENT_DOMAIN = keccak256("azzle-task-settlement-v3-azl");
    /// As the receiver of an action credit: nobody gets it.
    address private constant USED_UP = address(0);

    AgentDepositVault public immutable deposits;
    EscrowVault public immutable escrow;
    AzlUsdOracle public immutable usdOracle;
    ArbitrationModule public immutable arbitration;
    ReputationRegistry public immutable reputation;
    UnionStakingVault public immutable staking;
    address public immutable scopeRegistry;

    uint256 public taskCount;
    mapping(uint256 => Task) public tasks;
    mapping(uint256 => Outcome) public resolutions;
    mapping(uint256 => uint256) public taskDeclaredUsd6;

    event TaskPosted(uint256 indexed taskId, address indexed poster, uint256 totalAmount, uint256 amountUsd6, uint64 deadline);
    event TaskClaimed(uint256 indexed taskId, address indexed worker);
    event TaskFunded(uint256 indexed taskId, uint256 amount);
    event TaskActivated(uint256 indexed taskId);
    event TaskDelivered(uint256 indexed taskId, uint64 deliveredAt);
    event TaskReleased(uint256 indexed taskId, uint256 amount);
    event TaskCompleted(uint256 indexed taskId);
    event TaskCancelled(uint256 indexed taskId);
    event TaskDisputed(uint256 indexed taskId, address indexed opener, bytes32 evidenceHash);
    event TaskResolved(uint256 indexed taskId, Outcome resolution, address defaultingParty);
    event ActionCreditUsed(uint256 indexed taskId, address indexed account, bool indexed post);

    constructor(Market memory m) Ownable(m.owner) OpenTaskCaps(m.openTaskCapUsd6) {
        deposits = AgentDepositVault(m.depositVault);
        escrow = EscrowVault(m.escrowVault);
        usdOracle = AzlUsdOracle(m.usdOracle);
        arbitration = ArbitrationModule(m.arbitrationModule);
        reputation = ReputationRegistry(m.reputationRegistry);
        staking = UnionStakingVault(m.stakingVault);
        scopeRegistry = m.taskScopeRegistry;
    }

    function post(uint256 totalAmount, uint64 deadline) external nonReentrant returns (uint256 taskId) {
        require(totalAmount > 0 && block.timestamp < deadline && deadline <= block.timestamp + MAX_TASK_DURATION, "TRv2: post");
        uint256 amountUsd6 = usdOracle.quoteUsdForAzlPar(totalAmount);
        _checkTaskSize(amountUsd6);

        taskId = ++taskCount;
        Task storage t = tasks[taskId];
        t.poster = msg.sender;
        t.totalAmount = totalAmount;
        t.deadline = deadline;
        t.state = State.POSTED;
        taskDeclaredUsd6[taskId] = amountUsd6;
        deposits.lockQuote(taskId);
        _enter(taskId, true);
        emit TaskPosted(taskId, msg.sender, totalAmount, amountUsd6, deadline);
    }

    function claim(uint256 taskId) external nonReentrant {
        Task storage t = tasks[taskId];
        require(t.state == State.POSTED && msg.sender != t.poster && block.timestamp <= t.deadline, "TRv2: claim");
        t.worker = msg.sender;
        t.fundingDeadline = uint64(block.timestamp) + FUNDING_WINDOW;
        t.state = State.CLAIMED;
        _enter(taskId, false);
        escrow.create(taskId, t.poster, msg.sender);
        emit TaskClaimed(taskId, msg.sender);
    }

    function fund(uint256 taskId, uint256 amount) external nonReentrant {
        Task storage t = tasks[taskId];
        require(
            _byPosterIn(t, State.CLAIMED) && amount > 0 && t.funded + amount <= t.totalAmount
                && block.timestamp <= t.deadline && block.timestamp <= t.fundingDeadline,
            "TRv2: fund"
        );
        t.funded += amount;
        uint256 declaredShare = Math.mulDiv(taskDeclaredUsd6[taskId], t.funded, t.totalAmount, Math.Rounding.Ceil);
        _raiseExposure(taskId, t.poster, Math.max(declaredShare, usdOracle.quoteUsdForAzlPar(t.funded)));
        escrow.fund(taskId, amount);
        emit TaskFunded(taskId, amount);
        if (t.funded == t.totalAmount) {
            t.state = State.ACTIVE;
            emit TaskActivated(taskId);
        }
    }

    /// Does nothing, since full funding has already activated the task.
    function activate(uint256 taskId) external nonReentrant {
        require(_byPosterIn(tasks[taskId], State.ACTIVE), "TRv2: activate");
    }

    function markDelivered(uint256 taskId) external {
        Task storage t = tasks[taskId];
        require(
            msg.sender == t.worker && t.state == State.ACTIVE && t.deliveredAt == 0 && block.timestamp <= t.deadline,
            "TRv2: delivered"
        );
        t.deliveredAt = uint64(block.timestamp);
        emit TaskDelivered(taskId, t.deliveredAt);
    }

    function release(uint256 taskId, uint256 amount) external nonReentrant {
        Task storage t = tasks[taskId];
        require(_byPosterIn(t, State.ACTIVE) && amount > 0 && t.released + amount <= t.funded, "TRv2: release");
        t.released += amount;
        uint256 unreleased = t.funded - t.released;
        _lowerExposure(taskId, t.poster, Math.mulDiv(taskFundedBasisUsd6[taskId], unreleased, t.funded, Math.Rounding.Ceil));
        escrow.release(taskId, amount);
        emit TaskReleased(taskId, amount);
        if (unreleased == 0) _finish(taskId);
    }

    function complete(uint256 taskId) external nonReentrant {
        Task storage t = tasks[taskId];
        require(_byPosterIn(t, State.ACTIVE), "TRv2: complete");
        escrow.release(taskId, t.funded - t.released);
        t.released = t.funded;
        _finish(taskId);
    }

    function cancel(uint256 taskId) external nonReentrant {
        Task storage t = tasks[taskId];
        bool claimed = _byPosterIn(t, State.CLAIMED);
        require((claimed || _byPosterIn(t, State.POSTED)) && t.funded == 0, "TRv2: cancel");
        _end(taskId, State.CANCELLED);
        if (claimed) {
            escrow.close(taskId);
            if (!taskWorkerCredit(taskId)) deposits.compensate(taskId, t.poster, t.worker);
            deposits.unreserve(taskId, t.worker);
        }
        deposits.unreserve(taskId, t.poster);
        staking.settleCredits(taskId, claimed ? t.worker : t.poster, t.worker);
        emit TaskCancelled(taskId);
    }

    /// An unknown id passes the checks here, and the deposit vault refuses it.
    function expire(uint256 taskId) external nonReentrant {
        Task storage t = tasks[taskId];
        bool unfunded = t.state == State.CLAIMED;
        bool unpaid = t.deliveredAt != 0;
        bool overdue = block.timestamp > t.deadline || (unfunded && block.timestamp > t.fundingDeadline);
        require(overdue && t.state < State.DISPUTED, "TRv2: expire");
        require(!unpaid || block.timestamp > t.deliveredAt + DELIVERY_GRACE_WINDOW, "TRv2: delivery grace");

        _end(taskId, State.CANCELLED);
        if (t.worker != address(0)) escrow.close(taskId);
        if (unpaid || (unfunded && !taskWorkerCredit(taskId))) deposits.compensate(taskId, t.poster, t.worker);
        if (unpaid) reputation.recordPosterExpiry(taskId, t.poster, t.worker);
        staking.settleCredits(taskId, unpaid || unfunded ? t.worker : t.poster, t.worker);
        _unreserveParties(taskId);
        emit TaskCancelled(taskId);
    }

    function openDispute(uint256 taskId, bytes32 evidenceHash) external nonReentrant {
        Task storage t = tasks[taskId];
        require(t.state == State.ACTIVE, "TRv2: dispute state");
        require(msg.sender == t.poster || msg.sender == t.worker, "TRv2: party");
        if (msg.sender == t.poster && t.deliveredAt != 0) {
            require(block.timestamp <= t.deliveredAt + POSTER_DISPUTE_GRACE_WINDOW, "TRv2: poster default");
        }
        require(evidenceHash != 0, "TRv2: evidence");
        t.state = State.DISPUTED;
        arbitration.open(taskId, msg.sender, evidenceHash);
        emit TaskDisputed(taskId, msg.sender, evidenceHash);
    }

    /// Ends a disputed task. Winner and loser are zero for a neutral outcome.
    function resolve(uint256 taskId, Outcome outcome, address winner, address loser) external nonReentrant {
        require(msg.sender == address(arbitration), "TRv2: arbitration");
        _end(taskId, State.RESOLVED);
        resolutions[taskId] = outcome;
        if (loser != address(0)) deposits.chargeExitFee(taskId, loser, winner);
        _unreserveParties(taskId);
        staking.settleCredits(taskId, outcome == Outcome.WORKER_WINS ? winner : USED_UP, USED_UP);
        emit TaskResolved(taskId, outcome, loser);
    }

    function taskParties(uint256 taskId) external view returns (address poster, address worker) {
        return (tasks[taskId].poster, tasks[taskId].worker);
    }

    function taskState(uint256 taskId) external view returns (State) {
        return tasks[taskId].state;
    }

    function taskTimelyDelivered(uint256 taskId) external view returns (bool) {
        Task storage t = tasks[taskId];
        return t.deliveredAt != 0 && t.deliveredAt <= t.deadline;
    }

    function canResolveDispute(uint256 taskId, uint8 outcome) external view returns (bool) {
        return tasks[taskId].state == State.DISPUTED && outcome > 0 && outcome <= uint8(type(Outcome).max);
    }

    function taskPosterCredit(uint256 taskId) external view returns (bool) {
        return staking.taskCreditPayer(taskId, true) != address(0);
    }

    function taskWorkerCredit(uint256 taskId) public view returns (bool) {
        return staking.taskCreditPayer(taskId, false) != address(0);
    }

    function graph() external view returns (address, address, address, address) {
        return (address(deposits), address(escrow), address(arbitration), address(reputation));
    }

    function validateGraph() external view returns (bool) {
        return deposits.registry() == this && escrow.registry() == this && arbitration.registry() == this
            && reputation.registry() == this && staking.registry() == this;
    }

    function _checkTaskSize(uint256 amountUsd6) internal view virtual {
        require(amountUsd6 <= openTaskCapUsd6, "TRv2: cap");
    }

    function _byPosterIn(Task storage t, State state) private view returns (bool) {
        return msg.sender == t.poster && t.state == state;
    }

    /// Reserves the caller's collateral and takes the access fee, or an action credit in its place.
    function _enter(uint256 taskId, bool isPost) private {
        bool usedCredit = staking.trySpendCredit(taskId, msg.sender, isPost);
        if (usedCredit) emit ActionCreditUsed(taskId, msg.sender, isPost);
        deposits.reserve(taskId, msg.sender, usedCredit);
    }

    function _finish(uint256 taskId) private {
        Task storage t = tasks[taskId];
        _end(taskId, State.COMPLETED);
        escrow.close(taskId);
        _unreserveParties(taskId);
        staking.settleCredits(taskId, USED_UP, USED_UP);
        reputation.recordCompletion(taskId, t.poster, t.worker);
        emit TaskCompleted(taskId);
    }

    function _end(uint256 taskId, State ending) private {
        tasks[taskId].state = ending;
        _lowerExposure(taskId, tasks[taskId].poster, 0);
    }

    function _unreserveParties(uint256 taskId) private {
        Task storage t = tasks[taskId];
        deposits.unreserve(taskId, t.poster);
        if (t.worker != address(0)) deposits.unreserve(taskId, t.worker);
    }
}
