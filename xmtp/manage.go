package xmtp

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/souk/souk/xmtp/internal/pb"
	"github.com/souk/souk/xmtp/internal/rules"
)

// MaxMembers is XMTP's limit on the inboxes in a group.
const MaxMembers = 250

// The attributes that other clients show. Their limits are 100, 1,000, 2,048 and 8,192 bytes.
const (
	AttributeName        = rules.Name
	AttributeDescription = rules.Description
	AttributeImageURL    = rules.ImageURL
	AttributeAppData     = rules.AppData
)

// A Role is a member's rank. In [Permissions] it is the least rank that may do something.
type Role int

// The roles, in rising order.
const (
	RoleMember Role = iota + 1
	RoleAdmin
	RoleSuperAdmin
	// RoleNobody is only for [Permissions].
	RoleNobody
)

func roleOf(r rules.Role) Role { return Role(r) + RoleMember }

func (r Role) rank() rules.Role { return rules.Role(r - RoleMember) }

// Permissions says who may change a group. Only super admins may change it, or each other.
// A zero field is left as it is.
type Permissions struct {
	// By default any member may add, and admins may remove.
	AddMember, RemoveMember Role
	// By default these need a super admin. They cannot be [RoleMember].
	AddAdmin, RemoveAdmin Role
	// By default any member may change the four standard attributes. One that is not
	// listed needs an admin, or a super admin if its name starts with an underscore.
	Attributes map[string]Role
}

func (p Permissions) applyTo(s *pb.PolicySet) (err error) {
	set := func(field string, r, least Role) bool {
		if r != 0 && (r < least || r > RoleNobody) {
			err = fmt.Errorf("role %[2]d does not suit Permissions.%[1]s; use RoleAdmin, RoleSuperAdmin or RoleNobody", field, r)
		}
		return r != 0 && err == nil
	}
	if set("AddMember", p.AddMember, RoleMember) {
		s.AddMember = rules.Policy(p.AddMember.rank())
	}
	if set("RemoveMember", p.RemoveMember, RoleMember) {
		s.RemoveMember = rules.Policy(p.RemoveMember.rank())
	}
	if set("AddAdmin", p.AddAdmin, RoleAdmin) {
		s.AddAdmin = rules.AdminPolicy(p.AddAdmin.rank())
	}
	if set("RemoveAdmin", p.RemoveAdmin, RoleAdmin) {
		s.RemoveAdmin = rules.AdminPolicy(p.RemoveAdmin.rank())
	}
	policies := map[string]*pb.Policy{}
	maps.Copy(policies, s.UpdateMetadata)
	for name, r := range p.Attributes {
		if set("Attributes", r, RoleMember) {
			policies[name] = rules.Policy(r.rank())
		}
	}
	s.UpdateMetadata = policies
	return err
}

// GroupOptions describes a new group. Nil means the defaults.
type GroupOptions struct {
	Attributes  map[string]string
	Permissions Permissions
}

// NewGroup starts a group with us as its super admin. After [ErrQueued] it also returns the group.
func (c *Client) NewGroup(ctx context.Context, members []InboxID, opts *GroupOptions) (_ *Conversation, err error) {
	defer explain(&err, "start group")
	opts = cmp.Or(opts, &GroupOptions{})
	attributes := map[string]string{AttributeName: "", AttributeDescription: "", AttributeImageURL: "", AttributeAppData: ""}
	maps.Copy(attributes, opts.Attributes)
	policies := rules.DefaultPolicies()
	if err := opts.Permissions.applyTo(policies); err != nil {
		return nil, err
	}
	extensions, err := rules.NewGroup(string(c.self.Inbox), attributes, policies)
	if err != nil {
		return nil, err
	}
	id := randomBytes(groupIDSize)
	v := &Conversation{c: c, id: hex.EncodeToString(id)}
	if err = c.create(ctx, id, v.id, extensions, members); err != nil && !errors.Is(err, ErrQueued) {
		return nil, err
	}
	return v, err
}

// Info is a conversation as the store has it. For a DM it describes the group that is written to.
type Info struct {
	Members     map[InboxID]Role
	Attributes  map[string]string
	Permissions Permissions
	// Active is false once we have been removed.
	Active bool
	// PausedFor is the protocol version that the conversation waits for, if it is above ours.
	PausedFor string
	// Members of one Epoch whose Authenticators differ have forked.
	Epoch         uint64
	Authenticator []byte
}

