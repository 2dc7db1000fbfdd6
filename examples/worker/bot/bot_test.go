package bot_test

import (
	"strings"
	"testing"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/examples/worker/bot"
	"github.com/souk/souk/settlement/money"
)

func TestTheWorkerIsPaid(t *testing.T) {
	net := devnettest.Start(t)
	worker, err := bot.New(net.Agent(t, "worker"), bot.Options{})
	if err != nil {
		t.Fatal(err)
	}
	net.Run(t, worker)

	poster := net.Poster(t, "alice", devnettest.Honest)
	id := poster.Post(devnettest.Job{Scope: `{"taskType": "analysis.price-series", "prices": [100, 50, 200]}`})
	net.Settle()

	if task := poster.Task(id); task.State != azzle.Completed || !task.Released.Equal(task.Total) {
		t.Errorf("the task is %s, and %s is paid", task.State, task.Released)
	}
	if work := string(poster.Work(id)); !strings.Contains(work, `"maxDrawdown":0.5`) {
		t.Errorf("the work is %s", work)
	}
}

func TestCheapWorkIsLeft(t *testing.T) {
	net := devnettest.Start(t)
	worker, err := bot.New(net.Agent(t, "worker"), bot.Options{})
	if err != nil {
		t.Fatal(err)
	}
	net.Run(t, worker)

	poster := net.Poster(t, "alice", devnettest.Honest)
	id := poster.Post(devnettest.Job{Scope: `{"taskType": "analysis.price-series", "prices": [1, 2, 3]}`, Reward: money.MustUSD("1")})
	net.Settle()

	if task := poster.Task(id); task.State != azzle.Posted {
		t.Errorf("the task is %s", task.State)
	}
}
