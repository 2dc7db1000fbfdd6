package roles

import (
	"context"
	"slices"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/store"
)

// A Holding is an open task in one of a wallet's roles.
type Holding struct {
	// Role is "poster", "worker" or "verifier".
	Role string
	Stake
}

// Holdings lists the tasks that the roles of the client's wallet have open, most urgent first.
// It runs no role and changes nothing, so another process can call it beside a running bot.
func Holdings(ctx context.Context, given Client) ([]Holding, error) {
	client, err := walletOf("role", given)
	if err != nil {
		return nil, err
	}
	verifier := &Verifier{bot: &bot{client: client}}
	if v2, ok := given.(*azzle.Client); ok {
		account, err := v2.Account(ctx, client.Address())
		if err != nil {
			return nil, err
		}
		verifier.bondPerCase.Store(account.MinimumBond.Units())
	}
	var holdings []Holding
	for _, r := range []struct {
		name string
		role
	}{{"poster", &Poster{}}, {"worker", &Worker{}}, {"verifier", verifier}} {
		ids, err := parseIDs(store.NewNotes[notes](client.Gate().Store(), scopeOf(r.name, client)).Open(ctx))
		if err != nil {
			return nil, err
		}
		for task, err := range client.readAll(ctx, ids) {
			if err != nil {
				return nil, err
			}
			if !task.State.Ended() {
				holdings = append(holdings, Holding{r.name, r.stake(task.Task)})
			}
		}
	}
	slices.SortStableFunc(holdings, func(a, b Holding) int { return a.Deadline.Compare(b.Deadline) })
	return holdings, nil
}
