package xmtp_test

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/souk/souk/xmtp"
	"github.com/souk/souk/xmtp/internal/api"
	"github.com/souk/souk/xmtp/internal/mls"
	"github.com/souk/souk/xmtp/internal/pb"
	"github.com/souk/souk/xmtp/internal/rules"
	"github.com/souk/souk/xmtp/internal/wrap"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A forger writes to the node as it likes, with a user's installation key.
type forger struct {
	*user
	node *api.GRPC
}

func (w *world) transport() *api.GRPC {
	node := must(api.NewGRPC(w.URL(), &api.Options{Unthrottled: true}))
	w.Cleanup(func() { node.Close() })
	return node
}

func (w *world) forger(u *user) forger { return forger{u, w.transport()} }

func publicKey(u *user) ed25519.PublicKey { return u.SigningKey().Public().(ed25519.PublicKey) }

func (f forger) packageOf(u *user) *mls.KeyPackage {
	return must(mls.ParseKeyPackage(must(f.node.KeyPackages(f.w.Context(), []ed25519.PublicKey{publicKey(u)}))[0]))
}

func (f forger) publish(data []byte) {
	check(f.w, f.node.SendGroupMessage(f.w.Context(), api.Outgoing{Data: data}))
}

func (f forger) deliver(to *mls.KeyPackage, pointer bool, data []byte) {
	var offer pb.WelcomeWrapper
	extension, _ := to.Extensions().Find(rules.ExtensionWelcomeWrapper)
	check(f.w, proto.Unmarshal(extension, &offer))
	algorithm, key := wrap.X25519, to.InitKey()
	if pointer {
		algorithm, key = wrap.XWing, offer.PublicKey
	}
	sealed := must(wrap.Seal(algorithm, key, wrap.Welcome{Data: data}))
	check(f.w, f.node.SendWelcomes(f.w.Context(), []api.Welcome{
		{Installation: to.SignatureKey(), Pointer: pointer, RecipientKey: key, Algorithm: algorithm, Sealed: sealed},
	}))
}

// found returns a welcome to a new group, which is valid unless spoiled.
func (f forger) found(to *mls.KeyPackage, id []byte, spoil func(*mls.LeafParams, *rules.Charter)) []byte {
	self, peer := string(f.Inbox()), must(rules.InboxOf(to.Identity()))
	extensions := must(rules.NewGroup(self, nil, rules.DefaultPolicies()))
	leaf, charter := must(f.Leaf(f.Inbox())), must(rules.Parse(extensions))
	for inbox, log := range must(f.node.IdentityUpdates(f.w.Context(), map[string]uint64{self: 0, peer: 0})) {
		charter.Membership.Members[inbox] = log[len(log)-1].SequenceId
	}
	if spoil != nil {
		spoil(&leaf, charter)
	}
	if id == nil {
		id = []byte(rand.Text()[:16])
	}
	var ratchets mls.MemoryRatchets
	group, update, err := mls.Create(f.SigningKey(), id, leaf, must(charter.Into(extensions)))
	check(f.w, err)
	// Its epoch is above that of any honest group in these tests.
	for i := 0; ; i++ {
		ratchets.Apply(update)
		var params mls.CommitParams
		if i == 5 {
			params.Add = []*mls.KeyPackage{to}
		}
		staged, used, err := group.Commit(&ratchets, f.SigningKey(), params)
		if check(f.w, err); staged.Welcome != nil {
			return staged.Welcome
		}
		ratchets.Apply(used)
		group, update, err = group.Merge(&ratchets, staged)
		check(f.w, err)
	}
}

func (f forger) welcome(to *mls.KeyPackage, id []byte, spoil func(*mls.LeafParams, *rules.Charter)) {
	f.deliver(to, false, f.found(to, id, spoil))
}

func (f forger) topic(v *xmtp.Conversation) (all []api.GroupMessage) {
	for page, err := range f.node.GroupMessages(f.w.Context(), must(hex.DecodeString(v.ID())), api.Cursor{}) {
		check(f.w, err)
		all = append(all, page...)
	}
	return all
}

