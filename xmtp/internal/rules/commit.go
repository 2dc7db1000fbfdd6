package rules

import (
	"maps"

	"google.golang.org/protobuf/proto"

	"github.com/souk/souk/xmtp/internal/mls"
	"github.com/souk/souk/xmtp/internal/pb"
)

// CheckCommit gives the verdict on a commit that MLS has accepted: nil, [ErrRefused]
// or a [*VersionError]. tree holds the group's members before it.
//
// libxmtp does not tie an added leaf's credential to the inbox that owns its key,
// so neither does this. Check the sender of each message.
func CheckCommit(tree []mls.Member, commit *mls.StagedCommit, at Installations) error {
	origin, err := Origin(commit.OldExtensions)
	if err != nil {
		return err
	}
	before, err := Parse(commit.OldExtensions)
	if err != nil {
		return err
	}
	after, err := Parse(commit.NewExtensions)
	if err != nil {
		return err
	}
	// The actor is the leaf that the commit's path leaves behind.
	if commit.Proposals > 0 && !commit.Actor.SignatureKey.Equal(commit.NewActor.SignatureKey) {
		return refuse("the proposals and the path have different signers")
	}
	actor, err := InboxOf(commit.NewActor.Identity)
	if err != nil {
		return err
	}
	c := change{before: before, after: after, actor: actor, role: before.Role(actor)}

	// What needs no identity log comes first, so that most bad commits cost no request.
	for _, err := range []error{c.checkMembers(origin.DmMembers), c.checkAttributes(), c.checkRoles()} {
		if err != nil {
			return err
		}
	}
	if err := c.checkInstallations(tree, commit, at); err != nil {
		return err
	}
	if err := c.checkActor(commit.NewActor, at); err != nil {
		return err
	}
	if needs, ok := after.Metadata.Attributes[MinimumVersion]; ok {
		return CheckVersion(needs)
	}
	return nil
}

// A change is judged by the policies and roles before it.
type change struct {
	before, after *Charter
	actor         string
	role          Role
}

func (c change) checkMembers(dm *pb.DMMembers) error {
	added := absent(c.after.Membership.Members, c.before.Membership.Members)
	completesDM := dm != nil && len(added) == 1 && added[0] != c.actor && (added[0] == dm.One.InboxId || added[0] == dm.Two.InboxId)
	if len(added) > 0 && !completesDM && c.role < Needs(c.before.Policies.AddMember) {
		return forbid("add members")
	}
	removed := absent(c.before.Membership.Members, c.after.Membership.Members)
	if len(removed) > 0 && c.role < Needs(c.before.Policies.RemoveMember) {
		return forbid("remove members")
	}
	superAdmins := listed(c.before.Metadata.SuperAdmins)
	for _, inbox := range removed {
		if superAdmins[inbox] {
			return forbid("remove a super admin")
		}
	}
	return nil
}

func (c change) checkAttributes() error {
	before, after := c.before.Metadata.Attributes, c.after.Metadata.Attributes
	changed := absent(before, after)
	for name, value := range after {
		if old, ok := before[name]; !ok || old != value {
			changed = append(changed, name)
		}
	}
	for _, name := range changed {
		if err := CheckAttribute(name, after[name]); err != nil {
			return err
		}
		if c.role < c.before.AttributeNeeds(name) {
			return forbid("change %.64q", name)
		}
	}
	return nil
}

func (c change) checkRoles() error {
	admins, newAdmins := listed(c.before.Metadata.Admins), listed(c.after.Metadata.Admins)
	supers, newSupers := listed(c.before.Metadata.SuperAdmins), listed(c.after.Metadata.SuperAdmins)
	switch {
	case len(absent(newAdmins, admins)) > 0 && c.role < AdminNeeds(c.before.Policies.AddAdmin):
		return forbid("add admins")
	case len(absent(admins, newAdmins)) > 0 && c.role < AdminNeeds(c.before.Policies.RemoveAdmin):
		return forbid("remove admins")
	case !maps.Equal(supers, newSupers) && c.role < SuperAdmin:
		return forbid("change the super admins")
	case len(supers) > 0 && len(newSupers) == 0:
		return forbid("remove the last super admin")
	case !proto.Equal(c.before.Policies, c.after.Policies) && c.role < SuperAdmin:
		// libxmtp never consults the policy for updating permissions.
		return forbid("change the permissions")
	}
	return nil
}

func (c change) checkInstallations(tree []mls.Member, commit *mls.StagedCommit, at Installations) error {
	gained, lost, err := Expected(c.before.Membership.Members, c.after.Membership.Members, at)
	if err != nil {
		return err
	}
	added, removed, failed := KeysOf(commit.Added), KeysOf(commit.Removed), NewKeys(c.after.Membership.FailedInstallations)
	if c.role == SuperAdmin {
		// Removing an installation and adding it again, or trying to, repairs a fork.
		added, removed = added.Without(removed), removed.Without(added)
		failed, removed = failed.Without(removed), removed.Without(failed)
	}
	if len(added.Without(gained).Without(KeysOf(tree))) > 0 {
		return refuse("it adds an installation that no member has gained")
	}
	if !maps.Equal(removed, lost.Without(failed)) {
		return refuse("the installations that it removes are not those that members have lost")
	}
	return nil
}

func (c change) checkActor(leaf mls.Member, at Installations) error {
	sequence, ok := c.after.Membership.Members[c.actor]
	if !ok {
		return refuse("its maker would not be a member")
	}
	keys, err := at(c.actor, sequence)
	if err == nil && !keys[string(leaf.SignatureKey)] {
		return refuse("its maker is not an installation of inbox %.64q", c.actor)
	}
	return err
}

// absent returns the keys of a that b lacks.
func absent[V any](a, b map[string]V) (keys []string) {
	for key := range a {
		if _, ok := b[key]; !ok {
			keys = append(keys, key)
		}
	}
	return keys
}

func listed(list *pb.Inboxes) map[string]bool {
	set := make(map[string]bool, len(list.InboxIds))
	for _, inbox := range list.InboxIds {
		set[inbox] = true
	}
	return set
}
