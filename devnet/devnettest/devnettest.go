package devnettest

import (
	"context"
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/devnet"
)

// Network is a devnet whose methods fail the test instead of returning errors.
type Network struct {
	*devnet.Network
	t    testing.TB
	xmtp bool
}

// Start starts a network that lasts as long as the test. Its agents' messages travel in memory.
func Start(t testing.TB) *Network {
	t.Helper()
	return StartWith(t, nil)
}

// StartWith is [Start] with options, such as V1Invitations.
func StartWith(t testing.TB, opts *devnet.Options) *Network {
	t.Helper()
	network, err := devnet.Start(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	closeAtEnd(t, network.Close)
	return &Network{Network: network, t: t}
}

// StartWithXMTP is [Start] with the agents' messages on the network's XMTP node.
func StartWithXMTP(t testing.TB) *Network {
	t.Helper()
	n := Start(t)
	n.xmtp = true
	return n
}

func closeAtEnd(t testing.TB, closeIt func() error) {
	t.Cleanup(func() {
		if err := closeIt(); err != nil {
			t.Error(err)
		}
	})
}

// Agent opens a funded agent, which logs to the test's output and is closed when the test ends.
// Each edit may change its config first:
//
//	net.Agent(t, "alice", func(c *souk.Config) { c.Budget.Spend.Total = "5" })
//
// The name must do as a RelayZero handle. Only "verifier" is on the markets' panels.
// A name that was used before has the same keys and store, as after a restart.
func (n *Network) Agent(t testing.TB, name string, edits ...func(*souk.Config)) *souk.Agent {
	t.Helper()
	if err := n.AddAgent(name); err != nil {
		t.Fatal(err)
	}
	config := n.Config(name)
	for _, edit := range edits {
		edit(&config)
	}
	opts := &souk.Options{Logger: slog.New(slog.NewTextHandler(t.Output(), nil)).With("agent", name)}
	if !n.xmtp {
		opts.Messages = n.Bus().Endpoint(n.Info().Agents[name].EVM)
	}
	agent, err := souk.Open(t.Context(), config, opts)
	if err != nil {
		t.Fatal(err)
	}
	closeAtEnd(t, agent.Close)
	return agent
}

// Bot is a bot that [Network.Run] can run, such as a poster, worker or verifier of azzle/roles.
type Bot interface {
	devnet.Bot
	Run(ctx context.Context) error
}

// Run runs bot in the background, attached to the network's clock, until it returns or the
// test ends. If it fails, so does the test. The function returned stops it sooner, and waits for it.
func (n *Network) Run(t testing.TB, bot Bot) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	detach := n.Attach(bot)
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer detach()
		if err := bot.Run(ctx); err != nil && (ctx.Err() == nil || !errors.Is(err, context.Canceled)) {
			t.Errorf("devnettest: %T stopped: %v", bot, err)
		}
	}()
	stop = func() {
		detach()
		cancel()
		<-done
	}
	t.Cleanup(stop)
	return stop
}

// Settle is [devnet.Network.Settle]. Call it from the test that started the network.
func (n *Network) Settle() {
	n.t.Helper()
	n.Advance(0)
}

// Advance is [devnet.Network.Advance]. Call it from the test that started the network.
func (n *Network) Advance(d time.Duration) {
	n.t.Helper()
	if err := n.Network.Advance(n.t.Context(), d); err != nil {
		n.t.Fatal(err)
	}
}
