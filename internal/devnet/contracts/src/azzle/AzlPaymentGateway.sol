// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {ReentrancyGuard} from "@openzeppelin/contracts/utils/ReentrancyGuard.sol";
import {SwapExecutor} from "../prices/SwapExecutor.sol";
import {AgentDepositVault} from "./AgentDepositVault.sol";
import {AzlUsdOracle} from "./AzlUsdOracle.sol";
import {BPS, Market} from "./Market.sol";

/// The only way to credit a deposit: it swaps USDC or ether for AZL.
contract AzlPaymentGateway is Ownable, ReentrancyGuard {
    using SafeERC20 for IERC20;

    uint256 public constant MAX_USDC_INPUT6 = 500e6;
    uint256 public constant MAX_ETH_INPUT = 10 ether;
    uint256 public constant MAX_DEADLINE_WINDOW = 10 minutes;
    uint16 public constant maxExecutionDeviationBps = 500;

    IERC20 public immutable usdc;
    IERC20 public immutable azl;
    AzlUsdOracle public immutable oracle;
    SwapExecutor public immutable executor;
    AgentDepositVault public immutable custodyVault;
    bytes32 public immutable creditContext;

    bool public intakePaused = true;

    event PaymentFunded(
        address indexed payer,
        address indexed inputToken,
        uint256 exactInput,
        uint256 inputUsd6,
        uint256 azlReceived,
        address indexed creditAccount,
        bytes32 context
    );
    event IntakePaused(bool paused);

    constructor(Market memory m) Ownable(m.owner) {
        usdc = IERC20(m.usdc);
        azl = IERC20(m.azl);
        oracle = AzlUsdOracle(m.usdOracle);
        executor = SwapExecutor(m.exactInputExecutor);
        custodyVault = AgentDepositVault(m.depositVault);
        creditContext = m.creditContext;
    }

    function setIntakePaused(bool paused) external onlyOwner {
        intakePaused = paused;
        emit IntakePaused(paused);
    }

    function fundWithUsdc(uint256 exactUsdcIn, uint256 minAzlOut, uint256 deadline)
        external
        nonReentrant
        returns (uint256 azlReceived)
    {
        _checkIntake(exactUsdcIn, minAzlOut, deadline);
        (uint256 maxUsd6,) = _inputCaps();
        uint256 depth = executor.maxAdmissibleWethInput();
        require(exactUsdcIn <= maxUsd6 && depth > 0 && exactUsdcIn <= oracle.quoteEthUsd6(depth), "AzlGateway: input cap");

        usdc.safeTransferFrom(msg.sender, address(this), exactUsdcIn);
        usdc.forceApprove(address(executor), exactUsdcIn);
        azlReceived = executor.swapUsdc(exactUsdcIn, minAzlOut, address(custodyVault));
        _credit(address(usdc), exactUsdcIn, exactUsdcIn, azlReceived);
    }

    function fundWithEth(uint256 minAzlOut, uint256 deadline) external payable nonReentrant returns (uint256 azlReceived) {
        _checkIntake(msg.value, minAzlOut, deadline);
        (uint256 maxUsd6, uint256 maxWei) = _inputCaps();
        require(msg.value <= maxWei && msg.value <= executor.maxAdmissibleWethInput(), "AzlGateway: input cap");
        uint256 inputUsd6 = oracle.quoteEthUsd6(msg.value);
        require(inputUsd6 > 0 && inputUsd6 <= maxUsd6, "AzlGateway: input cap");

        azlReceived = executor.swapEth{value: msg.value}(minAzlOut, address(custodyVault));
        _credit(address(0), msg.value, inputUsd6, azlReceived);
    }

    function _inputCaps() internal pure virtual returns (uint256 maxUsd6, uint256 maxWei) {
        return (MAX_USDC_INPUT6, MAX_ETH_INPUT);
    }

    function _checkIntake(uint256 input, uint256 minAzlOut, uint256 deadline) private view {
        require(!intakePaused, "AzlGateway: paused");
        require(input > 0 && minAzlOut > 0, "AzlGateway: zero");
        require(block.timestamp <= deadline && deadline <= block.timestamp + MAX_DEADLINE_WINDOW, "AzlGateway: deadline");
        require(oracle.isValid(), "AzlGateway: oracle");
    }

    /// "AzlGateway: AZL output" is left out: as on Base, the swap refuses a short output first.
    function _credit(address inputToken, uint256 input, uint256 inputUsd6, uint256 azlReceived) private {
        uint256 leastUsd6 = inputUsd6 * (BPS - maxExecutionDeviationBps) / BPS;
        require(oracle.quoteUsdForAzlPar(azlReceived) >= leastUsd6, "AzlGateway: execution deviation");
        custodyVault.credit(msg.sender, azlReceived);
        emit PaymentFunded(msg.sender, inputToken, input, inputUsd6, azlReceived, msg.sender, creditContext);
    }
}
