package program

import (
	"context"
	"log/slog"
	"strconv"
	"strings"
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"

	"github.com/souk/souk"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

func newRegistry(agent *souk.Agent, events *eventCounter) *prometheus.Registry {
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		events.counts, agentCollector{agent},
	)
	return registry
}

// agentCollector reads the store and the chain at each scrape, so that it shows a fleet's shared figures.
type agentCollector struct{ agent *souk.Agent }

// Describe describes nothing, since the metrics depend on the config.
func (agentCollector) Describe(chan<- *prometheus.Desc) {}

func (c agentCollector) Collect(metrics chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()
	s := scrape(metrics)
	for _, part := range []struct {
		name string
		read func(context.Context, *souk.Agent) error
	}{{"budget", s.budget}, {"owner", s.owner}, {"wallet", s.wallet}} {
		s.gauge("souk_scrape_ok", "Whether this part's figures could be read.", oneIf(part.read(ctx, c.agent) == nil), prometheus.Labels{"part": part.name})
	}
}

type scrape chan<- prometheus.Metric

func (s scrape) gauge(name, help string, value float64, labels prometheus.Labels) {
	s <- prometheus.MustNewConstMetric(prometheus.NewDesc(name, help, nil, labels), prometheus.GaugeValue, value)
}

func (s scrape) budget(ctx context.Context, agent *souk.Agent) error {
	totals, err := agent.Gate.Totals(ctx)
	if err != nil {
		return err
	}
	policy := agent.Gate.Policy()
	class(s, pay.Spend, "usd", policy.Spend, totals.Spend)
	class(s, pay.Deposit, "usd", policy.Deposit, totals.Deposit)
	class(s, pay.Gas, "eth", policy.Gas, totals.Gas)
	return nil
}

// approximate is the one place where money becomes a float, which is all that Prometheus has.
func approximate[T pay.Quantity](n T) float64 {
	value, _ := strconv.ParseFloat(n.Decimal(), 64) // a decimal always parses
	return value
}

func class[T pay.Quantity](s scrape, name pay.Class, unit string, caps pay.Caps[T], usage pay.Usage[T]) {
	s.gauge("souk_budget_reserved", "What open operations and tasks may still cost.", approximate(usage.Reserved),
		prometheus.Labels{"class": string(name), "unit": unit})
	for period, n := range map[string]struct{ spent, limit T }{"window": {usage.InWindow, caps.PerWindow}, "total": {usage.Total, caps.Total}} {
		labels := prometheus.Labels{"class": string(name), "unit": unit, "period": period}
		s.gauge("souk_budget_spent", "What has been spent.", approximate(n.spent), labels)
		if limit := approximate(n.limit); limit > 0 {
			s.gauge("souk_budget_cap", "What may be spent.", limit, labels)
		}
	}
}

func (s scrape) owner(ctx context.Context, agent *souk.Agent) error {
	reason, err := agent.Gate.Paused(ctx)
	if err != nil {
		return err
	}
	s.gauge("souk_paused", "Whether new spending is paused.", oneIf(reason != ""), nil)
	approvals, err := agent.Gate.Approvals(ctx)
	if err != nil {
		return err
	}
	var waiting, unknown float64
	for _, a := range approvals {
		waiting += oneIf(a.Answer == "")
	}
	s.gauge("souk_approvals_waiting", "Requests that the owner has not answered.", waiting, nil)
	for _, err := range agent.Gate.Operations(ctx, pay.Query{State: pay.Unknown}) {
		if err != nil {
			return err
		}
		unknown++
	}
	s.gauge("souk_outcomes_unknown", "Operations that may or may not have been paid.", unknown, nil)
	open, err := agent.Gate.Commitments(ctx)
	if err == nil {
		s.gauge("souk_commitments_open", "Tasks and jobs that hold part of the budget.", float64(len(open)), nil)
	}
	return err
}

func (s scrape) wallet(ctx context.Context, agent *souk.Agent) error {
	if agent.Azzle == nil {
		return nil
	}
	account, err := agent.Azzle.Account(ctx, agent.Azzle.Address())
	if err != nil {
		return err
	}
	for _, held := range []money.Amount{account.ETH, account.USDC, account.AZL} {
		s.gauge("souk_wallet_balance", "What the wallet on Base holds.", approximate(held), prometheus.Labels{"asset": held.Asset().Symbol})
	}
	s.gauge("souk_chain_time_seconds", "The time of the node's latest block.", float64(account.Block.Time.Unix()), nil)
	return nil
}

func oneIf(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// maxEvents bounds the series that a bot which formats its messages can make.
const maxEvents = 200

// eventCounter counts log records by their message, such as "claim" or "task ended".
type eventCounter struct {
	counts *prometheus.CounterVec

	mu   sync.Mutex
	seen map[string]bool
}

func newEventCounter() *eventCounter {
	opts := prometheus.CounterOpts{Name: "souk_events_total", Help: "What this process has logged, by message."}
	return &eventCounter{counts: prometheus.NewCounterVec(opts, []string{"level", "event"}), seen: map[string]bool{}}
}

func (*eventCounter) Enabled(_ context.Context, level slog.Level) bool {
	return level >= slog.LevelInfo
}
func (c *eventCounter) WithAttrs([]slog.Attr) slog.Handler { return c }
func (c *eventCounter) WithGroup(string) slog.Handler      { return c }

func (c *eventCounter) Handle(_ context.Context, r slog.Record) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	event := "other"
	if c.seen[r.Message] || len(c.seen) < maxEvents {
		c.seen[r.Message], event = true, strings.ToValidUTF8(r.Message, "?")
	}
	c.counts.WithLabelValues(strings.ToLower(r.Level.String()), event).Inc()
	return nil
}
