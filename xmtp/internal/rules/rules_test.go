package rules_test

import (
	"cmp"
	"errors"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/souk/souk/xmtp/internal/mls"
	"github.com/souk/souk/xmtp/internal/pb"
	"github.com/souk/souk/xmtp/internal/rules"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var errOffline = errors.New("offline")

// At sequence id 1 each inbox has installation 1, at 2 it has 1 and 2, and at 3 only 2.
func at(inbox string, sequence uint64) (rules.Keys, error) {
	switch sequence {
	case 1:
		return rules.Keys{inbox + "1": true}, nil
	case 2:
		return rules.Keys{inbox + "1": true, inbox + "2": true}, nil
	case 3:
		return rules.Keys{inbox + "2": true}, nil
	case 50:
		return nil, errOffline
	}
	return nil, rules.ErrRefused
}

func leaves(keys ...string) (members []mls.Member) {
	for _, key := range keys {
		members = append(members, mls.Member{SignatureKey: []byte(key), Identity: must(proto.Marshal(&pb.Credential{InboxId: key[:len(key)-1]}))})
	}
	return members
}

type edit func(*rules.Charter)

func edited(extensions mls.Extensions, edits ...edit) mls.Extensions {
	c := must(rules.Parse(extensions))
	for _, e := range edits {
		if e != nil {
			e(c)
		}
	}
	return must(c.Into(extensions))
}

func both(a, b edit) edit { return func(c *rules.Charter) { a(c); b(c) } }

func sequence(inbox string, id uint64) edit {
	return func(c *rules.Charter) { c.Membership.Members[inbox] = id }
}

func without(inbox string) edit {
	return func(c *rules.Charter) { delete(c.Membership.Members, inbox) }
}

func failed(key string) edit {
	return func(c *rules.Charter) { c.Membership.FailedInstallations = [][]byte{[]byte(key)} }
}

func attribute(name, value string) edit {
	return func(c *rules.Charter) { c.Metadata.Attributes[name] = value }
}

func admins(inboxes ...string) edit {
	return func(c *rules.Charter) { c.Metadata.Admins.InboxIds = inboxes }
}

func supers(inboxes ...string) edit {
	return func(c *rules.Charter) { c.Metadata.SuperAdmins.InboxIds = inboxes }
}

func adding(p *pb.Policy) edit { return func(c *rules.Charter) { c.Policies.AddMember = p } }

func anyOf(policies ...*pb.Policy) *pb.Policy {
	return &pb.Policy{Kind: &pb.Policy_AnyOf{AnyOf: &pb.Policy_List{Policies: policies}}}
}

func allOf(policies ...*pb.Policy) *pb.Policy {
	return &pb.Policy{Kind: &pb.Policy_AllOf{AllOf: &pb.Policy_List{Policies: policies}}}
}

func group() mls.Extensions {
	return edited(must(rules.NewGroup("super", map[string]string{"topic": "old"}, rules.DefaultPolicies())),
		sequence("super", 1), sequence("admin", 1), sequence("plain", 1), sequence("twins", 2), admins("admin"))
}

// verdict sorts an error into the words that the tables use.
func verdict(err error) string {
	switch _, pause := errors.AsType[*rules.VersionError](err); {
	case err == nil:
		return "accept"
	case pause:
		return "pause"
	case errors.Is(err, rules.ErrForbidden):
		return "forbid"
	case errors.Is(err, rules.ErrRefused):
		return "refuse"
	}
	return "retry"
}

func TestCheckCommit(t *testing.T) {
	type commit struct {
		name, want      string
		actor, newActor string // by default "plain1", and the actor
		dm              bool
		before, after   edit
		raw             func(mls.Extensions) mls.Extensions
		add, remove     string
	}
	replace := func(typ uint16, data []byte) func(mls.Extensions) mls.Extensions {
		return func(e mls.Extensions) mls.Extensions { return e.With(typ, data) }
	}
	everyone, admin := rules.Policy(rules.Member), rules.Policy(rules.Admin)
	tables := map[string][]commit{
		"one actor": {
			{name: "key update", want: "accept"},
			{name: "path of another key, with proposals", want: "refuse", actor: "twins1", newActor: "twins2", after: attribute(rules.Name, "x")},
			{name: "path of another key, alone", want: "accept", actor: "twins1", newActor: "twins2"},
		},
		"extensions": {
			{name: "none", want: "refuse", raw: func(mls.Extensions) mls.Extensions { return nil }},
			{name: "malformed membership", want: "refuse", raw: replace(rules.ExtensionMembership, []byte{0xff})},
			{name: "no admin lists", want: "refuse", actor: "super1", raw: replace(rules.ExtensionMetadata, nil)},
			{name: "no policies", want: "refuse", actor: "super1", raw: replace(rules.ExtensionPermissions, nil)},
			{name: "empty condition", want: "refuse", actor: "super1", after: adding(allOf())},
			{name: "unknown policy", want: "refuse", actor: "super1", after: adding(anyOf(everyone, &pb.Policy{Kind: &pb.Policy_Base_{Base: 5}}))},
			{name: "unspecified admin policy", want: "refuse", actor: "super1", after: func(c *rules.Charter) { c.Policies.AddAdmin = rules.AdminPolicy(rules.Member) }},
			{name: "unknown field in the permissions", want: "accept", raw: func(e mls.Extensions) mls.Extensions {
				c := must(rules.Parse(e))
				c.Policies.ProtoReflect().SetUnknown([]byte{0x78, 1})
				return must(c.Into(e))
			}},
		},
		"sequence ids": {
			{name: "falls", want: "refuse", after: sequence("twins", 1), remove: "twins2"},
			{name: "is no update's", want: "refuse", after: sequence("twins", 9)},
			{name: "0 for a new member", want: "refuse", after: sequence("guest", 0)},
			{name: "cannot be fetched", want: "retry", after: sequence("twins", 50)},
			{name: "rises from 0", want: "accept", before: sequence("plain", 0), after: sequence("plain", 2), add: "plain2"},
			{name: "the actor's stays 0", want: "refuse", before: sequence("plain", 0)},
		},
		"additions": {
			{name: "gained", want: "accept", before: adding(rules.Policy(rules.Nobody)), after: sequence("admin", 2), add: "admin2"},
			{name: "gained but missing", want: "accept", after: sequence("admin", 2)},
			{name: "not gained", want: "refuse", add: "admin2"},
			{name: "in the tree already", want: "accept", add: "admin1"},
		},
		"removals": {
			{name: "lost", want: "accept", after: sequence("twins", 3), remove: "twins1"},
			{name: "lost but kept", want: "refuse", after: sequence("twins", 3)},
			{name: "lost and failed", want: "accept", after: both(sequence("twins", 3), failed("twins1"))},
			{name: "lost, failed and removed", want: "refuse", after: both(sequence("twins", 3), failed("twins1")), remove: "twins1"},
			{name: "not lost", want: "refuse", actor: "super1", remove: "twins1"},
			{name: "half a member", want: "refuse", actor: "admin1", after: without("twins"), remove: "twins1"},
		},
		"adding again": {
			{name: "by a super admin", want: "accept", actor: "super1", add: "twins1", remove: "twins1"},
			{name: "by an admin", want: "refuse", actor: "admin1", add: "twins1", remove: "twins1"},
			{name: "failed, by a super admin", want: "accept", actor: "super1", after: failed("twins1"), remove: "twins1"},
			{name: "failed, by an admin", want: "refuse", actor: "admin1", after: failed("twins1"), remove: "twins1"},
			{name: "lost and failed, by a super admin", want: "refuse", actor: "super1", after: both(sequence("twins", 3), failed("twins1")), remove: "twins1"},
		},
		"the actor's key": {
			{name: "revoked at the new id", want: "refuse", actor: "twins1", after: both(sequence("twins", 3), failed("twins1"))},
			{name: "of no member", want: "refuse", newActor: "guest1"},
			{name: "removes its own inbox", want: "refuse", actor: "admin1", after: both(without("admin"), failed("admin1"))},
		},
		"members": {
			{name: "anyone adds", want: "accept", after: sequence("guest", 1), add: "guest1"},
			{name: "admins add", want: "forbid", before: adding(admin), after: sequence("guest", 1), add: "guest1"},
			{name: "any of", want: "accept", before: adding(anyOf(admin, everyone)), after: sequence("guest", 1), add: "guest1"},
			{name: "all of", want: "forbid", before: adding(allOf(admin, everyone)), after: sequence("guest", 1), add: "guest1"},
			{name: "by the old policy", want: "forbid", actor: "super1", before: adding(rules.Policy(rules.Nobody)), after: both(adding(everyone), sequence("guest", 1))},
			{name: "an admin removes", want: "accept", actor: "admin1", after: without("twins"), remove: "twins1 twins2"},
			{name: "a member removes", want: "forbid", after: without("twins"), remove: "twins1 twins2"},
			{name: "a super admin is removed", want: "forbid", actor: "super1", before: supers("super", "admin"), after: both(supers("super"), without("admin")), remove: "admin1"},
			{name: "a DM's peer", want: "accept", dm: true, after: sequence("peer", 1), add: "peer1"},
			{name: "a DM's stranger", want: "forbid", dm: true, after: sequence("guest", 1), add: "guest1"},
			{name: "a DM's peer and a stranger", want: "forbid", dm: true, after: both(sequence("peer", 1), sequence("guest", 1))},
		},
		"attributes": {
			{name: "open", want: "accept", after: attribute(rules.Name, "x")},
			{name: "for admins", want: "forbid", after: attribute(rules.DisappearIn, "1")},
			{name: "unlisted, by a member", want: "forbid", after: attribute("topic", "x")},
			{name: "unlisted and empty, by a member", want: "forbid", after: attribute("new", "")},
			{name: "deleted by a member", want: "forbid", after: func(c *rules.Charter) { delete(c.Metadata.Attributes, "topic") }},
			{name: "unlisted, by an admin", want: "accept", actor: "admin1", after: attribute("topic", "x")},
			{name: "underscore, by an admin", want: "forbid", actor: "admin1", after: attribute("_key", "x")},
			{name: "underscore, by a super admin", want: "accept", actor: "super1", after: attribute("_key", "x")},
		},
		"roles": {
			{name: "a super admin adds an admin", want: "accept", actor: "super1", after: admins("admin", "plain")},
			{name: "an admin adds one", want: "forbid", actor: "admin1", after: admins("admin", "plain")},
			{name: "an admin may add one", want: "accept", actor: "admin1", before: func(c *rules.Charter) { c.Policies.AddAdmin = rules.AdminPolicy(rules.Admin) }, after: admins("admin", "plain")},
			{name: "an admin removes one", want: "forbid", actor: "admin1", after: admins()},
			{name: "repeats are no change", want: "accept", after: admins("admin", "admin")},
			{name: "a member promotes itself", want: "forbid", after: supers("super", "plain")},
			{name: "a super admin hands over", want: "accept", actor: "super1", after: supers("plain")},
			{name: "the last super admin goes", want: "forbid", actor: "super1", after: supers()},
			{name: "an admin changes permissions", want: "forbid", actor: "admin1", before: func(c *rules.Charter) { c.Policies.UpdatePermissions = rules.AdminPolicy(rules.Admin) }, after: adding(admin)},
			{name: "a super admin changes frozen ones", want: "accept", actor: "super1", before: func(c *rules.Charter) { c.Policies.UpdatePermissions = rules.AdminPolicy(rules.Nobody) }, after: adding(admin)},
			{name: "an equivalent policy is a change", want: "forbid", after: adding(allOf(everyone))},
		},
		"lengths": {{name: "too long, but unchanged", want: "accept", before: attribute(rules.Name, strings.Repeat("x", 101))}},
		"version": {{name: "without permission", want: "forbid", after: attribute(rules.MinimumVersion, "2.0.0")}},
	}
	for name, limit := range map[string]int{rules.Name: 100, rules.Description: 1000, rules.ImageURL: 2048, rules.AppData: 8192} {
		full := strings.Repeat("é", limit/2)
		tables["lengths"] = append(tables["lengths"],
			commit{name: name, want: "accept", after: attribute(name, full)}, commit{name: name + " over", want: "refuse", after: attribute(name, full+"x")})
	}
	for version, want := range map[string]string{
		"1.10.0": "accept", "1.9.99": "accept", "+1.09.0-x": "accept", "1.10.1": "pause", "1.10.0-dev": "pause", "2.0.0": "pause",
		"": "refuse", "2.0": "refuse", "2.0.0-rc.1": "refuse", "4294967296.0.0": "refuse",
	} {
		tables["version"] = append(tables["version"], commit{name: version, want: want, actor: "super1", after: attribute(rules.MinimumVersion, version)})
	}

	for rule, table := range tables {
		for _, c := range table {
			t.Run(rule+"/"+c.name, func(t *testing.T) {
				old, tree := group(), leaves("super1", "admin1", "plain1", "twins1", "twins2")
				if c.dm {
					old, tree = edited(must(rules.NewDM("plain", "peer")), sequence("plain", 1)), leaves("plain1")
				}
				actor := cmp.Or(c.actor, "plain1")
				staged := &mls.StagedCommit{
					Actor: leaves(actor)[0], NewActor: leaves(cmp.Or(c.newActor, actor))[0],
					Added: leaves(strings.Fields(c.add)...), Removed: leaves(strings.Fields(c.remove)...),
					OldExtensions: edited(old, c.before),
				}
				if staged.NewExtensions = edited(staged.OldExtensions, c.after); c.raw != nil {
					staged.NewExtensions = c.raw(staged.NewExtensions)
				}
				if c.after != nil || c.raw != nil || c.add+c.remove != "" {
					staged.Proposals = 1
				}
				if err := rules.CheckCommit(tree, staged, at); verdict(err) != c.want {
					t.Errorf("got %s (%v), want %s", verdict(err), err, c.want)
				}
			})
		}
	}
}

func TestCheckTree(t *testing.T) {
	for _, c := range []struct {
		tree   string
		change edit
		want   string
	}{
		{"super1 admin1 plain1 twins1 twins2", nil, "accept"},
		{"super1 admin1 plain1 twins1", nil, "refuse"},
		{"super1 admin1 plain1 twins1", failed("twins2"), "accept"},
		{"super1 admin1 plain1 twins1 twins2 plain2", nil, "refuse"},
		{"super1 admin1 plain1 twins1 twins2 guest1", nil, "refuse"},
		{"super1 admin1 plain1 twins1 twins2", sequence("plain", 50), "retry"},
	} {
		membership := must(rules.Parse(edited(group(), c.change))).Membership
		if err := rules.CheckTree(leaves(strings.Fields(c.tree)...), membership, at); verdict(err) != c.want {
			t.Errorf("%s: got %v, want %s", c.tree, err, c.want)
		}
	}
}

func TestCheckDM(t *testing.T) {
	for i, c := range []struct {
		self, inviter string
		change        edit
		peer          string
	}{
		{"two", "one", nil, "one"},
		{"one", "one", nil, "two"},
		{"two", "guest", nil, ""},
		{"guest", "one", nil, ""},
		{"two", "one", sequence("guest", 1), ""},
		{"two", "one", admins("one"), ""},
		{"two", "one", supers("one"), ""},
		{"two", "one", adding(rules.Policy(rules.Member)), ""},
	} {
		dm := edited(must(rules.NewDM("one", "two")), c.change)
		peer, err := rules.CheckDM(must(rules.Origin(dm)), must(rules.Parse(dm)), c.self, c.inviter)
		if peer != c.peer || (err == nil) != (c.peer != "") {
			t.Errorf("case %d: got %q, %v", i, peer, err)
		}
	}
}

func FuzzCheckCommit(f *testing.F) {
	valid := group()
	find := func(typ uint16) []byte { data, _ := valid.Find(typ); return data }
	f.Add(find(mls.ExtensionImmutableMetadata), find(rules.ExtensionMetadata), find(rules.ExtensionMembership), find(rules.ExtensionPermissions), "1.10.0")
	f.Fuzz(func(t *testing.T, origin, metadata, membership, permissions []byte, version string) {
		fuzzed := valid.With(mls.ExtensionImmutableMetadata, origin).With(rules.ExtensionMetadata, metadata).
			With(rules.ExtensionMembership, membership).With(rules.ExtensionPermissions, permissions)
		actor := leaves("plain1")[0]
		judge := func(before, after mls.Extensions) error {
			return rules.CheckCommit(nil, &mls.StagedCommit{Actor: actor, NewActor: actor, OldExtensions: before, NewExtensions: after}, at)
		}
		for _, err := range []error{judge(fuzzed, valid), rules.CheckVersion(version)} {
			if verdict(err) == "retry" && !errors.Is(err, errOffline) {
				t.Fatalf("no verdict: %v", err)
			}
		}
		if judge(valid, fuzzed) == nil && must(rules.Parse(fuzzed)).Role("plain") != rules.Member {
			t.Fatal("a plain member promoted itself")
		}
	})
}
