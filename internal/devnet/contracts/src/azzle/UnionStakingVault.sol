// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {ActionCredits} from "./ActionCredits.sol";
import {AzlVault} from "./AzlVault.sol";
import {Market} from "./Market.sol";
import {TaskRegistry} from "./TaskRegistry.sol";
import {TreasuryRouter} from "./TreasuryRouter.sol";

/// Holds stake, which earns action credits and a streamed share of the treasury's revenue.
contract UnionStakingVault is AzlVault, ActionCredits {
    uint256 public constant rewardDuration = 7 days;
    uint256 private constant REWARD_SCALE = 1e27;

    TreasuryRouter public immutable treasury;
    TaskRegistry public immutable registry;

    bool public stakingActive;
    uint256 public rewardRate;
    uint256 public rewardFinish;
    uint256 public lastUpdate;
    uint256 public accRewardPerShare;
    mapping(address => uint256) public accrued;
    mapping(address => uint256) public rewardDebt;

    event StakingActivated(uint256 indexed timestamp);
    event Staked(address indexed account, uint256 amount);
    event Unstaked(address indexed account, address indexed recipient, uint256 amount);
    event RewardNotified(uint256 amount, uint256 rewardRate, uint256 rewardFinish, uint256 schedulingDust);
    event RewardsDistributed(uint256 emission, uint256 distributed, uint256 undistributed, uint256 roundingDust);
    event RewardClaimed(address indexed account, address indexed recipient, uint256 amount);
    event PayoutDeferred(address indexed account, address indexed recipient, uint256 amount);

    modifier onlyRegistry() {
        _check(msg.sender == address(registry), "registry");
        _;
    }

    constructor(Market memory m) AzlVault(m) {
        treasury = TreasuryRouter(m.treasuryRouter);
        registry = TaskRegistry(m.taskRegistry);
    }

    function activateStaking() external onlyOwner {
        _check(!stakingActive, "active");
        stakingActive = true;
        lastUpdate = block.timestamp;
        emit StakingActivated(block.timestamp);
    }

    function stake(uint256 amount) external nonReentrant {
        _check(stakingActive && amount > 0, "stake");
        _checkpoint(msg.sender);
        _pull(msg.sender, amount);
        _setStake(msg.sender, stakeOf[msg.sender] + amount);
        emit Staked(msg.sender, amount);
    }

    function unstake(uint256 amount, address recipient) external nonReentrant {
        _check(stakingActive && recipient != address(0) && amount > 0 && amount <= stakeOf[msg.sender], "unstake");
        _checkpoint(msg.sender);
        _setStake(msg.sender, stakeOf[msg.sender] - amount);
        _pay(recipient, amount);
        emit Unstaked(msg.sender, recipient, amount);
    }

    function claim(address recipient) external nonReentrant {
        _check(recipient != address(0), "recipient");
        _checkpoint(msg.sender);
        uint256 amount = accrued[msg.sender];
        _check(amount > 0, "claim");
        delete accrued[msg.sender];
        if (_payOrOwe(recipient, amount, msg.sender)) emit RewardClaimed(msg.sender, recipient, amount);
        else emit PayoutDeferred(msg.sender, recipient, amount);
    }

    function claimPayout(address recipient) external nonReentrant {
        _check(recipient != address(0), "recipient");
        emit RewardClaimed(msg.sender, recipient, _payDebt(recipient));
    }

    function bankCredits() external {
        _check(stakingActive, "inactive");
        _checkpoint(msg.sender);
    }

    function checkpoint() public {
        _issueCredits();
        _streamRewards();
    }

    function validateGraph() external view returns (bool) {
        return treasury.staking() == this && registry.staking() == this;
    }

    /// Streams amount, with whatever the last stream has left, over a new rewardDuration.
    function notifyReward(uint256 amount) external {
        _check(msg.sender == address(treasury), "treasury");
        _check(stakingActive && amount > 0, "reward");
        checkpoint();
        uint256 total = amount + Math.saturatingSub(rewardFinish, block.timestamp) * rewardRate;
        rewardRate = total / rewardDuration;
        _check(rewardRate > 0, "small reward");
        rewardFinish = block.timestamp + rewardDuration;
        lastUpdate = block.timestamp;
        emit RewardNotified(amount, rewardRate, rewardFinish, total % rewardDuration);
    }

    function trySpendCredit(uint256 taskId, address account, bool isPost) external onlyRegistry returns (bool spent) {
        if (!stakingActive) return false;
        _checkpoint(account);
        return _spendCredit(taskId, account, isPost);
    }

    /// Hands on the credits spent on a task that has ended. A zero receiver uses one up.
    function settleCredits(uint256 taskId, address posterCreditTo, address workerCreditTo) external onlyRegistry {
        _settleCredit(taskId, true, posterCreditTo);
        _settleCredit(taskId, false, workerCreditTo);
    }

    function _settleCredit(uint256 taskId, bool isPost, address receiver) private {
        address payer = taskCreditPayer[taskId][isPost];
        if (payer == address(0)) return;
        delete taskCreditPayer[taskId][isPost];
        outstandingTaskCredits -= CREDIT_UNIT;
        if (receiver == address(0)) return;
        _checkpoint(payer);
        _checkpoint(receiver);
        _bank(receiver, CREDIT_UNIT);
        emit CreditTransferred(payer, receiver);
    }

    function _checkpoint(address account) private {
        checkpoint();
        uint256 earned = _lifetimeReward(account);
        accrued[account] += earned - rewardDebt[account];
        rewardDebt[account] = earned;
        _bankEarnedCredits(account);
    }

    function _streamRewards() private {
        uint256 until = Math.min(block.timestamp, rewardFinish);
        if (until <= lastUpdate) return;
        uint256 emission = (until - lastUpdate) * rewardRate;
        lastUpdate = until;
        if (totalStaked == 0) {
            emit RewardsDistributed(emission, 0, emission, 0);
            return;
        }
        uint256 perShare = Math.mulDiv(emission, REWARD_SCALE, totalStaked);
        accRewardPerShare += perShare;
        uint256 distributed = Math.mulDiv(perShare, totalStaked, REWARD_SCALE);
        emit RewardsDistributed(emission, distributed, 0, emission - distributed);
    }

    function _setStake(address account, uint256 amount) private {
        totalStaked = totalStaked - stakeOf[account] + amount;
        stakeOf[account] = amount;
        rewardDebt[account] = _lifetimeReward(account);
    }

    /// What the account's present stake would have earned since the first stream.
    function _lifetimeReward(address account) private view returns (uint256) {
        return Math.mulDiv(stakeOf[account], accRewardPerShare, REWARD_SCALE);
    }

    function _prefix() internal pure override returns (string memory) {
        return "Sv2: ";
    }
}
