// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {Market} from "./Market.sol";
import {VerifierBondVault} from "./VerifierBondVault.sol";

/// The arbitration module's list of arbitrators, who take cases in turn.
abstract contract Panel is Ownable {
    VerifierBondVault public immutable bonds;

    /// A removed member leaves a zero that is never reused.
    address[] public panel;
    mapping(address => bool) public authorized;
    uint256 public assignmentCursor;

    event PanelMemberAdded(address indexed member);
    event PanelMemberRemoved(address indexed member);

    constructor(Market memory m) Ownable(m.owner) {
        bonds = VerifierBondVault(m.verifierBondVault);
    }

    function addPanelMember(address member) external onlyOwner {
        require(member != address(0) && !authorized[member], "AMv2: member");
        authorized[member] = true;
        panel.push(member);
        emit PanelMemberAdded(member);
    }

    function removePanelMember(address member) external onlyOwner {
        require(authorized[member], "AMv2: member");
        require(bonds.activeAssignments(member) == 0, "AMv2: active assignment");
        require(!bonds.isEligible(member) || hasEligibleMemberBesides(member), "AMv2: final eligible member");
        delete authorized[member];
        for (uint256 i; i < panel.length; i++) {
            if (panel[i] == member) delete panel[i];
        }
        emit PanelMemberRemoved(member);
    }

    function panelLength() external view returns (uint256) {
        return panel.length;
    }

    function panelMember(uint256 index) external view returns (address) {
        return panel[index];
    }

    function hasEligibleMemberBesides(address member) public view returns (bool) {
        for (uint256 i; i < panel.length; i++) {
            if (panel[i] != member && _canServe(panel[i])) return true;
        }
        return false;
    }

    /// Assigns the next member who can serve and is not a party, or returns zero.
    function _assignNext(address poster, address worker) internal returns (address) {
        uint256 length = panel.length;
        require(length > 0, "AMv2: empty panel");
        for (uint256 step; step < length; step++) {
            uint256 i = (assignmentCursor + step) % length;
            address member = panel[i];
            if (member != poster && member != worker && _canServe(member)) {
                assignmentCursor = (i + 1) % length;
                bonds.assign(member);
                return member;
            }
        }
        return address(0);
    }

    function _canServe(address member) private view returns (bool) {
        return authorized[member] && bonds.isEligible(member);
    }
}
