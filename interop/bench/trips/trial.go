package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/souk/souk"
	"github.com/souk/souk/devnet"
	"github.com/souk/souk/interop/bench/schema"
	"github.com/souk/souk/store/postgres"
)

// A setup is what the command line says of a trial.
type setup struct {
	program, store string
	steps          *regexp.Regexp
	trace          io.Writer
}

// A trial is a group on one devnet and one store.
type trial struct {
	setup
	group
	// latencies are those that are still to come, the present one first.
	latencies []time.Duration
	repeat    func()

	net  *devnet.Network
	link *link
	// settings lead an agent through the link, and give it the default pause between polls.
	settings map[string]string
	stores   map[string]string // URLs, by agent
	agents   []*souk.Agent
	results  []result
}

type result struct {
	name string
	took time.Duration
	count
}

// next runs the group at one latency, and cleans up after the last.
func (t *trial) next(ctx context.Context) {
	began := time.Now()
	if t.net == nil {
		t.start(ctx)
	}
	t.repeat()
	fmt.Fprintf(os.Stderr, "%s on %s at %v took %.1f s\n", t.name, t.store, t.latencies[0], time.Since(began).Seconds())
	if t.latencies = t.latencies[1:]; len(t.latencies) > 0 {
		return
	}
	for _, agent := range t.agents {
		check(agent.Close())
	}
	t.link.Close()
	check(t.net.Close())
	t.net, t.agents, t.repeat = nil, nil, nil // a devnet is large
}

func (t *trial) start(ctx context.Context) {
	t.net, t.link, t.stores = must(devnet.Start(ctx, nil)), &link{trace: t.trace}, map[string]string{}
	t.net.OpenAgoragentic()
	urls := t.net.Info().URLs
	t.settings = map[string]string{
		"poll_interval": "2s", "evm.rpc": t.far(urls.EVM), "azzle.subgraph_url": t.far(urls.Subgraph), "solana.rpc": t.far(urls.Solana),
		"relayzero.url": t.far(urls.RelayZero), "agoragentic.url": t.far(urls.Agoragentic), "xmtp.endpoint": t.far(urls.XMTP),
		"artifacts.url": t.far(urls.Control + "/artifacts"),
	}
	if t.repeat = func() { t.run(ctx, t) }; t.prepare != nil {
		t.repeat = t.prepare(ctx, t)
	}
}

// far leads to a platform, through the link unless that is the database's.
func (t *trial) far(url string) string {
	if t.store == onPostgres {
		return url
	}
	return t.link.to(url)
}

// step times do at the present latency. There is none between steps.
func (t *trial) step(name string, do func()) {
	if !t.steps.MatchString(name) {
		do()
		return
	}
	fmt.Fprintln(t.trace, name)
	t.link.restart(t.latencies[0])
	began := time.Now()
	do()
	t.results = append(t.results, result{name, time.Since(began), t.link.restart(0)})
	fmt.Fprintln(t.trace, "(between steps)")
}

// twice shows what the first call costs, and what it costs once connections and caches are warm.
func (t *trial) twice(name string, do func()) {
	t.step(name+", first", do)
	t.step(name+", again", do)
}

// settingsOf creates the agent's store on PostgreSQL if need be, so the first call belongs outside a step.
func (t *trial) settingsOf(ctx context.Context, agent string) map[string]string {
	settings := maps.Clone(t.settings)
	if t.store == onPostgres {
		if t.stores[agent] == "" {
			url := must(schema.New(ctx))
			check(must(postgres.Open(ctx, url)).Close())
			t.stores[agent] = t.link.to(url)
		}
		settings["store"] = t.stores[agent]
	}
	return settings
}

func (t *trial) config(ctx context.Context, agent string) souk.Config {
	config := t.net.Config(agent)
	for setting, value := range t.settingsOf(ctx, agent) {
		check(config.Set(setting, value))
	}
	return config
}

func (t *trial) open(ctx context.Context, agent string) *souk.Agent {
	return t.openWith(ctx, t.config(ctx, agent))
}

// bystander opens an agent that only makes input, with nothing in its way.
func (t *trial) bystander(ctx context.Context, agent string) *souk.Agent {
	return t.openWith(ctx, t.net.Config(agent))
}

func (t *trial) openWith(ctx context.Context, config souk.Config) *souk.Agent {
	agent := must(souk.Open(ctx, config, nil))
	t.agents = append(t.agents, agent)
	return agent
}

// flags do for a command what config does for an agent.
func (t *trial) flags(ctx context.Context, agent string) []string {
	flags := []string{"--config", filepath.Join(t.net.Dir(), agent+".toml")}
	for setting, value := range t.settingsOf(ctx, agent) {
		flags = append(flags, "--set", setting+"="+value)
	}
	return flags
}

func together(ctx context.Context, bots ...func(context.Context) error) {
	all, ctx := errgroup.WithContext(ctx)
	for _, bot := range bots {
		all.Go(func() error { return bot(ctx) })
	}
	check(all.Wait())
}
