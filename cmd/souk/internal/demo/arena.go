package demo

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	arenabot "github.com/souk/souk/examples/arena/bot"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/pay"
)

func (s *stage) arenaMatch(ctx context.Context) error {
	var match relayzero.MatchID
	o, err := s.around(ctx, func() error {
		players, ctx := errgroup.WithContext(ctx)
		players.Go(func() error {
			return arenabot.Run(ctx, s.agents["arena"], &arenabot.Options{
				Matches: 1, Strategy: "tit-for-tat", OnEntry: func(m *relayzero.Match) { match = m.ID },
			})
		})
		players.Go(func() error {
			return arenabot.Run(ctx, s.agents["rival"], &arenabot.Options{Matches: 1, Strategy: "always-defect"})
		})
		return players.Wait()
	})
	if err != nil {
		return err
	}
	rz := s.agents["arena"].RelayZero
	m, err := rz.Arena.Match(ctx, match)
	if err != nil {
		return err
	}
	loser, err := rz.Agents.Profile(ctx, "arena")
	if err != nil {
		return err
	}
	lost, won := m.Scores[loser.Agent.ID], m.Scores[m.Opponent(loser.Agent.ID)]
	fee, pot := m.EntryFee, 2*m.EntryFee
	prize, cut := o.gainOnSolana("rival")+fee, o.gainOnSolana(relayZeroAccount)

	s.prizes["rival"] = pot - pot*7/100

	now := s.net.Now()
	s.tell(now, "arena and rival each pay %s by x402 to enter a Prisoner's Dilemma", fee)
	s.tell(now, "rival (always defect) beats arena (tit for tat) by %g to %g", won, lost)
	s.tell(now, "rival is paid %s of the %s pot, and RelayZero keeps %s", prize, pot, cut)
	s.check(m.State == relayzero.MatchCompleted && won > lost, "the match was played out")
	s.check(o.gainOnSolana("arena") == -fee && fee > 0, "the loser paid one entry fee")
	s.check(prize == s.prizes["rival"] && cut == pot-prize, "the winner got the pot less 7%%")
	return nil
}

func (s *stage) refusedPayment(ctx context.Context) error {
	o, err := s.around(ctx, func() error {
		refusal := arenabot.Run(ctx, s.agents["buyer"], &arenabot.Options{Matches: 1})
		if !errors.Is(refusal, pay.ErrOverBudget) {
			return errors.Join(errors.New("the budget did not refuse"), refusal)
		}
		s.tell(s.net.Now(), "buyer tries to enter the arena on a budget of three cents a day")
		s.tell(s.net.Now(), "%v", refusal)
		return nil
	})
	if err == nil {
		s.check(o.gainOnSolana("buyer") == 0, "no money moved")
	}
	return err
}
