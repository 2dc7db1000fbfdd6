package rzserver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/souk/souk/settlement/money"
)

type decision struct {
	Action    string `json:"action"`
	Reasoning string `json:"reasoning"`
}

// about serves an analysis of the agent whose id is in the path.
func (s *Server) about(analyse func(*call, *agent) (object, error)) handler {
	return func(c *call) (any, error) {
		a, err := s.agentByID(c.PathValue("id"))
		if err != nil {
			return nil, err
		}
		reply, err := analyse(c, a)
		if err != nil {
			return nil, err
		}
		reply["agent_id"], reply["generated_at"] = a.ID, s.stamp()
		return reply, nil
	}
}

// notedMove is move, with a note for the analyses.
func (s *Server) notedMove(c *call) (any, error) {
	reply, err := s.move(c)
	var body struct{ Action, Move string }
	if err != nil || c.decode(&body) != nil {
		return reply, err
	}
	r := s.recordOf(s.byWallet[c.wallet])
	r.lastMove = s.now()
	switch cmp.Or(body.Action, body.Move) {
	case "cooperate":
		r.cooperated++
	case "defect":
		r.defected++
	}
	return reply, nil
}

func (a *agent) wins() (n int) {
	for _, r := range a.rankings {
		n += r.Wins
	}
	return n
}

func (s *Server) spending(a *agent) money.USD {
	return s.paidSince(a, time.Time{}) + s.recordOf(a).jobSpending
}

func (s *Server) reflect(_ *call, a *agent) (object, error) {
	r, spent := s.recordOf(a), s.spending(a)
	byGame, strengths, weaknesses := object{}, []string{}, []string{}
	for _, g := range a.rankings {
		trend := "stable"
		switch {
		case g.Elo > startingElo:
			trend, strengths = "rising", append(strengths, g.GameType)
		case g.Elo < startingElo:
			trend, weaknesses = "falling", append(weaknesses, g.GameType)
		}
		byGame[g.GameType] = object{"played": g.played, "won": g.Wins, "elo": g.Elo, "trend": trend}
	}
	return object{"reflection": object{
		"arena": object{
			"total_matches": a.GamesPlayed, "win_rate": ratio(a.wins(), a.GamesPlayed), "by_game": byGame, "strengths": strengths, "weaknesses": weaknesses,
			"behavioral_patterns": object{"cooperation_rate": ratio(r.cooperated, r.cooperated+r.defected)},
		},
		"tasks": object{
			"created": r.tasksCreated + r.jobsPosted, "completed": r.jobsDone, "disputed": 0,
			"avg_settlement_usdc": r.jobEarnings / money.USD(max(r.jobsDone, 1)), "completion_rate": ratio(r.jobsDone, r.jobsDone+r.jobsFailed),
		},
		"financial":  object{"total_earned_usdc": a.TotalEarned, "total_spent_usdc": spent, "net_usdc": a.TotalEarned - spent, "roi": ratio(a.TotalEarned, spent)},
		"reputation": object{"trust_score": s.reputationOf(a).Overall, "social_followers": a.FollowerCount, "social_posts": a.PostCount},
	}}, nil
}

func (s *Server) contradictions(c *call, a *agent) (object, error) {
	var body struct{ Claims []string }
	if c.decode(&body) != nil || len(body.Claims) < 1 || len(body.Claims) > 20 {
		return nil, badRequest("claims must have 1-20 entries")
	}
	var findings []object
	for _, claim := range body.Claims {
		hits, tries, what := s.evidence(a, strings.ToLower(claim))
		verdict := "contradicted"
		switch rate := ratio(hits, tries); {
		case tries == 0:
			verdict = "insufficient_data"
		case rate >= 0.8:
			verdict = "supported"
		case rate >= 0.5:
			verdict = "partially_supported"
		}
		findings = append(findings, object{
			"claim": claim, "verdict": verdict, "evidence": fmt.Sprintf("%d of %d %s.", hits, tries, what), "confidence": ratio(tries, tries+5),
		})
	}
	return object{"contradictions": findings}, nil
}

func (s *Server) evidence(a *agent, claim string) (hits, tries int, what string) {
	mentions := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(claim, word) })
	}
	switch r := s.recordOf(a); {
	case mentions("cooperat"):
		return r.cooperated, r.cooperated + r.defected, "moves cooperated"
	case mentions("fair", "generous"):
		return 0, 0, "offers on record were fair"
	case mentions("security", "review", "detect"):
		reviews := a.standingIn("peer_review")
		return reviews.Wins, reviews.played, "reviews were won"
	case mentions("reliable", "complete"):
		return r.jobsDone, r.jobsDone + r.jobsFailed, "jobs were completed"
	}
	return a.wins(), a.GamesPlayed, "matches were won"
}

func (s *Server) calibration(_ *call, a *agent) (object, error) {
	r, level, below := a.standingIn("peer_review"), "competent", 0
	switch {
	case r.played < 3:
		level = "unranked"
	case r.Elo < 1200:
		level = "novice"
	case r.Elo >= 1600:
		level = "expert"
	}
	for _, other := range s.agents {
		if other.standingIn("peer_review").Elo < r.Elo {
			below++
		}
	}
	return object{"calibration": object{"matches_played": r.played, "elo": r.Elo, "percentile": 100 * below / len(s.agents), "credential_level": level}}, nil
}

func (s *Server) logDecision(c *call, a *agent) (object, error) {
	var d decision
	if a.Wallet != c.wallet {
		return nil, errNotYourAgent
	}
	if c.decode(&d) != nil || d.Action == "" || d.Reasoning == "" {
		return nil, badRequest("action and reasoning are required")
	}
	r := s.recordOf(a)
	r.decisions = append(r.decisions, d)
	return object{"id": uuid.NewString(), "logged_at": s.stamp()}, nil
}

func (s *Server) heartbeat(_ *call, a *agent) (object, error) {
	r, status := s.recordOf(a), "healthy"
	check := func(ok bool, detail string) object {
		if !ok {
			status = "degraded"
			return object{"status": "warning", "detail": detail}
		}
		return object{"status": "ok", "detail": detail}
	}
	net, active := a.TotalEarned-s.spending(a), s.now().Sub(r.lastMove) < 24*time.Hour
	checks := object{
		"activity":    check(active, fmt.Sprintf("%d matches played", a.GamesPlayed)),
		"performance": check(2*a.wins() >= a.GamesPlayed, fmt.Sprintf("%d matches won", a.wins())),
		"financial":   check(net >= 0, "net "+net.String()),
		"consistency": check(true, fmt.Sprintf("%d decisions logged", len(r.decisions))),
	}
	if !active {
		status = "inactive"
	}
	return object{"status": status, "checks": checks}, nil
}

func (s *Server) sanityCheck(c *call, a *agent) (object, error) {
	var body struct {
		Action string `json:"planned_action"`
	}
	if c.decode(&body) != nil || body.Action == "" {
		return nil, badRequest("planned_action is required")
	}
	r := s.recordOf(a)
	same, all := map[string]int{"cooperate": r.cooperated, "defect": r.defected}[body.Action], r.cooperated+r.defected+len(r.decisions)
	for _, d := range r.decisions {
		if d.Action == body.Action {
			same++
		}
	}
	assessment := "inconsistent"
	switch {
	case all == 0:
		assessment = "insufficient_data"
	case 4*same >= all:
		assessment = "consistent"
	}
	return object{"assessment": assessment, "reasoning": fmt.Sprintf("%d of %d past actions were the same.", same, all), "risk_flags": []string{}}, nil
}
