package xmtp_test

import (
	"bufio"
	"context"
	"encoding/json"
	"log/slog"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	soukagent "github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/devnet"
	"github.com/souk/souk/settlement/money"
)

// In these tests the other party is azzle/peer.ts, which the run script compiles.
// The scope is private, so it travels only over XMTP.

const azzleScope = "grüner <&> \u2028 😀"

// An azzleDeal is one of our roles and the peer, on a devnet that runs in real time.
type azzleDeal struct {
	*soukagent.Agent
	t   *testing.T
	ctx context.Context
	net *devnet.Network
}

func (d *azzleDeal) check(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func newAzzleDeal(t *testing.T, role string) *azzleDeal {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	d := &azzleDeal{t: t, ctx: ctx}
	var err error
	d.net, err = devnet.Start(t.Context(), &devnet.Options{RealTime: true})
	d.check(err)
	t.Cleanup(func() { d.check(d.net.Close()) })
	d.Agent, err = soukagent.Open(ctx, d.net.Config(role), &soukagent.Options{Logger: slog.New(slog.NewTextHandler(t.Output(), nil))})
	d.check(err)
	t.Cleanup(func() { d.check(d.Close()) })
	_, err = d.XMTP(ctx)
	d.check(err)
	return d
}

func (d *azzleDeal) azl(value money.USD) money.Amount {
	amount, err := d.Azzle.AZLFor(d.ctx, value)
	d.check(err)
	return amount
}

func (d *azzleDeal) options() *roles.Options {
	return &roles.Options{Limit: 1, PollInterval: d.Config.PollInterval, Logger: d.Logger}
}

// play runs the peer and our bot to their ends, and checks that one task was paid in full, at price.
func (d *azzleDeal) play(peerRole string, postFirst bool, price money.Amount, bot interface{ Run(context.Context) error }) {
	t, urls := d.t, d.net.Info().URLs
	config, err := json.Marshal(map[string]any{
		"role": peerRole, "peer": d.Azzle.Address().Hex(), "keyFile": d.net.Config(peerRole).EVM.KeyFile, "db": filepath.Join(t.TempDir(), "peer.db3"),
		"xmtp": urls.XMTP, "rpc": urls.EVM, "manifest": d.net.ManifestFile("micro"), "scope": azzleScope, "price": price.Units().String(),
		"postFirst": postFirst,
	})
	d.check(err)
	ctx, stop := context.WithCancel(d.ctx)
	defer stop()
	peer := exec.CommandContext(ctx, "./node", "dist/peer.js", string(config))
	peer.Stderr = t.Output()
	stdout, err := peer.StdoutPipe()
	d.check(err)
	d.check(peer.Start())
	for lines := bufio.NewScanner(stdout); lines.Scan() && lines.Text() != "ready"; {
		t.Log(lines.Text())
	}
	ours := make(chan error, 1)
	go func() { ours <- bot.Run(ctx) }()
	if err := peer.Wait(); err != nil {
		t.Errorf("the peer: %v", err)
		stop()
	}
	d.check(<-ours)

	posted := 0
	for task, err := range d.Azzle.Tasks(ctx, nil) {
		d.check(err)
		if posted++; task.State != azzle.Completed || !task.Released.Equal(price) || task.Scope != "" {
			t.Errorf("the task is %s with the scope %q, and %s of %s is paid", task.State, task.Scope, task.Released, price)
		}
	}
	equal(t, "tasks", posted, 1)
}

func TestAzzlePeerMatchesTheVectors(t *testing.T) {
	t.Parallel()
	if out, err := exec.CommandContext(t.Context(), "./node", "dist/vectors.js", "../../testdata/vectors/azzle").CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestAzzlePeerHiresOurWorker(t *testing.T) {
	t.Run("proposes, then posts", func(t *testing.T) { peerHiresOurWorker(t, false) })
	t.Run("posts, then proposes", func(t *testing.T) { peerHiresOurWorker(t, true) })
}

func peerHiresOurWorker(t *testing.T, postFirst bool) {
	d := newAzzleDeal(t, "worker")
	worker, err := roles.NewWorker(d.Azzle, d.Messages, roles.WorkerFuncs{
		Accept: func(context.Context, *azzle.Task) (bool, error) { return true, nil },
		Work: func(_ context.Context, task *azzle.Task) ([]byte, error) {
			return []byte(strings.ToUpper(task.Scope)), nil
		},
	}, d.options())
	d.check(err)
	d.play("poster", postFirst, d.azl(5*money.Dollar), worker)
}

func TestAzzlePeerBargainsWithOurPoster(t *testing.T) {
	d := newAzzleDeal(t, "poster")
	job := &roles.Job{
		Scope: azzleScope, Reward: d.azl(8 * money.Dollar), Duration: 48 * time.Hour,
		Hire: &roles.Hire{Worker: d.net.Info().Agents["worker"].EVM, Opening: d.azl(3 * money.Dollar)},
	}
	poster, err := roles.NewPoster(d.Azzle, d.Messages, roles.PosterFuncs{
		Next: func(context.Context, int) (*roles.Job, error) { return job, nil },
		Check: func(_ context.Context, _ *azzle.Task, work *roles.Delivery) (roles.Verdict, error) {
			return roles.Verdict{Accept: string(work.Output) == strings.ToUpper(azzleScope)}, nil
		},
	}, d.options())
	d.check(err)
	d.play("worker", false, d.azl(5*money.Dollar), poster)
}
