package main

import (
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/souk/souk/xmtp/internal/api"
	"github.com/souk/souk/xmtp/internal/identity"
	"github.com/souk/souk/xmtp/internal/mls"
	"github.com/souk/souk/xmtp/internal/pb"
	"github.com/souk/souk/xmtp/internal/rules"
	"github.com/souk/souk/xmtp/internal/vault"
	"github.com/souk/souk/xmtp/internal/wrap"
)

// A draft is a commit that nobody checks before it is published.
type draft struct {
	*rules.Charter
	mls.CommitParams
	self string

	// The target is the inbox that the deed is about.
	target   string
	sequence uint64
	leaves   []uint32
	packages []*mls.KeyPackage
	// stranger claims to be the target's, but is in no log.
	stranger *mls.KeyPackage
}

var deeds = map[string]func(*draft){
	"rename":            func(d *draft) { d.Metadata.Attributes[rules.Name] += "!" },
	"long name":         func(d *draft) { d.Metadata.Attributes[rules.Name] = strings.Repeat("n", 101) },
	"drop name":         func(d *draft) { delete(d.Metadata.Attributes, rules.Name) },
	"unknown attribute": func(d *draft) { d.Metadata.Attributes["colour"] = "red" },
	"private attribute": func(d *draft) { d.Metadata.Attributes["_colour"] = "red" },
	"malformed version": func(d *draft) { d.Metadata.Attributes[rules.MinimumVersion] = "soon" },
	"make admin":        func(d *draft) { d.Metadata.Admins.InboxIds = append(d.Metadata.Admins.InboxIds, d.target) },
	"make super admin":  func(d *draft) { d.Metadata.SuperAdmins.InboxIds = append(d.Metadata.SuperAdmins.InboxIds, d.target) },
	"no super admin":    func(d *draft) { d.Metadata.SuperAdmins = &pb.Inboxes{} },
	"no admin list":     func(d *draft) { d.Metadata.Admins = nil },
	"open permissions":  func(d *draft) { d.Policies.RemoveMember = rules.Policy(rules.Member) },
	"empty policy":      func(d *draft) { d.Policies.AddMember = &pb.Policy{} },

	"add":             func(d *draft) { d.Membership.Members[d.target], d.Add = d.sequence, d.packages },
	"add unlisted":    func(d *draft) { d.Add = d.packages },
	"add stranger":    func(d *draft) { d.Add = []*mls.KeyPackage{d.stranger} },
	"remove":          func(d *draft) { delete(d.Membership.Members, d.target); d.Remove = d.leaves },
	"remove in name":  func(d *draft) { delete(d.Membership.Members, d.target) },
	"remove unlisted": func(d *draft) { d.Remove = d.leaves },
	"remove self":     func(d *draft) { delete(d.Membership.Members, d.self) },
	"lower sequence":  func(d *draft) { d.Membership.Members[d.target]-- },
	"future sequence": func(d *draft) { d.Membership.Members[d.target] += 1000 },
}

// commit saves nothing, so the client cannot follow a commit that the others accept.
func (r rogue) commit(ctx context.Context, groupID, deed, target string) error {
	id, err := hex.DecodeString(groupID)
	if err != nil || deeds[deed] == nil {
		return fmt.Errorf("cannot %q in group %q", deed, groupID)
	}
	var record struct{ MLS []byte }
	if _, err := r.vault.Record(ctx, vault.KindGroup, id, &record); err != nil {
		return err
	}
	group, err := mls.UnmarshalGroup(record.MLS)
	if err != nil {
		return err
	}
	d, err := r.draft(ctx, group, target)
	if err != nil {
		return err
	}
	deeds[deed](d)
	if d.Extensions, err = d.Into(group.Extensions()); err != nil {
		return err
	}
	saved := mls.RatchetFunc(func(ratchet mls.RatchetID) ([]byte, error) { return r.vault.Ratchet(ctx, id, ratchet) })
	staged, _, err := group.Commit(saved, r.key, d.CommitParams)
	if err != nil {
		return err
	}
	if err := r.node.SendGroupMessage(ctx, api.Outgoing{Data: staged.Message, SenderHMAC: make([]byte, 32)}); err != nil || deed != "add" {
		return err
	}
	return r.welcome(ctx, id, staged.Welcome, d.Add)
}

func (r rogue) draft(ctx context.Context, group *mls.Group, target string) (d *draft, err error) {
	d = &draft{self: r.inbox, target: target}
	if d.Charter, err = rules.Parse(group.Extensions()); err != nil {
		return nil, err
	}
	entries, err := r.node.IdentityUpdates(ctx, map[string]uint64{target: 0})
	log := identity.NewLog(target)
	if err := errors.Join(err, log.Extend(ctx, r.node, entries[target]...)); err != nil {
		return nil, err
	}
	d.sequence = log.Sequence()
	for _, m := range group.Members() {
		if log.Latest().HasInstallation(m.SignatureKey) {
			d.leaves = append(d.leaves, m.Index)
		}
	}
	packages, err := r.node.KeyPackages(ctx, log.Latest().Installations())
	if err != nil {
		return nil, err
	}
	for _, data := range packages {
		p, err := mls.ParseKeyPackage(data)
		if err != nil {
			return nil, err
		}
		d.packages = append(d.packages, p)
	}
	stranger, err := newPackage(ed25519.NewKeyFromSeed(slices.Repeat([]byte{1}, ed25519.SeedSize)), target, time.Now().AddDate(0, 0, 70))
	if err != nil {
		return nil, err
	}
	d.stranger = stranger.Package()
	return d, nil
}

// welcome uses the older wrapper, whatever the packages offer.
func (r rogue) welcome(ctx context.Context, groupID, data []byte, packages []*mls.KeyPackage) error {
	cursors, err := r.node.Newest(ctx, [][]byte{groupID})
	if err != nil {
		return err
	}
	var welcomes []api.Welcome
	for _, p := range packages {
		sealed, err := wrap.Seal(wrap.X25519, p.InitKey(), wrap.Welcome{Data: data, Metadata: cursors[0].WelcomeMetadata()})
		if err != nil {
			return err
		}
		welcomes = append(welcomes, api.Welcome{Installation: p.SignatureKey(), RecipientKey: p.InitKey(), Algorithm: wrap.X25519, Sealed: sealed})
	}
	return r.node.SendWelcomes(ctx, welcomes)
}