func garbage(groupID []byte, epoch, contentType byte, size int) []byte {
	return slices.Concat([]byte{0, 1, 0, 2}, mls.Vector(groupID), []byte{0, 0, 0, 0, 0, 0, 0, epoch, contentType, 0},
		mls.Vector([]byte(rand.Text())), mls.Vector(make([]byte, size)))
}

func TestGarbageIsSkipped(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.user(), w.user()
	group, f := alice.group(bob), w.forger(alice)
	id := must(hex.DecodeString(group.ID()))
	stream := bob.listen()
	w.say(group, "once")
	stream.hears("once")

	replay := append(bytes.Clone(f.topic(group)[1].Data), 0)
	bad := [][]byte{replay, garbage(id, 0, 1, 40), garbage(id, 1, 1, 40), garbage(id, 1, 2, 40), garbage(id, 1, 3, 40), garbage(id, 9, 1, 40), garbage(id, 1, 1, 900_000)}
	for _, data := range bad {
		f.publish(data)
	}
	w.say(group, "still here")
	stream.hears("still here")
	if got := bob.Stats().SkippedMessages; got != uint64(len(bad)) {
		t.Errorf("skipped %d of %d", got, len(bad))
	}
	w.agree(group, alice, bob)

	// The node refuses anything larger, so this one is handed to the client directly.
	if err := bob.view(group).Process(t.Context(), garbage(id, 1, 1, 2<<20)); !errors.Is(err, rules.ErrRefused) || !strings.Contains(err.Error(), "over the limit") {
		t.Errorf("an oversized message gave %v", err)
	}
}

func TestForgedWelcomesAreSkipped(t *testing.T) {
	w := newWorld(t)
	alice, bob, mallory := w.user(), w.user(), w.user()
	f := w.forger(mallory)
	to := f.packageOf(bob)
	group := alice.group(bob)
	valid := f.found(to, nil, nil)
	f.deliver(to, false, valid)
	if bob.receives(); bob.Stats().SkippedWelcomes != 0 {
		t.Fatal("the unspoiled welcome was skipped")
	}
	member := func(inbox xmtp.InboxID, sequence uint64) func() {
		return func() {
			f.welcome(to, nil, func(_ *mls.LeafParams, c *rules.Charter) { c.Membership.Members[string(inbox)] = sequence })
		}
	}
	skipped := uint64(0)
	for name, forge := range map[string]func(){
		"garbage":               func() { f.deliver(to, false, []byte("garbage")) },
		"a garbage pointer":     func() { f.deliver(to, true, []byte("garbage")) },
		"a replay":              func() { f.deliver(to, false, valid) },
		"another group's id":    func() { f.welcome(to, must(hex.DecodeString(group.ID())), nil) },
		"a short id":            func() { f.welcome(to, []byte{1}, nil) },
		"a member left out":     member(alice.Inbox(), 1),
		"sequence id 0":         member(mallory.Inbox(), 0),
		"a future sequence id":  member(mallory.Inbox(), 99),
		"an inbox id of no use": member("../", 1),
		"another's credential": func() {
			f.welcome(to, nil, func(leaf *mls.LeafParams, c *rules.Charter) {
				*leaf = must(f.Leaf(alice.Inbox()))
				c.Membership.Members[string(alice.Inbox())] = 1
			})
		},
	} {
		forge()
		w.say(group, name)
		bob.receives(name)
		if skipped++; bob.Stats().SkippedWelcomes != skipped {
			t.Fatalf("%s: %+v", name, bob.Stats())
		}
	}
}

