// Package bot holds the arena bot's decisions: how to play, and which matches.
// Finding opponents, paying and resuming after a restart are package arena's work.
package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/souk/souk"
	"github.com/souk/souk/program"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/arena"
)

// DefaultStrategy is played if none is named.
const DefaultStrategy = "tit-for-tat"

// strategies is the place to add your own.
var strategies = map[string]arena.Dilemma{
	"tit-for-tat":      arena.TitForTat,
	"grim":             arena.Grim,
	"pavlov":           arena.Pavlov,
	"always-cooperate": arena.AlwaysCooperate,
	"always-defect":    arena.AlwaysDefect,
}

// Strategies lists the names that [Options.Strategy] takes.
func Strategies() []string { return slices.Sorted(maps.Keys(strategies)) }

// Options say what to play. Nil means the default strategy, until stopped.
type Options struct {
	// Matches is how many to play in all, counting earlier runs. Zero sets no limit.
	Matches int
	// Join is the id of a match to play first. If Matches is zero, it is the only one.
	Join     string
	Strategy string
	// OnEntry and OnResult, if set, hear what the bot logs.
	OnEntry  func(*relayzero.Match)
	OnResult func(arena.Result)
}

// Run registers the agent under its configured handle, if need be, and plays.
func Run(ctx context.Context, agent *souk.Agent, opts *Options) error {
	opts = cmp.Or(opts, &Options{})
	strategy := strategies[cmp.Or(opts.Strategy, DefaultStrategy)]
	if err := checkUsage(agent, opts, strategy); err != nil {
		return fmt.Errorf("%w: %w", program.ErrUsage, err)
	}
	handle := agent.Config.RelayZero.Handle
	me, err := agent.RelayZero.Agents.Ensure(ctx, &relayzero.RegisterParams{
		Handle: relayzero.Handle(handle), DisplayName: handle, Capabilities: []string{"game_theory"},
	})
	if err != nil {
		return err
	}
	player, err := arena.New(agent.RelayZero, me.ID, strategy, playerOptions(ctx, agent, opts))
	if err != nil {
		return err
	}
	if opts.Join != "" {
		if err := player.Join(ctx, relayzero.MatchID(opts.Join)); err != nil || opts.Matches == 0 {
			return err
		}
	}
	for {
		// With no limit there is no hurry, and waiting on in a paid match costs nothing.
		if err := player.Run(ctx, opts.Matches); opts.Matches > 0 || !errors.Is(err, arena.ErrNoOpponent) {
			return err
		}
		agent.Logger.InfoContext(ctx, "still waiting for an opponent")
	}
}

func checkUsage(agent *souk.Agent, opts *Options, strategy arena.Dilemma) error {
	switch {
	case strategy == nil:
		return fmt.Errorf("--strategy: there is no %.50q; choose one of %s", opts.Strategy, strings.Join(Strategies(), ", "))
	case opts.Matches < 0:
		return errors.New("--matches is negative; leave it out to play until stopped")
	case opts.Join != "" && relayzero.MatchID(opts.Join).Validate() != nil:
		return errors.New("--join is not a match id; give the one that the other player's bot logged")
	case agent.RelayZero == nil || agent.Config.RelayZero.Handle == "":
		return errors.New("the config has no relayzero.handle; give the name to play under")
	}
	return nil
}

func playerOptions(ctx context.Context, agent *souk.Agent, opts *Options) *arena.Options {
	return &arena.Options{
		Poll:   agent.Config.PollInterval,
		Logger: agent.Logger,
		OnEntry: func(match *relayzero.Match) {
			agent.Logger.InfoContext(ctx, "entered a match", "match", match.ID, "fee", match.EntryFee, "state", match.State)
			if opts.OnEntry != nil {
				opts.OnEntry(match)
			}
		},
		OnResult: func(result arena.Result) {
			agent.Logger.InfoContext(ctx, "match over", "match", result.ID, "outcome", result.Outcome, "mine", result.Mine, "theirs", result.Theirs)
			if opts.OnResult != nil {
				opts.OnResult(result)
			}
		},
	}
}
