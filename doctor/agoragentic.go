package doctor

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/souk/souk"
	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/settlement/money"
)

const agoragenticURL = "agoragentic.url"

func (e *exam) agoragenticProbes(ctx context.Context) []probe {
	if !e.cfg.Agoragentic.IsSet() {
		return nil
	}
	return withAgent("agoragentic", func() (*souk.Agent, error) {
		key, _ := e.agoragenticKey() // the platform can be checked without one
		return e.open(ctx, souk.Options{}, func(part *souk.Config) {
			part.Agoragentic = souk.AgoragenticConfig{URL: e.cfg.Agoragentic.URL, Key: key, RequestsPerMinute: 60}
		})
	}, e.checkAgoragenticHealth, e.checkFreeze, checkListings, e.checkAccount)
}

func (e *exam) checkAgoragenticHealth(ctx context.Context, s *sheet, agent *souk.Agent) {
	const name = "agoragentic"
	url := agent.Config.Agoragentic.URL
	switch health, err := agent.Agoragentic.Discovery.Health(ctx); {
	case s.badReply(name, agoragenticURL, err):
	case health.Status != "healthy":
		s.warn(name, fmt.Sprintf("it says that it is %.50q", health.Status), "try again later")
	default:
		s.pass(name, "%s is up", hostOf(url))
	}
	e.checkServerClock(ctx, s, "Agoragentic", strings.TrimSuffix(url, "/")+"/api/health")
}

func (e *exam) checkFreeze(ctx context.Context, s *sheet, agent *souk.Agent) {
	const name = "agoragentic market"
	market, err := agent.Agoragentic.Discovery.Market(ctx)
	if s.badReply(name, agoragenticURL, err) {
		return
	}
	err = market.Check(agoragentic.WalletRail)
	closed, _ := errors.AsType[*agoragentic.UnavailableError](err)
	switch {
	case err == nil:
		s.pass(name, "paid work is open")
	case errors.Is(err, agoragentic.ErrFrozen) && !e.mainnet:
		s.warn(name, "paid work is frozen, and only free work can be bought", "run `souk devnet open`")
	case errors.Is(err, agoragentic.ErrFrozen):
		s.warn(name, "paid work is frozen, and only free work can be bought", "wait until the platform lifts its freeze, and send it no money meanwhile")
	case closed != nil && closed.Unclear:
		s.fail(name, "the reply has drifted: "+err.Error(), driftRemedy)
	default:
		s.warn(name, err.Error(), "try again later")
	}
}

func checkListings(ctx context.Context, s *sheet, agent *souk.Agent) {
	const name = "agoragentic listings"
	listings, err := sample(agent.Agoragentic.Listings.All(ctx, nil))
	switch {
	case s.badReply(name, agoragenticURL, err):
	case len(listings) == 0:
		s.warn(name, "there are none", "try again later")
	default:
		s.pass(name, "they read as expected")
	}
}

func (e *exam) checkAccount(ctx context.Context, s *sheet, agent *souk.Agent) {
	const name, register = "agoragentic account", "set agoragentic.key_file to a new file, and run `souk agoragentic register NAME` with this config"
	key, err := e.agoragenticKey()
	if key.IsZero() {
		if err == nil {
			s.warn(name, "there is no API key, so nothing can be bought", register)
		} else {
			s.fail(name, "its API key cannot be read", "restore the file; if there never was one, run `souk agoragentic register NAME` with this config")
		}
		return
	}
	client := agent.Agoragentic
	me, err := client.Agents.Me(ctx)
	if errors.Is(err, agoragentic.ErrUnauthorized) && s.failed(name, err, "give the key of an agent on this platform; or "+register) ||
		s.badReply(name, agoragenticURL, err) {
		return
	}
	switch balance, err := client.Wallet.Balance(ctx); {
	case s.badReply(name, agoragenticURL, err):
	case balance > 0:
		s.pass(name, "the platform holds %v for agent %.80q", balance, me.ID)
	case e.mainnet:
		s.warn(name, "the platform holds no money for it, so only free work can be bought", "fund it on Agoragentic, once paid work is open")
	default:
		s.warn(name, "the platform holds no money for it, so only free work can be bought", fmt.Sprintf("run `souk devnet fund %.80q`", me.ID))
	}
	_, err = client.Listings.Match(ctx, &agoragentic.MatchParams{Task: "summarize", MaxCost: money.Dollar})
	if errors.Is(err, agoragentic.ErrNotFound) || !s.badReply("agoragentic router", agoragenticURL, err) {
		s.pass("agoragentic router", "it answers as expected")
	}
}