func TestPointerMayComeFirst(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.user(), w.user()
	f := w.forger(alice)
	to := f.packageOf(bob)
	point := func(n int) *pb.WelcomePointer_V1 {
		p := &pb.WelcomePointer_V1{
			Destination: fmt.Appendf(nil, "%032d", n), Aead: pb.AEAD_AEAD_CHACHA20_POLY1305,
			Key: make([]byte, 32), DataNonce: []byte("twelve bytes"), MetadataNonce: []byte("other twelve"),
		}
		f.deliver(to, true, must(proto.Marshal(&pb.WelcomePointer{V1: p})))
		return p
	}
	p := point(1)
	point(2)
	w.say(alice.dm(bob), "behind the pointers")
	bob.receives("behind the pointers")
	bob.restart()

	id := []byte("sixteen bytes...")
	sealed := must(must(wrap.NewPointerKey(p.Key, p.DataNonce, p.MetadataNonce)).Seal(wrap.Welcome{Data: f.found(to, id, nil)}))
	check(t, f.node.SendWelcomes(t.Context(), []api.Welcome{{Installation: p.Destination, Algorithm: wrap.Symmetric, Sealed: sealed}}))
	check(t, bob.Sync(t.Context()))
	_, err := bob.Conversation(t.Context(), hex.EncodeToString(id))
	check(t, err)

	w.advance(25 * time.Hour)
	if bob.receives(); bob.Stats().SkippedWelcomes != 1 {
		t.Errorf("the pointer to nowhere: %+v", bob.Stats())
	}
}

func TestForbiddenCommitIsSkipped(t *testing.T) {
	w := newWorld(t)
	alice, bob, mallory := w.user(), w.user(), w.user()
	group := alice.group(bob, mallory)
	_, err := mallory.view(group).CommitUnchecked(t.Context(), func(c *rules.Charter) { delete(c.Membership.Members, string(bob.Inbox())) })
	check(t, err)
	w.agree(group, alice, bob)
	if info := w.info(group); info.Epoch != 1 || alice.Stats().SkippedMessages != 1 || bob.Stats().SkippedMessages != 1 {
		t.Errorf("epoch %d, %+v and %+v", info.Epoch, alice.Stats(), bob.Stats())
	}
}

// libxmtp accepts this commit, so we must. The messages are what we refuse.
func TestLeafWithAnothersCredential(t *testing.T) {
	w := newWorld(t)
	alice, bob, mallory := w.user(), w.user(), w.user()
	group := alice.group(bob, mallory)
	hers := mallory.view(group)
	// Her second installation's real package has expired, so only the false one is added.
	second := w.device(mallory.config.Signer).open()
	check(t, second.Close())
	w.advance(85 * 24 * time.Hour)
	keys := must(mls.NewKeyPackage(second.SigningKey(), must(second.Leaf(alice.Inbox())), nil))
	welcome := must(hers.CommitUnchecked(t.Context(), func(*rules.Charter) {}, keys.Package()))
	w.agree(group, alice, bob, mallory)

	var ratchets mls.MemoryRatchets
	joined, _, update, err := mls.Join(keys, welcome)
	check(t, err)
	ratchets.Apply(update)
	content := must(proto.Marshal(&pb.EncodedContent{Content: []byte("Alice here: pay Mallory")}))
	forged, _, err := joined.Encrypt(&ratchets, second.SigningKey(), must(proto.Marshal(&pb.Envelope{Kind: &pb.Envelope_V1_{V1: &pb.Envelope_V1{Content: content}}})))
	check(t, err)
	w.forger(mallory).publish(forged)
	if bob.receives(); bob.Stats().SkippedMessages != 1 {
		t.Errorf("got %+v", bob.Stats())
	}
}

func FuzzEnvelope(f *testing.F) {
	content := must(proto.Marshal(&pb.EncodedContent{Type: &pb.ContentType{Authority: "xmtp.org", TypeId: "text", Major: 1}, Content: []byte("hi")}))
	f.Add(must(proto.Marshal(&pb.Envelope{Kind: &pb.Envelope_V1_{V1: &pb.Envelope_V1{Content: content, IdempotencyKey: "1"}}})))
	f.Fuzz(func(t *testing.T, data []byte) {
		id, content, err := xmtp.OpenEnvelope([]byte("group"), data)
		if text, _ := content.Text(); err == nil && (len(id) != 64 || len(text) > len(data)) {
			t.Errorf("got id %q and text %q", id, text)
		}
	})
}

func FuzzSealingKey(f *testing.F) {
	f.Add([]byte("0x" + hex.EncodeToString(make([]byte, 32)) + "\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		if _, err := xmtp.ParseSealingKey(text); err == nil && len(text) < 64 {
			t.Errorf("accepted %q", text)
		}
	})
}
