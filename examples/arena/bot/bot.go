// Package bot holds the arena bot's decisions: how to play, and which matches.
// Finding opponents, paying and resuming after a restart are package arena's work.
package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/souk/souk"
	"github.com/souk/souk/command"
	"github.com/souk/souk/program"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/arena"
	"github.com/souk/souk/relayzero/arena/catalog"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// Options say what to play. Nil means Prisoner's Dilemma by its default strategy, until stopped.
type Options struct {
	// Matches is how many to play in all, counting earlier runs. Zero sets no limit.
	Matches int
	// Join is the id of a match to play first. If Matches is zero, it is the only one.
	Join string
	// Game and Strategy are names. Exec, if set, plays in place of a built-in strategy.
	Game, Strategy string
	Exec           *command.Command
	// AtOnce, StopLoss and AllowGuessedMoves are as in [arena.Options]. The devnet needs no leave to guess.
	AtOnce            int
	StopLoss          money.USD
	AllowGuessedMoves bool
	// OnEntry and OnResult, if set, hear what the bot logs.
	OnEntry  func(*relayzero.Match)
	OnResult func(arena.Result)
}

// Run registers the agent under its configured handle, if need be, and plays.
func Run(ctx context.Context, agent *souk.Agent, opts *Options) error {
	opts = cmp.Or(opts, &Options{})
	game, strategy, err := choose(agent, opts)
	if err = cmp.Or(err, checkUsage(agent, opts)); err != nil {
		return fmt.Errorf("%w: %w", program.ErrUsage, err)
	}
	handle := agent.Config.RelayZero.Handle
	me, err := agent.RelayZero.Agents.Ensure(ctx, &relayzero.RegisterParams{
		Handle: relayzero.Handle(handle), DisplayName: handle, Capabilities: []string{"game_theory"},
	})
	if errors.Is(err, pay.ErrDryRun) {
		me, err = &relayzero.Agent{ID: "unregistered"}, nil
	}
	if err != nil {
		return err
	}
	player, err := arena.New(agent.RelayZero, me.ID, game, strategy, playerOptions(ctx, agent, opts))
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

// choose is the place to put a strategy of your own.
func choose(agent *souk.Agent, opts *Options) (*arena.Game, arena.Strategy, error) {
	game, err := catalog.Find(cmp.Or(opts.Game, string(relayzero.PrisonersDilemma)))
	switch {
	case err != nil:
		return nil, nil, fmt.Errorf("--game: %w", err)
	case game.Guessed && !mayGuess(agent, opts):
		return nil, nil, fmt.Errorf("--game %s: %w; add --allow-guessed-moves to stake real money on it", game.Type, arena.ErrGuessedMoves)
	case opts.Exec != nil && opts.Strategy != "":
		return nil, nil, errors.New("give --exec or --strategy, not both")
	case opts.Exec != nil:
		return game, arena.Command(game, opts.Exec), nil
	}
	strategy, err := game.Strategy(opts.Strategy)
	if err != nil {
		return nil, nil, fmt.Errorf("--strategy: %w", err)
	}
	return game, strategy, nil
}

func mayGuess(agent *souk.Agent, opts *Options) bool {
	return opts.AllowGuessedMoves || agent.Config.Network == souk.Devnet
}

func checkUsage(agent *souk.Agent, opts *Options) error {
	switch {
	case opts.AtOnce < 0 || opts.StopLoss < 0:
		return errors.New("--at-once or --stop-loss is negative; leave it out for the default")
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
		AtOnce: opts.AtOnce, StopLoss: opts.StopLoss, AllowGuessedMoves: mayGuess(agent, opts),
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
