package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	warmUpRounds   = 2
	measuredRounds = 9 // odd, so that the median is one of them
)

// souk is the name of our side.
const souk = "souk"

// A contest is a row that is set up and ready for rounds.
type contest interface {
	peers() []string
	// deal makes the fresh inputs that every side gets in the next round.
	deal() error
	// play has one side do the round's work, checks it, and returns its figure, in the row's unit.
	play(ctx context.Context, side string) (float64, error)
	io.Closer
}

type result struct {
	ID    string  `json:"id"`
	Ours  float64 `json:"ours"`
	Peer  float64 `json:"peer"`
	Unit  string  `json:"unit"`
	Ratio float64 `json:"ratio"`

	peerName string
}

func measure(ctx context.Context, r row, progress io.Writer) (_ result, err error) {
	c, err := r.start(ctx, r.id)
	if err != nil {
		return result{}, err
	}
	defer func() { err = errors.Join(err, c.Close()) }()

	fmt.Fprintf(progress, "%s ", r.id)
	costs, err := playRounds(ctx, c, progress)
	fmt.Fprintln(progress)
	if err != nil {
		return result{}, err
	}

	res := result{ID: r.id, Unit: r.unit}
	for _, side := range append([]string{souk}, c.peers()...) {
		sorted := slices.Sorted(slices.Values(costs[side]))
		median := sorted[len(sorted)/2]
		fmt.Fprintf(progress, "  %-12s %9.2f %s (%.2f to %.2f)\n", side, median, r.unit, sorted[0], sorted[len(sorted)-1])
		switch {
		case side == souk:
			res.Ours = median
		case res.peerName == "" || r.advantage(median, res.Peer) > 1:
			res.Peer, res.peerName = median, side
		}
	}
	res.Ratio = r.advantage(res.Ours, res.Peer)
	return res, nil
}

// advantage returns how many times better figure a is than figure b.
func (r row) advantage(a, b float64) float64 {
	if strings.HasSuffix(r.unit, "/s") {
		return a / b
	}
	return b / a
}

// playRounds returns each side's costs in the measured rounds.
func playRounds(ctx context.Context, c contest, progress io.Writer) (map[string][]float64, error) {
	order := append([]string{souk}, c.peers()...)
	costs := map[string][]float64{}
	for round := range warmUpRounds + measuredRounds {
		if err := c.deal(); err != nil {
			return nil, err
		}
		for _, side := range order {
			cost, err := c.play(ctx, side)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", side, err)
			}
			if round >= warmUpRounds {
				costs[side] = append(costs[side], cost)
			}
		}
		order = append(order[1:], order[0]) // The sides take turns to go first.
		fmt.Fprint(progress, ".")
	}
	return costs, nil
}
