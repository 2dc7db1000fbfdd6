package bot_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/examples/prices"
	"github.com/souk/souk/examples/verifier/bot"
)

func TestTheVerifierUpholdsGoodWork(t *testing.T) {
	net := devnettest.Start(t)
	verifier, err := bot.New(net.Agent(t, "verifier"), bot.Options{})
	if err != nil {
		t.Fatal(err)
	}
	net.Run(t, verifier)

	worker := net.Worker(t, "bob", devnettest.Honest, func(task *azzle.Task) []byte {
		report, _ := prices.Analyse(task.Scope)
		work, _ := json.Marshal(report)
		return work
	})
	id := net.Poster(t, "mallory", devnettest.Disputes).Post(devnettest.Job{Scope: `{"taskType": "analysis.price-series", "prices": [100, 50, 200]}`})
	net.Advance(4 * 24 * time.Hour)

	if task := worker.Task(id); task.Outcome != azzle.WorkerWins {
		t.Errorf("the task is %s, and its outcome %s", task.State, task.Outcome)
	}
}
