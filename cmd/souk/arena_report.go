package main

import (
	"encoding/json"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/souk/souk/relayzero/arena/tournament"
)

type tournamentReport struct {
	Game      string          `json:"game"`
	Strategy  string          `json:"strategy"`
	Seed      uint64          `json:"seed"`
	Opponents []tournamentRow `json:"opponents"`
	Overall   tournamentRow   `json:"overall"`
	// Faults counts the moves that the default strategy made in the player's place.
	Faults int `json:"faults"`
}

type tournamentRow struct {
	Opponent string `json:"opponent"`
	tournament.Record
	// Rate is null if no match was decided.
	Rate     *float64   `json:"win_rate"`
	Interval [2]float64 `json:"win_rate_interval"`
}

func rowOf(opponent string, record tournament.Record) tournamentRow {
	rate, low, high := record.WinRate()
	row := tournamentRow{Opponent: opponent, Record: record, Interval: [2]float64{low, high}}
	if record.Won+record.Lost > 0 {
		row.Rate = &rate
	}
	return row
}

func (r *tournamentReport) add(opponent string, record tournament.Record) {
	r.Opponents = append(r.Opponents, rowOf(opponent, record))
	record.Add(r.Overall.Record)
	r.Overall = rowOf("overall", record)
}

func (r *tournamentReport) print(cmd *cobra.Command) error {
	if wantsJSON(cmd) {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(r)
	}
	out := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintf(out, "%s at %s, seed %d. Break-even is 53.8%% of decided matches.\n\n", r.Strategy, r.Game, r.Seed)
	fmt.Fprintln(out, "opponent\twon\tdrawn\tlost\twin rate (95%)\tmean score\tprofit\tif draws pay nothing")
	for _, row := range append(r.Opponents, r.Overall) {
		rate := "none decided"
		if row.Rate != nil {
			rate = fmt.Sprintf("%.1f%% (%.1f to %.1f)", 100**row.Rate, 100*row.Interval[0], 100*row.Interval[1])
		}
		fmt.Fprintf(out, "%s\t%d\t%d\t%d\t%s\t%.1f\t%v\t%v\n",
			row.Opponent, row.Won, row.Drawn, row.Lost, rate, row.Points/float64(row.Matches()), row.Profit, row.WorstProfit)
	}
	if r.Faults > 0 {
		fmt.Fprintf(out, "\nThe default strategy made %d of the player's moves.\n", r.Faults)
	}
	return out.Flush()
}
