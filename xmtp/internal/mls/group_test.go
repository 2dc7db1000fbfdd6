package mls_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/souk/souk/xmtp/internal/mls"
)

func TestStagedCommitShowsItsChanges(t *testing.T) {
	g := newGroup(t, 3, 3)
	before, newcomer := g[0].group.Members(), newMember(t, "new")
	extensions := g[0].group.Extensions().With(topic, []byte("renamed"))
	own := g[1].commit(mls.CommitParams{Add: []*mls.KeyPackage{newcomer.keys.Package()}, Remove: []uint32{2}, Extensions: extensions})
	added := mls.Member{Index: 2, SignatureKey: newcomer.keys.Package().SignatureKey(), Identity: []byte("new")}
	want := []any{before[1], before[1], []mls.Member{added}, before[2:], 3, g[0].group.Extensions(), extensions}

	for i, s := range []*mls.StagedCommit{g[0].expect(own.Message, nil).Commit, own, g[2].expect(own.Message, nil).Commit} {
		if diff := cmp.Diff(want, []any{s.Actor, s.NewActor, s.Added, s.Removed, s.Proposals, s.OldExtensions, s.NewExtensions}); diff != "" {
			t.Errorf("member %d: %s", i, diff)
		}
		if s.RemovesSelf() != (i == 2) {
			t.Errorf("member %d: RemovesSelf = %v", i, s.RemovesSelf())
		}
	}
	if inviter := newcomer.join(own.Welcome); !cmp.Equal(inviter, before[1]) {
		t.Errorf("inviter = %v", inviter)
	}
	g[2].expect(g[0].send("after"), mls.ErrRemoved)
	_, _, err := g[2].group.Encrypt(&g[2].ratchets, g[2].signer, nil)
	wantError(t, err, mls.ErrRemoved)
	if n := countRecords(&g[2].ratchets, 1); n != 0 {
		t.Errorf("a removed member keeps %d records", n)
	}
}

func countRecords(r mls.Ratchets, epoch uint64) (n int) {
	for node := range uint32(16) {
		if must(r.Ratchet(mls.RatchetID{Epoch: epoch, Node: node})) != nil {
			n++
		}
	}
	return n
}

func TestOrderWithinAnEpoch(t *testing.T) {
	g := newGroup(t, 2, 2)
	var sent [][]byte
	for range 1002 {
		sent = append(sent, g[0].send("hello"))
	}
	g[0].expect(sent[0], mls.ErrOwnMessage)
	g[1].expect(sent[1001], mls.ErrInvalid) // too far ahead
	g[1].expect(sent[1000], nil)
	g[1].expect(sent[1000], mls.ErrInvalid) // replayed
	g[1].expect(sent[995], mls.ErrInvalid)  // overtaken by 5
	g[1].expect(sent[996], nil)
	g[1].expect(sent[996], mls.ErrInvalid)
	g[1].expect(append(sent[1001], "trailing"...), nil)
	g[1].expect(sent[997], nil)
}

func TestLateMessageFromAReplacedMember(t *testing.T) {
	g := newGroup(t, 3, 3)
	late := [][]byte{g[2].send("late"), g[2].send("late"), g[2].send("late"), g[2].send("late")}
	params := mls.CommitParams{Remove: []uint32{2}, Add: []*mls.KeyPackage{newMember(t, "new").keys.Package()}}
	for _, message := range late[:mls.PastEpochs] {
		g[0].merge(g[0].commit(params))
		params = mls.CommitParams{}
		if got := g[0].expect(message, nil); string(got.Sender.Identity) != "2" {
			t.Fatalf("sender = %q", got.Sender.Identity)
		}
	}
	g[0].merge(g[0].commit(params))
	g[0].expect(late[mls.PastEpochs], mls.ErrPastEpoch)
	if n := countRecords(&g[0].ratchets, 1); n != 0 {
		t.Errorf("%d records outlive their epoch", n)
	}
	g[1].expect(g[0].send("early"), mls.ErrFutureEpoch)
}

func TestFailuresAndRollbacksLeaveNoTrace(t *testing.T) {
	g := newGroup(t, 2, 2)
	saved := g[1].group.Marshal()
	for _, message := range [][]byte{g[0].send("hello"), g[0].commit(mls.CommitParams{}).Message} {
		for i := range message {
			for _, bad := range [][]byte{message[:i], flipped(message, i)} {
				if _, err := g[1].receive(bad); err == nil || errors.Is(err, mls.ErrStorage) {
					t.Fatalf("damage at byte %d gave %v", i, err)
				}
			}
		}
		got, _, err := g[1].group.Process(&g[1].ratchets, message)
		if wantError(t, err, nil); got.Commit != nil {
			_, _, err := g[1].group.Merge(&g[1].ratchets, got.Commit)
			wantError(t, err, nil)
		}
		if !bytes.Equal(g[1].group.Marshal(), saved) {
			t.Fatal("the group changed")
		}
		g[1].expect(message, nil)
	}
}

