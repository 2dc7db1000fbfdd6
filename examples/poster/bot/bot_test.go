package bot_test

import (
	"encoding/json"
	"testing"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/examples/poster/bot"
	"github.com/souk/souk/examples/prices"
)

func TestThePosterPaysForGoodWork(t *testing.T) {
	net := devnettest.Start(t)
	poster, err := bot.New(t.Context(), net.Agent(t, "poster"), bot.Options{Tasks: 1})
	if err != nil {
		t.Fatal(err)
	}
	var id azzle.TaskID
	worker := net.Worker(t, "bob", devnettest.Honest, func(task *azzle.Task) []byte {
		id = task.ID
		report, _ := prices.Analyse(task.Scope)
		work, _ := json.Marshal(report)
		return work
	})
	net.Run(t, poster)
	net.Settle()

	if task := worker.Task(id); task.State != azzle.Completed || !task.Released.Equal(task.Total) {
		t.Errorf("the task is %s, and %s is paid", task.State, task.Released)
	}
}
