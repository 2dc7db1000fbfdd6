package arena_test

import (
	"context"
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/rzserver/rztest"
	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/arena"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

func TestFleetPlaysEachMatchOnceAndOutlivesItsLeader(t *testing.T) {
	db, net := storetest.Server(t), rztest.Start(t, rzserver.Options{})
	alice, bob := pair(t, net)
	var mu sync.Mutex
	var results []arena.Outcome
	var stopFirstLeader sync.Once
	var waits []func()
	for range 3 {
		gate, err := pay.New(db.Open(), pay.Policy{Spend: pay.Caps[money.USD]{Total: rztest.Funds}}, nil)
		check(t, err)
		client, err := relayzero.New(alice.Key, &relayzero.Options{BaseURL: net.URL, Gate: gate, SolanaRPC: net.SolanaRPC})
		check(t, err)
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		player, err := arena.New(client, alice.ID, alice.game, alice.strategy, &arena.Options{
			Poll: 10 * time.Millisecond, Patience: time.Hour,
			OnEntry: func(*relayzero.Match) { stopFirstLeader.Do(stop) },
			OnResult: func(r arena.Result) {
				mu.Lock()
				defer mu.Unlock()
				results = append(results, r.Outcome)
			},
		})
		check(t, err)
		waits = append(waits, inBackground(t, func() error {
			if err := player.Run(ctx, 3); !errors.Is(err, context.Canceled) {
				return err
			}
			return nil
		}))
	}
	together(t, 3, bob)
	for _, wait := range waits {
		wait()
	}
	bob.want("[won 24:19 won 24:19 won 24:19]", "1.129")
	if alice.WantBalance("0.85"); len(results) != 3 {
		t.Errorf("the fleet reported %v", results)
	}
}
