package xmtp_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/souk/souk/xmtp"
)

var (
	seed  = flag.Uint64("seed", 1, "seed of the random run")
	steps = flag.Int("steps", 1000, "length of the random run")
)

// A room is what the run expects of one conversation.
type room struct {
	id, name string
	roles    map[string]xmtp.Role
	// keeper is a Souk installation that stays for good. Unlike the SDK, it can be told to look for new installations.
	keeper party
	said   map[party][]string // what each installation must have heard

	// Installations lag on purpose, but none writes from before barrier, the last change of members.
	epoch, barrier uint64
	seen           map[party]uint64
	// Once the tree may have blank leaves, the SDK drops late messages. Only Souk then sends them again.
	blanks bool
}

func (r *room) isDM() bool { return strings.HasPrefix(r.id, "dm:") }

type run struct {
	world
	*rand.Rand
	step  int
	trace []string
	// founders are the inboxes' first installations, and parties all that are not revoked.
	founders, parties []party
	rooms             []*room
}

func TestRandomRun(t *testing.T) {
	r := &run{world: newWorld(t), Rand: rand.New(rand.NewPCG(*seed, 0))}
	for _, k := range []kind{soukKind, sdkKind, soukKind, sdkKind, soukKind, sdkKind} {
		r.founders = append(r.founders, r.join(k))
	}
	r.parties = slices.Clone(r.founders)
	r.newGroup()

	// A move reports false if it did not apply, and then does not count.
	moves := []struct {
		name   string
		weight int
		make   func() bool
	}{
		{"message", 40, r.message}, {"sync", 10, r.syncOne}, {"change", 110, r.change}, {"race", 120, r.race}, {"late message", 12, r.lateMessage},
		{"DM", 3, r.newDM}, {"group", 1, r.newGroup}, {"installation", 3, r.installOrRevoke}, {"restart", 4, r.restartOne},
	}
	var deck []int
	for i, m := range moves {
		deck = append(deck, slices.Repeat([]int{i}, m.weight)...)
	}
	made := map[string]int{}
	defer func() {
		if t.Logf("seed %d, after %d steps: %v", *seed, r.step, made); t.Failed() {
			t.Log(strings.Join(r.trace[max(0, len(r.trace)-200):], "\n"))
		}
	}()
	for r.step < *steps {
		if m := moves[pick(r, deck)]; m.make() {
			made[m.name]++
			r.step++
		}
	}
	r.verify()
}

func pick[T any](r *run, list []T) T { return list[r.IntN(len(list))] }

// room favours groups, where more can go wrong.
func (r *run) room() *room {
	for {
		if m := pick(r, r.rooms); !m.isDM() || r.IntN(8) == 0 {
			return m
		}
	}
}

func isSDK(p party) bool {
	_, is := p.(*sdkParty)
	return is
}

func (r *run) inside(m *room) []party {
	return slices.DeleteFunc(slices.Clone(r.parties), func(p party) bool { return m.roles[p.inbox()] == 0 })
}

// note records how far an installation has come.
func (r *run) note(m *room, p party) {
	m.seen[p] = p.view(m.id).Epoch
	m.epoch = max(m.epoch, m.seen[p])
}

// ready picks a member, and syncs it only if it is more than lag epochs behind.
func (r *run) ready(m *room, lag uint64, but party) party {
	p := pick(r, slices.DeleteFunc(r.inside(m), func(p party) bool { return p == but }))
	if m.seen[p] < m.barrier || m.seen[p]+lag < m.epoch {
		p.sync()
		r.note(m, p)
	}
	return p
}

func (r *run) open(id string, keeper, creator party, roles map[string]xmtp.Role) {
	m := &room{id: id, roles: roles, keeper: keeper, said: map[party][]string{}, seen: map[party]uint64{}}
	r.note(m, creator)
	m.barrier = m.epoch
	r.rooms = append(r.rooms, m)
}

func (r *run) newGroup() bool {
	creator, keeper := pick(r, r.parties), r.founders[0]
	roles := map[string]xmtp.Role{}
	for _, p := range r.founders {
		if p.inbox() != creator.inbox() && (p == keeper || r.IntN(2) == 0 || len(roles) == 0) {
			roles[p.inbox()] = xmtp.RoleMember
		}
	}
	id := creator.startGroup(slices.Collect(maps.Keys(roles))...)
	roles[creator.inbox()] = xmtp.RoleSuperAdmin
	r.open(id, keeper, creator, roles)
	return true
}

func (r *run) newDM() bool {
	keeper, other := r.founders[2*r.IntN(len(r.founders)/2)], pick(r, r.parties)
	id, pair := dmOf(keeper, other), []party{keeper, other}
	if keeper.inbox() == other.inbox() || slices.ContainsFunc(r.rooms, func(m *room) bool { return m.id == id }) {
		return false
	}
	first := r.IntN(2)
	pair[first].startDM(pair[1-first].inbox())
	r.open(id, keeper, pair[first], map[string]xmtp.Role{keeper.inbox(): xmtp.RoleMember, other.inbox(): xmtp.RoleMember})
	return true
}

