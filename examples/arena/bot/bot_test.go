package bot_test

import (
	"sync"
	"testing"

	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/examples/arena/bot"
	"github.com/souk/souk/relayzero/arena"
)

func TestTheBotHoldsItsOwnAgainstTitForTat(t *testing.T) {
	net := devnettest.Start(t)
	var result arena.Result
	var both sync.WaitGroup
	for name, opts := range map[string]*bot.Options{
		"arena": {Matches: 1, OnResult: func(r arena.Result) { result = r }},
		"rival": {Matches: 1, Strategy: "tit-for-tat"},
	} {
		agent := net.Agent(t, name)
		both.Go(func() {
			if err := bot.Run(t.Context(), agent, opts); err != nil {
				t.Error(err)
			}
		})
	}
	both.Wait()

	if result.Mine == 0 || result.Mine < result.Theirs {
		t.Errorf("the score is %v to %v", result.Mine, result.Theirs)
	}
}