func TestMergeKeepsWhatWasUsedSinceStaging(t *testing.T) {
	g := newGroup(t, 2, 2)
	got, _, err := g[1].group.Process(&g[1].ratchets, g[0].commit(mls.CommitParams{}).Message)
	wantError(t, err, nil)
	message := g[0].send("between")
	g[1].expect(message, nil)
	g[1].merge(got.Commit)
	g[1].expect(message, mls.ErrInvalid)
	_, _, err = g[1].group.Merge(&g[1].ratchets, got.Commit)
	wantError(t, err, mls.ErrPastEpoch)
}

func TestCommitRefusesBadParams(t *testing.T) {
	g := newGroup(t, 2, 2)
	other := newMember(t, "other")
	lacking := must(mls.NewKeyPackage(other.signer, leafOf("lacking"), nil)).Package()
	for name, p := range map[string]mls.CommitParams{
		"remove self":           {Remove: []uint32{0}},
		"remove nobody":         {Remove: []uint32{1 << 31}},
		"remove twice":          {Remove: []uint32{1, 1}},
		"add a member":          {Add: []*mls.KeyPackage{newMember(t, "1").keys.Package()}},
		"add twice":             {Add: []*mls.KeyPackage{other.keys.Package(), other.keys.Package()}},
		"add without support":   {Add: []*mls.KeyPackage{lacking}},
		"extension not listed":  {Extensions: mls.Extensions{{Type: topic}}},
		"extension unsupported": {Extensions: mls.Extensions{mls.RequiredCapabilities(topic + 1)}},
		"extension twice":       {Extensions: mls.Extensions{mls.RequiredCapabilities(), mls.RequiredCapabilities()}},
		"extension misplaced":   {Extensions: mls.Extensions{{Type: mls.ExtensionApplicationID, Data: mls.Vector(nil)}}},
	} {
		if _, _, err := g[0].group.Commit(&g[0].ratchets, g[0].signer, p); !errors.Is(err, mls.ErrInvalid) {
			t.Errorf("%s: %v", name, err)
		}
	}
	_, _, err := g[0].group.Commit(&g[0].ratchets, other.signer, mls.CommitParams{})
	wantError(t, err, mls.ErrInvalid)
}

type fixedRatchets struct {
	record []byte
	err    error
}

func (f fixedRatchets) Ratchet(mls.RatchetID) ([]byte, error) { return f.record, f.err }

func TestStorageFaultsDoNotBlameTheMessage(t *testing.T) {
	g := newGroup(t, 2, 2)
	message := g[0].send("hello")
	for _, broken := range []fixedRatchets{{}, {err: io.ErrClosedPipe}, {record: []byte{1, 2}}, {record: []byte{99}}} {
		_, _, err := g[1].group.Process(broken, message)
		if !errors.Is(err, mls.ErrStorage) || errors.Is(err, mls.ErrInvalid) || broken.err != nil && !errors.Is(err, broken.err) {
			t.Errorf("%v gave %v", broken, err)
		}
	}
	_, err := mls.UnmarshalGroup(flipped(g[0].group.Marshal(), 0))
	wantError(t, err, mls.ErrStorage)
}

func TestAMessageRewritesOneSmallRecord(t *testing.T) {
	g := newGroup(t, 40, 2)
	g[1].expect(g[0].send("first"), nil)
	message, sent, err := g[0].group.Encrypt(&g[0].ratchets, g[0].signer, nil)
	wantError(t, err, nil)
	_, received, err := g[1].group.Process(&g[1].ratchets, message)
	wantError(t, err, nil)
	for _, u := range []mls.Update{sent, received} {
		if writes := maps.Collect(u.Writes()); len(writes) != 1 || len(writes[mls.RatchetID{Epoch: 1}]) > 100 || u.DropBefore() != 0 {
			t.Errorf("the update is %x", writes)
		}
	}
}

func TestOversizedMessage(t *testing.T) {
	m := newGroup(t, 1, 1)[0]
	_, err := mls.PeekHeader(append(m.send("hello"), make([]byte, mls.MaxMessageSize)...))
	wantError(t, err, mls.ErrInvalid)
}

func TestSecretsPrintRedacted(t *testing.T) {
	m := newGroup(t, 1, 1)[0]
	staged, update, err := m.group.Commit(&m.ratchets, m.signer, mls.CommitParams{})
	wantError(t, err, nil)
	opaque := []any{m.group, *m.group, m.keys, *m.keys, update, &m.ratchets}
	for _, v := range append(opaque, staged, *staged) {
		for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%x", "%d"} {
			if got := fmt.Sprintf(verb, v); got != "MLS state (redacted)" {
				t.Errorf("%s of %T = %s", verb, v, got)
			}
		}
	}
	if got := must(json.Marshal(opaque)); string(got) != "[{},{},{},{},{},{}]" {
		t.Errorf("JSON = %s", got)
	}
}