// expect enters an act that has taken effect.
func (r *run) expect(m *room, p party, a act) {
	r.note(m, p)
	r.trace = append(r.trace, fmt.Sprintf("%d: %v in %.76s, now at epoch %d: %s %.12s", r.step, p, m.id, m.epoch, a.verb, a.object))
	switch a.verb {
	case say:
		if m.blanks && !isSDK(p) {
			p.sync()
		}
		for _, hearer := range r.inside(m) {
			m.said[hearer] = append(m.said[hearer], a.object)
		}
	case rename:
		m.name = a.object
	case add, demote:
		m.roles[a.object], m.barrier = xmtp.RoleMember, m.epoch
	case promote:
		m.roles[a.object], m.barrier = xmtp.RoleAdmin, m.epoch
	case remove:
		delete(m.roles, a.object)
		m.barrier, m.blanks = m.epoch, true
		// If the SDK is added again before it has read up to its removal, it skips what lay between.
		for _, removed := range r.parties {
			if isSDK(removed) && removed.inbox() == a.object {
				removed.sync()
			}
		}
	case rekey, leave:
	}
}

func (r *run) text() act { return act{say, fmt.Sprint("step ", r.step)} }

func (r *run) message() bool {
	m := r.room()
	p := r.ready(m, 2, nil)
	if m.blanks && isSDK(p) {
		p.sync()
	}
	r.do(p, m.id, r.text())
	r.expect(m, p, r.text())
	return true
}

// draw returns a change that p may make, if the draw allows one.
func (r *run) draw(m *room, p party) (_ act, ok bool) {
	if m.isDM() {
		return act{rekey, ""}, !isSDK(p)
	}
	v, target := pick(r, []verb{add, add, remove, remove, promote, demote, rename, rekey}), pick(r, r.founders).inbox()
	ours, theirs := m.roles[p.inbox()], m.roles[target]
	switch v {
	case add:
		ok = theirs == 0
	case remove:
		ok = ours >= xmtp.RoleAdmin && theirs == xmtp.RoleMember && target != m.keeper.inbox() && len(m.roles) > 2
	case promote:
		ok = ours == xmtp.RoleSuperAdmin && theirs == xmtp.RoleMember
	case demote:
		ok = ours == xmtp.RoleSuperAdmin && theirs == xmtp.RoleAdmin
	default:
		return act{v, fmt.Sprint(r.step, " ", r.Uint32())}, r.IntN(2) == 0
	}
	return act{v, target}, ok
}

func (r *run) change() bool {
	m := r.room()
	p := r.ready(m, 5, nil)
	a, ok := r.draw(m, p)
	if ok {
		r.do(p, m.id, a)
		r.expect(m, p, a)
	}
	return ok
}

func (r *run) race() bool {
	m := r.room()
	loser := r.ready(m, 0, nil)
	winner := r.ready(m, 0, loser)
	second, ok := r.draw(m, loser)
	first, alsoOK := r.draw(m, winner)
	// Neither change may undo the right to make the other.
	if !ok || !alsoOK || first.object == loser.inbox() || first.object == second.object && first.object != "" || first.verb == remove && second.verb == remove {
		return false
	}
	r.overtake(loser, m.id, second, func() { r.do(winner, m.id, first) })
	r.expect(m, winner, first)
	r.expect(m, loser, second)
	return true
}

func (r *run) lateMessage() bool {
	m := r.room()
	sender := r.ready(m, 0, nil)
	rival := r.ready(m, 0, sender)
	if isSDK(rival) && m.isDM() || isSDK(sender) && m.blanks {
		return false
	}
	r.overtake(sender, m.id, r.text(), func() { r.do(rival, m.id, slices.Repeat([]act{{rekey, ""}}, 1+r.IntN(2))...) })
	r.note(m, rival)
	r.expect(m, sender, r.text())
	return true
}

func (r *run) syncOne() bool {
	pick(r, r.parties).sync()
	return true
}

func (r *run) restartOne() bool {
	pick(r, r.parties).restart()
	return true
}

// installOrRevoke gives an inbox a second installation, of either kind, or revokes the one that it has.
func (r *run) installOrRevoke() bool {
	founder := pick(r, r.founders)
	var revoked party
	if i := slices.IndexFunc(r.parties, func(p party) bool { return p != founder && p.inbox() == founder.inbox() }); i >= 0 {
		revoked = r.parties[i]
		revoked.sync()
		founder.revoke(revoked)
		r.parties = slices.Delete(r.parties, i, i+1)
	} else {
		r.parties = append(r.parties, r.install(pick(r, []kind{soukKind, sdkKind}), founder.wallet()))
	}
	for _, m := range r.rooms {
		if m.roles[founder.inbox()] != 0 {
			m.keeper.sync()
			r.do(m.keeper, m.id, act{rekey, ""})
			r.note(m, m.keeper)
			m.barrier, m.blanks = m.epoch, m.blanks || revoked != nil
		}
	}
	if revoked != nil {
		revoked.sync()
		for _, m := range r.rooms {
			equal(r.T, fmt.Sprint("view of revoked ", revoked), revoked.view(m.id), view{})
			equal(r.T, fmt.Sprint("history of revoked ", revoked), textsOf(revoked.history(m.id)), m.said[revoked])
		}
		revoked.stop()
	}
	return true
}

func (r *run) verify() {
	for _, p := range r.parties {
		p.sync()
	}
	for _, m := range r.rooms {
		lines := map[string]line{}
		for _, p := range r.parties {
			history := p.history(m.id)
			equal(r.T, fmt.Sprint("history of ", p, " in ", m.id), textsOf(history), m.said[p])
			for _, l := range history {
				if first, ok := lines[l.Text]; ok {
					equal(r.T, fmt.Sprint("id and sender for ", p), l, first)
				}
				lines[l.Text] = l
			}
			if m.roles[p.inbox()] == 0 {
				equal(r.T, fmt.Sprint("view of outsider ", p), p.view(m.id), view{})
			}
		}
		equal(r.T, "view of "+m.id, r.agree(m.id, r.inside(m)...), view{m.epoch, m.name, m.roles})
		r.unforked(m.id, r.inside(m)...)
	}
}
