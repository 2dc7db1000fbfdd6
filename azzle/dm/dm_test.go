package dm_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/souk/souk/azzle/dm"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/internal/catchup"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/store"
	"github.com/souk/souk/store/sqlite"
	"github.com/souk/souk/xmtp"
	"github.com/souk/souk/xmtp/xmtptest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A party joins XMTP when its transport is first used.
type party struct {
	*dm.Transport
	*wallet.EVMKey
	t      *testing.T
	db     *store.Store
	client func() *xmtp.Client
}

func newParty(t *testing.T, node *xmtptest.Node) *party {
	p := &party{EVMKey: wallet.GenerateEVMKey(), t: t, db: must(sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "agent.db")))}
	p.client = sync.OnceValue(func() *xmtp.Client {
		return must(xmtp.Open(context.Background(), xmtp.Config{
			Store: p.db, Signer: p.EVMKey, SealingKey: xmtp.GenerateSealingKey(), Endpoint: node.URL(), Logger: slog.New(slog.DiscardHandler),
		}))
	})
	p.start()
	t.Cleanup(func() {
		p.Close()
		must(0, errors.Join(p.client().Close(), p.db.Close()))
	})
	return p
}

func (p *party) start() {
	p.Transport = dm.New(p.db, func(context.Context) (*xmtp.Client, error) { return p.client(), nil }, nil)
}

func (p *party) say(to *party, texts ...string) {
	for _, text := range texts {
		must(0, p.Send(p.t.Context(), to.Address(), []byte(text)))
	}
}

func (p *party) read(ctx context.Context) (texts []string) {
	must(0, p.Receive(ctx, func(_ negotiation.Sender, text []byte) error {
		texts = append(texts, string(text))
		return nil
	}))
	return texts
}

// await polls as a bot does.
func (p *party) await(want ...string) {
	p.t.Helper()
	var got []string
	for deadline := time.Now().Add(2 * time.Minute); len(got) < len(want) && time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		got = append(got, p.read(p.t.Context())...)
	}
	if !slices.Equal(got, want) {
		p.t.Errorf("received %q, want %q", got, want)
	}
}

func TestOnlyTextsInDMsArriveAndTheirSenderIsProven(t *testing.T) {
	t.Parallel()
	ctx, node := catchup.Demand(t.Context()), xmtptest.Start(t, nil)
	alice, bob, pest := newParty(t, node), newParty(t, node), newParty(t, node)
	must(0, must(bob.client().DMWithInbox(ctx, pest.client().Inbox())).SetConsent(ctx, xmtp.ConsentDenied))
	pest.say(bob, "denied")
	must(must(alice.client().NewGroup(ctx, []xmtp.InboxID{bob.client().Inbox()}, nil)).Send(ctx, xmtp.Text("in a group")))
	must(must(alice.client().DM(ctx, bob.Address())).Send(ctx, xmtp.Content{Type: xmtp.ContentType{Authority: "test", Name: "bytes"}, Data: []byte("no text")}))
	alice.say(bob, "hello")

	var got []string
	must(0, bob.Receive(ctx, func(from negotiation.Sender, text []byte) error {
		got = append(got, fmt.Sprint(from.Addresses, from.Installation, string(text)))
		return bob.Send(ctx, from.Addresses[0], []byte("welcome"))
	}))
	want := fmt.Sprintf("[%s] 0x%shello", alice.Address(), alice.client().Installation())
	if !slices.Equal(got, []string{want}) || !strings.Contains(want, must(alice.Installation(ctx)).String()) {
		t.Errorf("received %q, want %q", got, want)
	}
	alice.await("welcome")
}

func TestAMessageWaitsUntilItIsHandledAndHoldsUpNoOtherWallet(t *testing.T) {
	t.Parallel()
	ctx, node := catchup.Demand(t.Context()), xmtptest.Start(t, nil)
	alice, bob, carol := newParty(t, node), newParty(t, node), newParty(t, node)
	must(bob.Installation(ctx))
	alice.say(bob, "hard", "next")
	carol.say(bob, "easy")
	busy := errors.New("busy")
	err := bob.Receive(ctx, func(_ negotiation.Sender, text []byte) error { return map[string]error{"hard": busy}[string(text)] })
	if got := bob.read(ctx); !errors.Is(err, busy) || !slices.Equal(got, []string{"hard", "next"}) {
		t.Errorf("after %v, %q were waiting", err, got)
	}
}

func TestPollsMakeNoRequest(t *testing.T) {
	t.Parallel()
	node := xmtptest.Start(t, nil)
	alice, bob := newParty(t, node), newParty(t, node)
	bob.read(t.Context())
	alice.say(bob, "streamed")
	bob.await("streamed")
	requests := func() int {
		return node.Calls(xmtptest.QueryWelcomeMessages) + node.Calls(xmtptest.GetNewestGroupMessage)
	}
	before := requests()
	for range 200 {
		bob.read(t.Context())
	}
	// A slow machine may see the stream ask whether it has missed something.
	if made := requests() - before; made > 10 {
		t.Errorf("200 polls made %d requests", made)
	}
}

func TestMessagesWaitForAnInboxAcrossARestart(t *testing.T) {
	t.Parallel()
	ctx, node := t.Context(), xmtptest.Start(t, nil)
	alice, bob := newParty(t, node), newParty(t, node)
	alice.say(bob, "one", "two", "one")
	alice.Close()
	if err := alice.Send(ctx, bob.Address(), nil); !errors.Is(err, xmtp.ErrClosed) {
		t.Errorf("after Close: %v", err)
	}
	alice.start()
	if must(alice.Reachable(ctx, bob.Address())) {
		t.Error("a wallet without an inbox is reachable")
	}
	bob.await("one", "two")
	alice.say(bob, "three")
	if bob.await("three"); !must(alice.Reachable(ctx, bob.Address())) {
		t.Error("a wallet with an inbox is not reachable")
	}
}

func TestLimits(t *testing.T) {
	t.Parallel()
	node := xmtptest.Start(t, nil)
	alice, bob := newParty(t, node), newParty(t, node)
	for _, text := range []string{"\xff", strings.Repeat("a", xmtp.MaxContentSize)} {
		if alice.Send(t.Context(), bob.Address(), []byte(text)) == nil {
			t.Errorf("%.4q was taken, and could never be sent", text)
		}
	}
	var texts []string
	for i := range 64 {
		texts = append(texts, fmt.Sprint(i))
	}
	alice.say(bob, texts...)
	if err := alice.Send(t.Context(), bob.Address(), []byte("one too many")); !errors.Is(err, xmtp.ErrNoInbox) {
		t.Errorf("past the limit: %v", err)
	}
	must(bob.Installation(t.Context()))
	largest := strings.Repeat("a", xmtp.MaxContentSize-100)
	alice.say(bob, largest)
	if got := bob.read(catchup.Demand(t.Context())); !slices.Equal(got, append(texts, largest)) {
		t.Errorf("received %.8q", got)
	}
}
