package demo

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/devnet"
	"github.com/souk/souk/settlement/money"
)

// Report is all that the demo saw.
type Report struct {
	Scenes   []Scene   `json:"scenes"`
	Balances []Balance `json:"balances"`
	Checks   []Check   `json:"checks"`
	// Faults counts those that fired, by kind.
	Faults map[string]int `json:"faults,omitempty"`
}

// Options say how to run the demo.
type Options struct {
	// Chaos, if set, seeds a stream of faults.
	Chaos *uint64
	// V1 plays the scenes of AZZLE's first generation in place of the others.
	V1     bool
	Logger *slog.Logger
	// Show is called as each scene ends.
	Show func(Scene)
	Live *Live
}

// Scene is one story, with the checks of its outcome.
type Scene struct {
	Title  string  `json:"title"`
	Events []Event `json:"events"`
	Checks []Check `json:"checks"`
}

// Event is one line of the timeline.
type Event struct {
	// Seconds counts chain time from the start of the demo.
	Seconds int64  `json:"seconds"`
	Text    string `json:"text"`
}

// Check is something that must be true.
type Check struct {
	Claim string `json:"claim"`
	OK    bool   `json:"ok"`
}

// Err lists the checks that failed.
func (r *Report) Err() error {
	var errs []error
	for _, scene := range append(r.Scenes, Scene{Checks: r.Checks}) {
		for _, c := range scene.Checks {
			if !c.OK {
				errs = append(errs, fmt.Errorf("it is not true that %s", c.Claim))
			}
		}
	}
	return errors.Join(errs...)
}

// cast is everyone with a wallet. The slacker and the deadbeat misbehave on cue,
// and the buyer has a budget of three cents.
var (
	players = []string{"arena", "rival", "buyer"}
	cast    = append([]string{"poster", "worker", "verifier", "slacker", "deadbeat", "broker"}, players...)
)

// chaosPoll keeps the market's bots from spinning while others sit out their faults.
const chaosPoll = 160 * time.Millisecond

// stage is a running demo.
type stage struct {
	net    *devnet.Network
	agents map[string]*souk.Agent
	books  *books
	v1     bool
	live   bool
	began  time.Time
	scene  Scene
	seeds  *rand.Rand // of each scene's chaos, or nil
	prizes map[string]money.USD

	bots sync.WaitGroup
}

// Run plays every scene. An error means that the demo
// could not go on; a wrong outcome is in [Report.Err].
func Run(ctx context.Context, opts Options) (*Report, error) {
	net, err := devnet.Start(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer net.Close()
	s := &stage{net: net, v1: opts.V1, live: opts.Live != nil, agents: map[string]*souk.Agent{}, prizes: map[string]money.USD{}}
	if opts.Chaos != nil {
		s.seeds = rand.New(rand.NewPCG(*opts.Chaos, 0))
	}
	for _, name := range cast {
		if s.agents[name], err = s.open(ctx, name, opts.Logger); err != nil {
			return nil, err
		}
		defer s.agents[name].Close()
	}
	ctx, stop := context.WithCancel(ctx)
	defer s.bots.Wait()
	defer stop()
	if opts.Live != nil {
		return s.playLive(ctx, opts)
	}
	return s.play(ctx, opts.Show)
}

func (s *stage) open(ctx context.Context, name string, log *slog.Logger) (*souk.Agent, error) {
	if err := s.net.AddAgent(name); err != nil {
		return nil, err
	}
	config := s.net.Config(name)
	if s.seeds != nil {
		config.EVM.RPC = append(config.EVM.RPC, s.net.Info().URLs.EVMBackup)
		config.EVM.Confirmations = devnet.ChaosConfirmations
		if !slices.Contains(players, name) {
			config.PollInterval = chaosPoll
		}
	}
	if s.v1 {
		config.Azzle.Market, config.Azzle.Arbitrators = "v1", []string{s.net.Info().Agents["verifier"].EVM.Hex()}
	}
	if name == "broker" && s.live {
		config.Budget = watchedBudget
	}
	if name == "buyer" {
		config.Budget = souk.Budget{Spend: souk.Caps{PerWindow: "0.03"}}
	}
	return souk.Open(ctx, config, &souk.Options{Logger: log.With("agent", name)})
}

// An act is a scene before it is played.
type act struct {
	title string
	play  func(context.Context) error
}

func (s *stage) script() []act {
	return []act{
		{"A task is posted, done, checked and paid", s.honestDeal},
		{"A worker delivers wrong figures", s.wrongWork},
		{"A poster never pays", s.unpaidWork},
		{"A broker buys from all three platforms", s.brokeredTask},
		{"Two bots meet in the arena", s.arenaMatch},
		{"The budget says no", s.refusedPayment},
		{"The freeze stops a purchase", s.frozenPurchase},
	}
}

func (s *stage) play(ctx context.Context, show func(Scene)) (report *Report, err error) {
	s.began = s.net.Now()
	if s.books, err = openBooks(ctx, s.net); err != nil {
		return nil, err
	}
	script := s.script()
	if s.v1 {
		if script, err = s.scriptV1(), s.books.turnToV1(); err != nil {
			return nil, err
		}
	}
	before, err := s.books.read(ctx)
	if err != nil {
		return nil, err
	}
	report = &Report{}
	for _, scene := range script {
		s.scene = Scene{Title: scene.title}
		if err := scene.play(ctx); err != nil {
			return nil, fmt.Errorf("%s: %w", scene.title, err)
		}
		report.Scenes = append(report.Scenes, s.scene)
		show(s.scene)
	}
	after, err := s.books.read(ctx)
	if err != nil {
		return nil, err
	}
	s.scene = Scene{}
	err = s.audit(ctx, before, after)
	report.Balances, report.Checks, report.Faults = changes(before, after), s.scene.Checks, s.net.Fired()
	if s.v1 {
		report.Balances = slices.DeleteFunc(report.Balances, hasNoPartInV1)
	}
	return report, err
}

func (s *stage) tell(at time.Time, format string, args ...any) {
	s.scene.Events = append(s.scene.Events, Event{Seconds: int64(at.Sub(s.began) / time.Second), Text: fmt.Sprintf(format, args...)})
}

func (s *stage) check(ok bool, format string, args ...any) {
	s.scene.Checks = append(s.scene.Checks, Check{Claim: fmt.Sprintf(format, args...), OK: ok})
}
