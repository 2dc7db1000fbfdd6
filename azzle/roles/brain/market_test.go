package brain_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/azzle/roles/brain"
	"github.com/souk/souk/devnet/devnettest"
	poster "github.com/souk/souk/examples/poster/bot"
	verifier "github.com/souk/souk/examples/verifier/bot"
	worker "github.com/souk/souk/examples/worker/bot"
	"github.com/souk/souk/settlement/money"
)

// artist is one program for all four questions. Its pictures are not UTF-8.
func artist(input []byte) {
	var task struct {
		Ask, Scope string
		Work       struct{ Base64 []byte }
	}
	must(0, json.Unmarshal(input, &task))
	picture := "\x89PNG\xff" + task.Scope
	switch task.Ask {
	case "accept":
		fmt.Printf(`{"accept": %t}`, strings.HasPrefix(task.Scope, "Draw"))
	case "work":
		fmt.Print(strings.ReplaceAll(picture, "horse", "camel"))
	case "check":
		fmt.Printf(`{"accept": %t}`, string(task.Work.Base64) == picture)
	case "judge":
		if bytes.Contains(task.Work.Base64, []byte("camel")) {
			fmt.Print(`{"split": 40}`)
		}
	}
}

func task(id, scope, reward string) string {
	return fmt.Sprintf("[[task]]\nid = %q\nscope = %q\nreward = %q\nduration = '2 days'\n", id, scope, reward)
}

func onChain(t *testing.T, agent *souk.Agent) (tasks []*azzle.Task) {
	for number := uint64(1); ; number++ {
		task, err := agent.Azzle.Task(t.Context(), agent.Azzle.TaskID(number))
		if errors.Is(err, azzle.ErrNoTask) {
			return tasks
		}
		tasks = append(tasks, must(task, err))
	}
}

func TestTheExampleBotsRunOnCommands(t *testing.T) {
	t.Parallel()
	net, cmd := devnettest.Start(t), self(t, "artist")
	agent := net.Agent(t, "poster")
	file := write(t, task("cat", "Draw a cat; $(exit 1)", "$20")+task("horse", "Draw a horse", "60000000 AZL")+task("song", "Sing", "$20"))
	bot := must(poster.New(t.Context(), agent, poster.Options{File: file, Check: cmd}))
	net.Run(t, must(worker.New(net.Agent(t, "worker"), worker.Options{Accept: cmd, Exec: cmd})))
	net.Run(t, must(verifier.New(net.Agent(t, "verifier"), verifier.Options{Check: cmd})))
	defer net.Attach(bot)()
	ended := make(chan error, 1)
	go func() { ended <- bot.Run(t.Context()) }()
	net.Advance(5 * 24 * time.Hour)

	tasks := onChain(t, agent)
	if len(tasks) != 3 || tasks[0].State != azzle.Completed || tasks[1].Outcome != azzle.Split || tasks[2].State != azzle.Cancelled {
		t.Fatalf("tasks: %s", must(json.Marshal(tasks)))
	}
	if off := tasks[0].Value - 20*money.Dollar; off < -money.Cent || off > money.Cent || tasks[1].Total.Decimal() != "60000000" {
		t.Errorf("rewards: %s and %s", tasks[0].Value, tasks[1].Total)
	}
	if err := <-ended; err != nil {
		t.Errorf("at the end of its file, the poster returned %v", err)
	}
}

func TestEditsBetweenRunsPostEachTaskOnce(t *testing.T) {
	t.Parallel()
	net := devnettest.Start(t)
	agent := net.Agent(t, "poster")
	newPoster := func(text string, maxOpen int) (*roles.Poster, error) {
		funcs := roles.PosterFuncs{Check: brain.Check(nil)}
		return must(load(t, text)).NewPoster(t.Context(), agent.Azzle, agent.Messages, funcs, &roles.Options{MaxOpen: maxOpen})
	}
	run := func(text string, maxOpen int, want ...string) {
		t.Helper()
		defer net.Run(t, must(newPoster(text, maxOpen)))()
		net.Settle()
		var got []string
		for _, task := range onChain(t, agent) {
			got = append(got, task.Scope)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("posted %q, want %q", got, want)
		}
	}
	const first = "Write a haiku\nabout escrow."
	run(haiku+task("b", "typo", "$5"), 1, first)

	resaved := "\ufeff" + strings.NewReplacer("\n", "\r\n", "$5", "5.00 USD", "2d", "48h").Replace(haiku)
	run(resaved, 9, first)
	run(task("c", "C", "$5")+task("b", "B", "$5")+haiku, 9, first, "C", "B")
	run(task("b-again", "B", "$5")+task("b", "B", "$5"), 9, first, "C", "B", "B")

	for text, want := range map[string]string{
		haiku + task("b", "B!", "$5"):                                      `line 8: "b" was posted with another`,
		haiku + task("b", "B", "$6"):                                       `line 8: "b" was posted with another`,
		haiku + task("b", "B", "$5") + hire:                                `line 8: "b" was posted with another`,
		haiku + task("d", "D", "$5") + hire + "every = '1h'\nperiods = 47": "line 8: roles: bad job: 47 periods of 1h0m0s must end",
		haiku + task("see", "C", "$5"):                                     `line 8: the scope of "see" was posted already, as "c"`,
	} {
		if _, err := newPoster(text, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
