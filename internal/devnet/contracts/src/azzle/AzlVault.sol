// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {ReentrancyGuard} from "@openzeppelin/contracts/utils/ReentrancyGuard.sol";
import {Market} from "./Market.sol";

/// What the four vaults share: they hold AZL, and a payout that the token
/// refuses becomes a debt instead of blocking the task that caused it.
abstract contract AzlVault is Ownable, ReentrancyGuard {
    using SafeERC20 for IERC20;

    IERC20 public immutable azl;
    mapping(address => uint256) public pendingPayouts;
    uint256 internal _totalPending;

    constructor(Market memory m) Ownable(m.owner) {
        azl = IERC20(m.azl);
    }

    /// The start of this vault's revert texts, such as "ADv2: ".
    function _prefix() internal pure virtual returns (string memory);

    function _check(bool ok, string memory reason) internal pure {
        if (!ok) revert(string.concat(_prefix(), reason));
    }

    function _pull(address from, uint256 amount) internal {
        azl.safeTransferFrom(from, address(this), amount);
    }

    function _pay(address recipient, uint256 amount) internal {
        azl.safeTransfer(recipient, amount);
        _check(recipient != address(this), "transfer delta");
    }

    /// Pays recipient or, failing that, owes the amount to creditor.
    function _payOrOwe(address recipient, uint256 amount, address creditor) internal returns (bool paid) {
        paid = amount == 0 || (recipient != address(this) && azl.trySafeTransfer(recipient, amount));
        if (!paid) {
            pendingPayouts[creditor] += amount;
            _totalPending += amount;
        }
    }

    /// Pays recipient all that the caller is owed.
    function _payDebt(address recipient) internal returns (uint256 amount) {
        amount = pendingPayouts[msg.sender];
        _check(recipient != address(0) && amount > 0, "payout");
        delete pendingPayouts[msg.sender];
        _totalPending -= amount;
        _pay(recipient, amount);
    }
}
