// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {ReentrancyGuard} from "@openzeppelin/contracts/utils/ReentrancyGuard.sol";
import {Panel} from "./Panel.sol";

/// Owns both markets' panels, and seats anyone who is bonded in both and leaves a pledge of ether.
contract BotledPanelOwner is ReentrancyGuard {
    uint256 public constant pfand = 0.002 ether;
    uint256 public constant maxPanelLength = 256;

    Panel private immutable _standard;
    Panel private immutable _micro;

    mapping(address => bool) public isSeated;
    /// Ether that its owner would not take when it was sent.
    mapping(address => uint256) public claimable;

    event Joined(address indexed member, uint256 pfand);
    event Left(address indexed member, uint256 refund);
    event Kicked(address indexed member, address indexed kicker, address indexed recipient, uint256 pfand);

    error AlreadySeated();
    error BadPfand();
    error NotModuleOwner();
    error AlreadyOnPanel();
    error NotEligible();
    error PanelFull();
    error NotSeated();
    error MemberBusy();
    error StillEligible();
    error NothingToClaim();

    constructor(Panel standard, Panel micro) {
        (_standard, _micro) = (standard, micro);
    }

    function join() external payable nonReentrant {
        if (isSeated[msg.sender]) revert AlreadySeated();
        if (msg.value != pfand) revert BadPfand();
        if (!ownsModules()) revert NotModuleOwner();
        if (_standard.authorized(msg.sender) || _micro.authorized(msg.sender)) revert AlreadyOnPanel();
        if (!_eligible(msg.sender)) revert NotEligible();
        if (_standard.panelLength() >= maxPanelLength || _micro.panelLength() >= maxPanelLength) revert PanelFull();
        isSeated[msg.sender] = true;
        _standard.addPanelMember(msg.sender);
        _micro.addPanelMember(msg.sender);
        emit Joined(msg.sender, pfand);
    }

    function leave() external nonReentrant {
        if (!isSeated[msg.sender]) revert NotSeated();
        _unseat(msg.sender);
        emit Left(msg.sender, pfand);
    }

    function kick(address m) external nonReentrant {
        if (!isSeated[m]) revert NotSeated();
        if (_eligible(m)) revert StillEligible();
        _unseat(m);
        emit Kicked(m, msg.sender, msg.sender, pfand);
    }

    function claim() external nonReentrant {
        uint256 owed = claimable[msg.sender];
        if (owed == 0) revert NothingToClaim();
        delete claimable[msg.sender];
        Address.sendValue(payable(msg.sender), owed);
    }

    function kickable(address m) external view returns (bool) {
        return isSeated[m] && !_eligible(m) && !_busy(m);
    }

    function ownsModules() public view returns (bool) {
        return _standard.owner() == address(this) && _micro.owner() == address(this);
    }

    /// Gives the member's pledge to the caller.
    function _unseat(address member) private {
        if (_busy(member)) revert MemberBusy();
        delete isSeated[member];
        _standard.removePanelMember(member);
        _micro.removePanelMember(member);
        (bool taken,) = msg.sender.call{value: pfand}("");
        if (!taken) claimable[msg.sender] += pfand;
    }

    function _eligible(address member) private view returns (bool) {
        return _standard.bonds().isEligible(member) && _micro.bonds().isEligible(member);
    }

    function _busy(address member) private view returns (bool) {
        return _standard.bonds().canRelease(member) || _micro.bonds().canRelease(member);
    }
}
