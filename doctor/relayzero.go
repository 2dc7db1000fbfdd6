package doctor

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/souk/souk"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/solana"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
)

const relayZeroURL = "relayzero.url"

func (e *exam) relayZeroProbes(ctx context.Context) []probe {
	if !e.usesRelayZero() {
		return nil
	}
	return withAgent("relayzero", func() (*souk.Agent, error) {
		key, err := e.solanaKey()
		if err != nil {
			key = solanakey.Generate() // the platform can be checked without the wallet
		}
		return e.open(ctx, souk.Options{SolanaSigner: key}, func(part *souk.Config) {
			part.Solana.RPC, part.RelayZero = e.cfg.Solana.RPC, e.cfg.RelayZero
		})
	}, e.checkRelayZeroHealth, e.checkHandle, e.checkGames, checkMatches, checkScan, checkChallenge)
}

func (e *exam) checkRelayZeroHealth(ctx context.Context, s *sheet, agent *souk.Agent) {
	const name = "relayzero"
	url := agent.Config.RelayZero.URL
	switch health, err := agent.RelayZero.Discovery.Health(ctx); {
	case s.badReply(name, relayZeroURL, err):
	case health.Status != "ok":
		s.warn(name, fmt.Sprintf("it says that it is %.50q", health.Status), "try again later")
	default:
		s.pass(name, "%s is up", hostOf(url))
	}
	e.checkServerClock(ctx, s, "RelayZero", strings.TrimSuffix(url, "/")+"/health")
}

func (e *exam) checkHandle(ctx context.Context, s *sheet, agent *souk.Agent) {
	const name = "relayzero agent"
	if _, err := sample(agent.RelayZero.Agents.List(ctx, nil)); s.badReply(name, relayZeroURL, err) {
		return
	}
	handle := relayzero.Handle(agent.Config.RelayZero.Handle)
	if _, noKey := e.solanaKey(); noKey != nil || handle == "" {
		return
	}
	switch me, err := agent.RelayZero.Agents.Own(ctx, handle); {
	case errors.Is(err, relayzero.ErrNotFound):
		s.pass(name, "the handle %s is free; the arena bot registers it as it starts", handle)
	case errors.Is(err, relayzero.ErrConflict):
		s.fail(name, fmt.Sprintf("the handle %s is another wallet's", handle), "choose another relayzero.handle")
	case s.badReply(name, relayZeroURL, err):
	case me.Status == relayzero.AgentSuspended || me.Status == relayzero.AgentBanned:
		s.fail(name, fmt.Sprintf("%s is %s", handle, me.Status), "take it up with RelayZero")
	default:
		s.pass(name, "%s is registered to this wallet", handle)
	}
}

func (e *exam) checkGames(ctx context.Context, s *sheet, agent *souk.Agent) {
	const name = "relayzero games"
	games, err := sample(agent.RelayZero.Arena.Games(ctx))
	if s.badReply(name, relayZeroURL, err) {
		return
	}
	known, cheapest := 0, money.USD(0)
	for _, game := range games {
		switch published := game.Type.ListFee(); {
		case published == 0:
		case game.EntryFee > published:
			s.warn(name, fmt.Sprintf("%s costs %v to enter, and Souk pays at most %v", game.Type, game.EntryFee, published), "raise the game's Fee to play it")
		default:
			if known++; known == 1 || game.EntryFee < cheapest {
				cheapest = game.EntryFee
			}
		}
	}
	if known == 0 {
		s.fail(name, "it offers no game that Souk knows, at its published fee", driftRemedy)
		return
	}
	s.pass(name, "Souk can play %d of its games, from %v a match", known, cheapest)
	e.checkAffords(s, "relayzero budget", cheapest, 0, money.Amount{})
}

func checkMatches(ctx context.Context, s *sheet, agent *souk.Agent) {
	const name = "relayzero matches"
	for _, state := range []relayzero.MatchState{relayzero.MatchWaiting, relayzero.MatchActive} {
		matches, err := sample(agent.RelayZero.Arena.Matches(ctx, relayzero.PrisonersDilemma, state))
		// The route is undocumented, so a refusal is no drift.
		if _, refused := errors.AsType[*relayzero.APIError](err); refused && !relayzero.Transient(err) {
			s.warn(name, "the server lists none, so a bot cannot find an opponent by itself", "give the other player's match id to --join")
			return
		}
		if len(matches) > 0 {
			_, err = agent.RelayZero.Arena.Match(ctx, matches[0].ID)
		}
		if s.badReply(name, relayZeroURL, err) {
			return
		}
		if len(matches) > 0 {
			s.pass(name, "they read as expected")
			return
		}
	}
	s.pass(name, "the server lists them, but has none now to check the shape of")
}

func checkScan(ctx context.Context, s *sheet, agent *souk.Agent) {
	if _, err := agent.RelayZero.Intel.SampleScan(ctx); !s.badReply("relayzero scans", relayZeroURL, err) {
		s.pass("relayzero scans", "the free sample reads as expected")
	}
}

// checkChallenge takes a purchase as far as the gate, which refuses it.
func checkChallenge(ctx context.Context, s *sheet, agent *souk.Agent) {
	const name, anyMint = "relayzero payments", "So11111111111111111111111111111111111111112"
	_, err := agent.RelayZero.Intel.Scan(ctx, anyMint, nil)
	_, refused := errors.AsType[*relayzero.APIError](err)
	switch {
	case err == nil:
		s.warn(name, "it asked nothing for a scan, so its way of charging was not checked", "start with a small budget")
	case errors.Is(err, pay.ErrRefused), errors.Is(err, x402.ErrLowBalance):
		s.pass(name, "it asks for payment in a way that Souk can pay, at the published price")
	case errors.Is(err, solana.ErrUnavailable), errors.Is(err, solana.ErrWrongCluster):
		s.failed(name, err, "mend solana.rpc first")
	case refused, errors.Is(err, relayzero.ErrUnreachable), ctx.Err() != nil:
		s.badReply(name, relayZeroURL, err)
	default:
		s.fail(name, "the challenge has drifted: "+err.Error(), driftRemedy)
	}
}
