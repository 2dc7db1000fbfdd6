package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/souk/souk/command"
	"github.com/souk/souk/relayzero/arena"
	"github.com/souk/souk/relayzero/arena/catalog"
	"github.com/souk/souk/relayzero/arena/dilemma"
	"github.com/souk/souk/relayzero/arena/tournament"
)

const maxTournamentMatches = 10_000_000

func newArenaCommand() *cobra.Command {
	return newGroup("arena", "Try strategies for RelayZero's arena", newTournamentCommand())
}

type tournamentFlags struct {
	game, strategy, exec string
	execTimeout          time.Duration
	against              []string
	tournament.Options
}

func newTournamentCommand() *cobra.Command {
	var f tournamentFlags
	cmd := &cobra.Command{
		Use:   "tournament",
		Short: "Play a strategy against the field, offline",
		Long: "Plays one strategy against each other built-in one, by the devnet's rules and with no network.\n" +
			"Prints its share of decided matches with a 95% interval, and its profit after fees.",
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.game, "game", string(dilemma.Game.Type), "the `NAME` of the game, such as resource_auction or negotiation")
	flags.StringVar(&f.strategy, "strategy", "", "the `NAME` of a built-in strategy, in place of the game's default")
	flags.StringVar(&f.exec, "exec", "", "a `COMMAND` that reads each position as JSON and prints a move")
	flags.DurationVar(&f.execTimeout, "exec-timeout", 30*time.Second, "kill the command after this `TIME`")
	flags.StringSliceVar(&f.against, "against", nil, "the opponents' `NAMES`, in place of the whole field")
	flags.IntVar(&f.Matches, "matches", 100, "play `N` matches against each opponent")
	flags.Uint64Var(&f.Seed, "seed", 1, "the `NUMBER` that fixes all chance")
	flags.BoolVar(&f.DocumentedOnly, "documented-only", false, "hide from the strategy every field that the devnet assumes")
	flags.BoolVar(&f.Strangers, "strangers", false, "let nobody learn from one match to the next")
	completeFlag(cmd, "game", gameNames...)
	return cmd
}

func (f *tournamentFlags) run(cmd *cobra.Command) error {
	game, err := catalog.Find(f.game)
	if err != nil {
		return usageError(cmd, "--game: "+err.Error())
	}
	player, err := game.Strategy(f.strategy)
	if err != nil {
		return usageError(cmd, "--strategy: "+err.Error())
	}
	if err := f.check(game); err != nil {
		return usageError(cmd, err.Error())
	}
	report := tournamentReport{Game: f.game, Strategy: cmp.Or(f.strategy, game.Default), Seed: f.Seed}
	if f.exec != "" {
		brain, err := command.New(f.exec, &command.Options{Env: os.Environ(), Timeout: f.execTimeout})
		if err != nil {
			return usageError(cmd, "--exec: "+err.Error())
		}
		defer brain.Close()
		player, report.Strategy = arena.Command(game, brain), brain.String()
	}
	if len(f.against) == 0 {
		f.against = slices.DeleteFunc(game.Names(), func(name string) bool { return name == report.Strategy })
	}
	f.OnFault = func(fault error) {
		if report.Faults++; report.Faults == 1 {
			fmt.Fprintf(cmd.ErrOrStderr(), "souk: %s moves instead, here and at any later fault: %v\n", game.Default, fault)
		}
	}
	for _, name := range f.against {
		record, err := tournament.Play(cmd.Context(), game, player, game.Strategies[name], &f.Options)
		if err != nil {
			return err
		}
		report.add(name, record)
		f.Seed += seedStride
	}
	return report.print(cmd)
}

// seedStride gives each opponent deals of its own, which the overall interval assumes, and which no nearby seed shares.
const seedStride = 1 << 32

func (f *tournamentFlags) check(game *arena.Game) error {
	switch {
	case f.Matches < 1 || f.Matches > maxTournamentMatches:
		return fmt.Errorf("--matches: give a number from 1 to %d", maxTournamentMatches)
	case f.exec != "" && f.strategy != "":
		return errors.New("give --exec or --strategy, not both")
	case slices.Contains(f.against, ""):
		return errors.New("--against: a name is empty")
	}
	for _, name := range f.against {
		if _, err := game.Strategy(name); err != nil {
			return fmt.Errorf("--against: %w", err)
		}
	}
	return nil
}
