package xmtp_test

import (
	"crypto/ecdsa"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/xmtp"
	"github.com/souk/souk/xmtp/xmtptest"
)

// patience only bounds a test that has already failed.
const patience = 2 * time.Minute

// A party is one installation, of Souk or of the official SDK. Conversations are named as Souk names them.
type party interface {
	fmt.Stringer
	wallet() *ecdsa.PrivateKey
	inbox() string
	installation() string

	startDM(peer string)
	startGroup(members ...string) (id string)
	// try may be called from any goroutine.
	try(conversation string, a act) error
	revoke(other party)

	sync()
	// view and history do not sync.
	view(conversation string) view
	history(conversation string) []line

	restart()
	stop()
}

type verb string

const (
	say     verb = "say"
	add     verb = "add"
	remove  verb = "remove"
	promote verb = "promote"
	demote  verb = "demote"
	rename  verb = "rename"
	rekey   verb = "rekey"
	leave   verb = "leave"
)

// An act's object is a text or an inbox.
type act struct {
	verb   verb
	object string
}

// A view is what members must agree on. It is zero for a party that is not one.
type view struct {
	Epoch   uint64
	Name    string
	Members map[string]xmtp.Role
}

type line struct{ ID, Sender, Text string }

type kind string

const (
	soukKind kind = "souk"
	sdkKind  kind = "official"
)

type world struct {
	*testing.T
	*xmtptest.Node
}

func newWorld(t *testing.T) world {
	t.Parallel()
	return world{t, xmtptest.Start(t, nil)}
}

// eitherWay runs a test twice, so that each implementation plays each part.
func eitherWay(t *testing.T, test func(w world, one, other kind)) {
	t.Parallel()
	t.Run("souk first", func(t *testing.T) { test(newWorld(t), soukKind, sdkKind) })
	t.Run("official first", func(t *testing.T) { test(newWorld(t), sdkKind, soukKind) })
}

func (w world) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// join starts the first installation of a new wallet.
func (w world) join(k kind) party {
	w.Helper()
	key, err := crypto.GenerateKey()
	w.check(err)
	return w.install(k, key)
}

func (w world) install(k kind, key *ecdsa.PrivateKey) party {
	w.Helper()
	if k == soukKind {
		return startSouk(w, key)
	}
	return startSDK(w, key)
}

func dmOf(a, b party) string {
	return fmt.Sprintf("dm:%s:%s", min(a.inbox(), b.inbox()), max(a.inbox(), b.inbox()))
}

func (w world) do(p party, conversation string, acts ...act) {
	w.Helper()
	for _, a := range acts {
		if err := p.try(conversation, a); err != nil {
			w.Fatalf("%v: %v: %v", p, a, err)
		}
	}
}

// overtake makes an act, and runs rival once its first write has reached the node and before that takes effect.
func (w world) overtake(p party, conversation string, a act, rival func()) {
	w.Helper()
	arrived, release, done := make(chan struct{}), make(chan struct{}), make(chan error, 1)
	w.BeforeNext(xmtptest.SendGroupMessages, func() {
		close(arrived)
		<-release
	})
	go func() { done <- p.try(conversation, a) }()
	func() {
		defer close(release)
		select {
		case <-arrived:
			rival()
		case err := <-done:
			w.Fatalf("%v: %v wrote nothing: %v", p, a, err)
		}
	}()
	if err := <-done; err != nil {
		w.Fatalf("%v: %v, once overtaken: %v", p, a, err)
	}
}

// agree syncs the parties, and returns the view that they must share.
func (w world) agree(conversation string, parties ...party) view {
	w.Helper()
	var first view
	for i, p := range parties {
		p.sync()
		v := p.view(conversation)
		if i == 0 {
			first = v
		}
		if v.Epoch == 0 || v.Epoch != first.Epoch || v.Name != first.Name || !maps.Equal(v.Members, first.Members) {
			w.Fatalf("%v has %+v\n%v has %+v", p, v, parties[0], first)
		}
	}
	return first
}

// unforked has each party speak. Equal epochs could hide a fork, but only equal keys let all hear all.
func (w world) unforked(conversation string, parties ...party) {
	w.Helper()
	var want []string
	for _, p := range parties {
		p.sync()
		want = append(want, fmt.Sprint("roll call: ", p))
		w.do(p, conversation, act{say, want[len(want)-1]})
	}
	w.agree(conversation, parties...)
	tail := func(p party) []line {
		history := p.history(conversation)
		return history[max(0, len(history)-len(want)):]
	}
	for _, p := range parties {
		equal(w.T, fmt.Sprint("last messages of ", p), textsOf(tail(p)), want)
		equal(w.T, fmt.Sprint("ids and senders of ", p), tail(p), tail(parties[0]))
		equal(w.T, "sender", tail(p)[0].Sender, parties[0].inbox())
	}
}

// hears syncs, and checks a party's whole history.
func (w world) hears(p party, conversation string, want ...string) {
	w.Helper()
	p.sync()
	equal(w.T, fmt.Sprint("history of ", p), textsOf(p.history(conversation)), want)
}

func (w world) hasHeard(p party, conversation, text string) bool {
	p.sync()
	return slices.Contains(textsOf(p.history(conversation)), text)
}

func (w world) eventually(what string, done func() bool) {
	w.Helper()
	for began := time.Now(); !done(); time.Sleep(100 * time.Millisecond) {
		if time.Since(began) > patience {
			w.Fatalf("never happened: %s", what)
		}
	}
}

func textsOf(lines []line) (texts []string) {
	for _, l := range lines {
		texts = append(texts, l.Text)
	}
	return texts
}
