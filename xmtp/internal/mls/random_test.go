package mls_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/souk/souk/xmtp/internal/mls"
)

var steps = flag.Int("steps", 40, "epochs in each seeded random run")

// In each epoch some members write and some race to commit. One commit wins, and the messages arrive up to 4 epochs late.
func TestRandomRun(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			run := &randomRun{t: t, rand: rand.New(rand.NewPCG(seed, 0)), members: newGroup(t, 6, 6), joined: map[*member]uint64{}}
			for range *steps {
				run.write()
				run.deliver()
				run.race()
			}
		})
	}
}

type randomRun struct {
	t        *testing.T
	rand     *rand.Rand
	members  []*member
	outside  []*member // removed, and free to return with the same key package
	joined   map[*member]uint64
	inFlight []letter
	made     int
}

type letter struct {
	from       *member
	epoch, due uint64
	text       string
	message    []byte
}

func (r *randomRun) epoch() uint64 { return r.members[0].group.Epoch() }

func (r *randomRun) some(most int) (chosen []*member) {
	for _, i := range r.rand.Perm(len(r.members))[:min(len(r.members), most)] {
		chosen = append(chosen, r.members[i])
	}
	return chosen
}

func (r *randomRun) write() {
	for _, m := range r.some(3) {
		text := fmt.Sprint(r.rand.Int())
		r.inFlight = append(r.inFlight, letter{m, r.epoch(), r.epoch() + r.rand.Uint64N(mls.PastEpochs+2), text, m.send(text)})
	}
}

func (r *randomRun) deliver() {
	r.inFlight = slices.DeleteFunc(r.inFlight, func(l letter) bool {
		if l.due > r.epoch() {
			return false
		}
		for _, m := range r.members {
			switch {
			case l.due-l.epoch > mls.PastEpochs || l.epoch < r.joined[m]:
				m.expect(l.message, mls.ErrPastEpoch)
			case m == l.from:
				m.expect(l.message, mls.ErrOwnMessage)
			default:
				if got := m.expect(l.message, nil); string(got.Data) != l.text || string(got.Sender.Identity) != l.from.name {
					r.t.Fatalf("%s read %q from %s", m.name, got.Data, got.Sender.Identity)
				}
				m.expect(l.message, mls.ErrInvalid)
			}
		}
		return true
	})
}

// plan grows the group for 20 epochs and shrinks it for 20, so that the tree both doubles and is truncated.
func (r *randomRun) plan(actor *member) (p mls.CommitParams, added []*member) {
	adds, removes := r.rand.IntN(4), r.rand.IntN(2)
	if r.epoch()/20%2 == 1 {
		adds, removes = removes, r.rand.IntN(7)
	}
	for len(r.outside) < adds {
		r.made++
		r.outside = append(r.outside, newMember(r.t, fmt.Sprint("new ", r.made)))
	}
	added = slices.Clone(r.outside[:adds])
	for _, m := range added {
		p.Add = append(p.Add, m.keys.Package())
	}
	for _, m := range r.some(removes) {
		if m != actor {
			p.Remove = append(p.Remove, m.group.Self())
		}
	}
	if r.rand.IntN(3) == 0 {
		p.Extensions = actor.group.Extensions().With(topic, fmt.Append(nil, r.rand.Int()))
	}
	return p, added
}

func (r *randomRun) race() {
	racers := r.some(1 + r.rand.IntN(3))
	winner := racers[0]
	params, added := r.plan(winner)
	won := winner.commit(params)
	lost := map[*member]*mls.StagedCommit{}
	for _, m := range racers[1:] {
		params, _ := r.plan(m)
		lost[m] = m.commit(params)
	}

	winner.merge(won)
	r.outside = r.outside[len(added):]
	r.members = slices.DeleteFunc(r.members, func(m *member) bool {
		if m != winner && m.expect(won.Message, nil).Commit.RemovesSelf() {
			r.outside = append(r.outside, m)
		}
		return !m.group.Active()
	})
	for _, m := range added {
		m.join(won.Welcome)
		r.members, r.joined[m] = append(r.members, m), m.group.Epoch()
	}
	for _, m := range r.members {
		if !bytes.Equal(m.group.Authenticator(), winner.group.Authenticator()) || len(m.group.Members()) != len(r.members) {
			r.t.Fatalf("%s forked at epoch %d", m.name, r.epoch())
		}
		for _, s := range lost {
			m.expect(s.Message, mls.ErrPastEpoch)
		}
		if s := lost[m]; s != nil {
			_, _, err := m.group.Merge(&m.ratchets, s)
			wantError(r.t, err, mls.ErrPastEpoch)
		}
	}
}