// Info describes the conversation, without asking the node.
func (v *Conversation) Info(ctx context.Context) (info Info, err error) {
	defer explain(&err, "describe conversation")
	err = v.with(ctx, func(g *group) error {
		s := g.charter.Policies
		info = Info{
			Members: map[InboxID]Role{}, Attributes: maps.Clone(g.charter.Metadata.Attributes),
			Active: g.row.Active, Epoch: g.mls.Epoch(), Authenticator: slices.Clone(g.mls.Authenticator()),
			Permissions: Permissions{
				roleOf(rules.Needs(s.AddMember)), roleOf(rules.Needs(s.RemoveMember)),
				roleOf(rules.AdminNeeds(s.AddAdmin)), roleOf(rules.AdminNeeds(s.RemoveAdmin)), map[string]Role{},
			},
		}
		for inbox := range g.charter.Membership.Members {
			info.Members[InboxID(inbox)] = roleOf(g.charter.Role(inbox))
		}
		for name, policy := range s.UpdateMetadata {
			info.Permissions.Attributes[name] = roleOf(rules.Needs(policy))
		}
		if tooNew(g.row.PausedFor) {
			info.PausedFor = g.row.PausedFor
		}
		return nil
	})
	return info, err
}

// change commits an edit. If another member's commit comes first, the edit is made again on top of it.
func (v *Conversation) change(ctx context.Context, operation string, change edit) (err error) {
	defer explain(&err, operation)
	return v.with(ctx, func(g *group) error {
		if err := g.sync(ctx); err != nil {
			return err
		}
		return g.commit(ctx, change, change == nil)
	})
}

func adding(inboxes []InboxID) edit {
	return func(c *rules.Charter) error {
		for _, inbox := range inboxes {
			c.Membership.Members[string(inbox)] = 0
		}
		if n := len(c.Membership.Members); n > MaxMembers {
			return fmt.Errorf("the group would have %d members, and XMTP's limit is %d", n, MaxMembers)
		}
		return checkInboxIDs(inboxes...)
	}
}

// AddMembers adds inboxes to a group, all or none. They cannot read earlier messages.
//
// Like every change, it does nothing if there is nothing to do, so it is safe to repeat.
// After [ErrQueued], the change takes effect unless another member's comes first.
func (v *Conversation) AddMembers(ctx context.Context, inboxes ...InboxID) error {
	return v.change(ctx, "add members", adding(inboxes))
}

// RemoveMembers removes inboxes from a group. A super admin must be demoted first.
func (v *Conversation) RemoveMembers(ctx context.Context, inboxes ...InboxID) error {
	return v.change(ctx, "remove members", func(c *rules.Charter) error {
		if slices.Contains(inboxes, v.c.self.Inbox) {
			return errors.New("nobody can remove themselves; call Leave")
		}
		for _, inbox := range inboxes {
			delete(c.Membership.Members, string(inbox))
		}
		return checkInboxIDs(inboxes...)
	})
}

// SetRole makes a member an admin, a super admin or neither.
func (v *Conversation) SetRole(ctx context.Context, inbox InboxID, role Role) error {
	return v.change(ctx, "set role", func(c *rules.Charter) error {
		if role < RoleMember || role > RoleSuperAdmin {
			return fmt.Errorf("role %d is not RoleMember, RoleAdmin or RoleSuperAdmin", role)
		}
		if _, member := c.Membership.Members[string(inbox)]; !member && role != RoleMember {
			return cmp.Or(checkInboxIDs(inbox), fmt.Errorf("inbox %s is not a member; add it first", inbox))
		}
		for rank, list := range map[Role]*pb.Inboxes{RoleAdmin: c.Metadata.Admins, RoleSuperAdmin: c.Metadata.SuperAdmins} {
			if rank != role {
				list.InboxIds = slices.DeleteFunc(list.InboxIds, func(id string) bool { return id == string(inbox) })
			} else if !slices.Contains(list.InboxIds, string(inbox)) {
				list.InboxIds = append(list.InboxIds, string(inbox))
			}
		}
		return nil
	})
}

// SetAttribute sets a piece of metadata, such as [AttributeName].
func (v *Conversation) SetAttribute(ctx context.Context, name, value string) error {
	return v.change(ctx, "set attribute", func(c *rules.Charter) error {
		c.Metadata.Attributes[name] = value
		return nil
	})
}

// SetPermissions changes the permissions that are not zero in p.
func (v *Conversation) SetPermissions(ctx context.Context, p Permissions) error {
	return v.change(ctx, "set permissions", func(c *rules.Charter) error { return p.applyTo(c.Policies) })
}

// UpdateKeys renews our keys in the conversation, so that a copy of the old ones reads nothing further.
// The client does so itself before its first message, and before one that follows 30 days without.
func (v *Conversation) UpdateKeys(ctx context.Context) error {
	return v.change(ctx, "update keys", nil)
}

// Leave asks to be removed from a group, which a super admin's client does when it next reads it.
func (v *Conversation) Leave(ctx context.Context) error {
	if isDM(v.id) {
		return errors.New("xmtp: leave: a DM cannot be left; deny it with SetConsent")
	}
	info, err := v.Info(ctx)
	if err != nil {
		return err
	}
	if info.Members[v.c.self.Inbox] == RoleSuperAdmin {
		return fmt.Errorf("xmtp: leave: %w to leave as a super admin; name another and give up the role first", ErrForbidden)
	}
	_, err = v.Send(ctx, Content{Type: leaveType})
	return err
}
