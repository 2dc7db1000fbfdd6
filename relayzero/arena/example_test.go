package arena_test

import (
	"context"
	"fmt"

	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/arena"
	"github.com/souk/souk/relayzero/arena/auction"
	"github.com/souk/souk/settlement/money"
)

func ExamplePlayer_Run() {
	var rz *relayzero.Client
	var me *relayzero.Agent
	ctx := context.Background()

	player, err := arena.New(rz, me.ID, auction.Game, nil, &arena.Options{AtOnce: 4, StopLoss: money.MustUSD("0.50")})
	if err == nil {
		err = player.Run(ctx, 20) // twenty entries in all, counting earlier runs
	}
	fmt.Println(err)
}

func ExamplePrize() {
	fmt.Println(arena.Prize(auction.Game.Fee))
	// Output: $0.093
}
