package souk_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle/dm"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/internal/catchup"
	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/store"
	"github.com/souk/souk/xmtp/xmtptest"
)

func TestAStoreURLIsKeptAsWrittenAndNeverShown(t *testing.T) {
	const url = "postgres://souk:hunter2@127.0.0.1:1/souk?sslmode=disable"
	path := filepath.Join(t.TempDir(), "agent.toml")
	must(0, os.WriteFile(path, []byte("network = 'devnet'\nstore = ' "+url+"'"), 0o600))
	cfg := must(souk.LoadConfig(path))
	if cfg.Store != url {
		t.Errorf("the store is %q", cfg.Store)
	}
	for _, text := range []string{
		"postgres://souk:hunter2%zz@127.0.0.1:1/souk", "postgres://souk:hunter2/@127.0.0.1:1/souk", "mysql://souk:hunter2@127.0.0.1:1/souk",
		"postgres:/souk:hunter2@127.0.0.1:1/souk", "host=127.0.0.1 port=1 password=hunter2",
	} {
		cfg.Store = text
		_, err := souk.OpenGate(t.Context(), cfg, nil)
		wantConfigError(t, err, "store", "postgres://user:password@")
		if shown := fmt.Sprintf("%v %+v %#v %s", err, cfg, &cfg, must(json.Marshal(cfg))); strings.Contains(shown, "hunter2") {
			t.Errorf("shown as %s", shown)
		}
	}
}

// inboxOf collects what any number of processes receive.
type inboxOf struct {
	sync.Mutex
	texts []string
}

func (in *inboxOf) read(t *testing.T, agents ...*souk.Agent) {
	var reading sync.WaitGroup
	for _, agent := range agents {
		reading.Go(func() {
			err := agent.Messages.Receive(catchup.Demand(t.Context()), func(_ negotiation.Sender, text []byte) error {
				in.Lock()
				defer in.Unlock()
				in.texts = append(in.texts, string(text))
				return nil
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	reading.Wait()
}

func TestFleetHasOneInstallationHoweverOftenItIsReplaced(t *testing.T) {
	t.Parallel()
	ctx, node := t.Context(), xmtptest.Start(t, nil)
	cfg, opts := xmtpOnly(t, node)
	cfg.Store = storetest.Server(t).Source
	peerConfig, peerOpts := xmtpOnly(t, node)
	peer := open(t, peerConfig, peerOpts)
	join := func() *souk.Agent {
		agent := open(t, cfg, opts)
		must(0, agent.JoinXMTP(ctx))
		return agent
	}
	must(0, peer.JoinXMTP(ctx))
	fleet := []*souk.Agent{join(), join(), join()}
	updates := node.Calls(xmtptest.PublishIdentityUpdate)

	// If both sides began at once, each would make a DM, and XMTP has no order between two.
	must(0, peer.Messages.Send(ctx, opts.EVMSigner.Address(), []byte("hello")))
	new(inboxOf).read(t, fleet...)

	var ours, theirs inboxOf
	var want []string
	for i := range 12 { // more than an inbox may have installations
		want = append(want, fmt.Sprint(i))
		must(0, fleet[0].Messages.Send(ctx, peerOpts.EVMSigner.Address(), []byte(want[i])))
		must(0, peer.Messages.Send(ctx, opts.EVMSigner.Address(), []byte(want[i])))
		must(0, fleet[0].Close())
		fleet = append(fleet[1:], join())
		ours.read(t, fleet...)
	}
	if theirs.read(t, peer); !slices.Equal(ours.texts, want) || !slices.Equal(theirs.texts, want) {
		t.Errorf("the fleet read %q, and its peer %q", ours.texts, theirs.texts)
	}
	if more := node.Calls(xmtptest.PublishIdentityUpdate) - updates; more > 0 {
		t.Errorf("replacing processes took %d inbox updates", more)
	}
	for _, agent := range fleet {
		shared := agent.Messages.(*dm.Shared)
		if !must(shared.Reachable(ctx, peerOpts.EVMSigner.Address())) || must(shared.Reachable(ctx, wallet.GenerateEVMKey().Address())) {
			t.Error("a process is wrong about who has an inbox")
		}
	}

	cfg.XMTP.KeyFile = filepath.Join(t.TempDir(), "xmtp.key")
	wantConfigError(t, open(t, cfg, opts).JoinXMTP(ctx), "xmtp.key_file", "another machine")
	must(0, os.WriteFile(cfg.XMTP.KeyFile, []byte(strings.Repeat("ab", 32)), 0o600))
	wantConfigError(t, open(t, cfg, opts).JoinXMTP(ctx), "xmtp.key_file", "not the one")
}

func TestFleetKeepsAMessageUntilItIsHandled(t *testing.T) {
	t.Parallel()
	ctx, node, db := catchup.Demand(t.Context()), xmtptest.Start(t, nil), storetest.Server(t)
	cfg, opts := xmtpOnly(t, node)
	cfg.Store = db.Source
	first, second := open(t, cfg, opts), open(t, cfg, opts)
	must(0, first.JoinXMTP(ctx))
	for _, texts := range [][]string{{"hard", "next"}, {"easy"}} {
		peerConfig, peerOpts := xmtpOnly(t, node)
		peer := open(t, peerConfig, peerOpts)
		for _, text := range texts {
			must(0, peer.Messages.Send(ctx, opts.EVMSigner.Address(), []byte(text)))
		}
	}
	busy := errors.New("busy")
	err := first.Messages.Receive(ctx, func(_ negotiation.Sender, text []byte) error { return map[string]error{"hard": busy}[string(text)] })
	must(0, first.Close())
	// As if the relay had died before it noted what it had passed on.
	db.Exec(`INSERT INTO xmtp_waiting SELECT owner, number, conversation, fingerprint FROM xmtp_messages ON CONFLICT DO NOTHING`)
	must(0, second.Store.View(ctx, func(tx *store.Tx) error {
		bodies, err := store.All(tx, func(b *[]byte) []any { return []any{b} }, `SELECT body FROM dm_arrivals WHERE handled_at = 0`)
		if all := string(slices.Concat(bodies...)); len(bodies) < 2 || strings.Contains(all, "hard") || strings.Contains(all, "Addresses") {
			t.Errorf("%q wait in the store", bodies)
		}
		return err
	}))
	var in inboxOf
	if in.read(t, second); !errors.Is(err, busy) || !slices.Equal(in.texts, []string{"hard", "next"}) {
		t.Errorf("after %v, %q were waiting", err, in.texts)
	}
}

// The commands and tools read the history through the client, and send work and evidence through Messages.
func TestFleetProcessSharesItsClientWithItsRelay(t *testing.T) {
	t.Parallel()
	ctx, node := t.Context(), xmtptest.Start(t, nil)
	cfg, opts := xmtpOnly(t, node)
	cfg.Store = storetest.Server(t).Source
	peerConfig, peerOpts := xmtpOnly(t, node)
	peer := open(t, peerConfig, peerOpts)
	must(0, peer.JoinXMTP(ctx))
	var theirs inboxOf
	for i, clientFirst := range []bool{true, false} {
		agent := open(t, cfg, opts)
		if clientFirst {
			must(agent.XMTP(ctx))
		}
		must(0, agent.Messages.Send(ctx, peerOpts.EVMSigner.Address(), []byte("evidence")))
		must(0, agent.Messages.(*dm.Shared).Flush(ctx))
		if theirs.read(t, peer); len(theirs.texts) != i+1 {
			t.Errorf("the peer has %q", theirs.texts)
		}
		must(0, must(agent.XMTP(ctx)).Sync(ctx))
		must(0, agent.Close())
	}
}
