package brain_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/devnet/devnettest"
	poster "github.com/souk/souk/examples/poster/bot"
	verifier "github.com/souk/souk/examples/verifier/bot"
	worker "github.com/souk/souk/examples/worker/bot"
	"github.com/souk/souk/settlement/money"
)

// contractor answers every question, and notes each in a diary. It asks $30 and comes down to $20.
// Its first try at a part titled "final" is sent back.
func contractor(input []byte) {
	var q struct {
		Ask, Changes, RewardUSD string
		Offer                   *json.RawMessage
		Proof                   struct{ Capability, SampleOutputURI string }
		Work                    struct{ Text string }
		Part                    struct {
			Number int
			Title  string
		}
	}
	must(0, json.Unmarshal(input, &q))
	note := fmt.Sprint(q.Ask, " ", q.Part.Number, " ", q.Changes, q.Work.Text, q.Proof.Capability, q.Proof.SampleOutputURI)
	switch {
	case q.Offer != nil:
		note = fmt.Sprintf("offer $%.0f %s", must(json.Number(q.RewardUSD).Float64()), *q.Offer)
		fallthrough
	case q.Ask == "accept":
		fmt.Print(`{"accept": true, "least": "$20", "asking": "$30", "proofs": {"go": {"sampleOutputUri": "data:,hi"}}}`)
	case q.Ask == "work":
		fmt.Print("<", q.Part.Title, q.Changes, ">")
	case q.Work.Text == "<final>":
		fmt.Print(`{"accept": false, "revise": true, "reason": "!"}`)
	default:
		fmt.Print(`{"accept": true}`)
	}
	diary := must(os.OpenFile(os.Getenv("DIARY"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600))
	must(fmt.Fprintln(diary, strings.TrimSpace(note)))
}

// A firm is the three example bots, each run by the contractor.
type firm struct {
	*devnettest.Network
	poster *souk.Agent
	diary  string
	ended  chan error
}

// startFirm posts a file in which WORKER and VERIFIER stand for those agents' addresses.
func startFirm(t *testing.T, file string, optedIn bool) *firm {
	t.Parallel()
	f := &firm{Network: devnettest.Start(t), diary: filepath.Join(t.TempDir(), "diary"), ended: make(chan error, 1)}
	f.poster = f.Agent(t, "poster")
	cmd, agents := self(t, "contractor", "DIARY="+f.diary), f.Info().Agents
	file = strings.NewReplacer("WORKER", agents["worker"].EVM.Hex(), "VERIFIER", agents["verifier"].EVM.Hex()).Replace(file)
	bot := must(poster.New(t.Context(), f.poster, poster.Options{File: write(t, file), Check: cmd}))
	f.Run(t, must(worker.New(f.Agent(t, "worker"), worker.Options{Accept: cmd, Exec: cmd, Parts: optedIn})))
	f.Run(t, must(verifier.New(f.Agent(t, "verifier"), verifier.Options{Check: cmd, Attest: optedIn})))
	t.Cleanup(f.Attach(bot))
	go func() { f.ended <- bot.Run(t.Context()) }()
	f.Settle()
	return f
}

func (f *firm) asked() []string {
	return strings.Split(strings.TrimSpace(string(must(os.ReadFile(f.diary)))), "\n")
}

func TestAFileHiresByMilestoneWithProofsRevisionsAndAQuorum(t *testing.T) {
	f := startFirm(t, task("manual", "Translate", "$25")+`worker = "WORKER"
opening = "$10"
capabilities = ["go"]
milestones = ["draft", {title = "final", share = 3}]
verifiers = ["VERIFIER"]
quorum = 1
`, true)
	want := []string{
		`offer $10 {"capabilities":["go"],"milestones":[{"title":"draft","share":1},{"title":"final","share":3}]}`, "vet 0 godata:,hi", "accept 0",
		"work 1", "check 1 <draft>", "attest 1 <draft>",
		"work 2", "check 2 <final>", "work 2 !", "check 2 <final!>", "attest 2 <final!>",
	}
	if got := f.asked(); !slices.Equal(got, want) {
		t.Errorf("asked %q\nwant  %q", got, want)
	}
	tasks := onChain(t, f.poster)
	if len(tasks) != 1 || tasks[0].State != azzle.Completed || tasks[0].Scope != "" || tasks[0].Value < 20*money.Dollar || tasks[0].Value > 25*money.Dollar+money.Cent {
		t.Fatalf("tasks: %s", must(json.Marshal(tasks)))
	}
	if err := <-f.ended; err != nil {
		t.Error(err)
	}
}

const hourly = "worker = 'WORKER'\nevery = '1 hour'\nperiods = 2\n"

func TestAFilePaysByTheHour(t *testing.T) {
	f := startFirm(t, task("watch", "Watch", "$30")+hourly, true)
	for halves := range 3 {
		task := onChain(t, f.poster)[0]
		if paid := task.Released.Add(task.Released); paid.IsZero() != (halves == 0) || (task.State == azzle.Completed) != (halves == 2) {
			t.Fatalf("after %d hours the task is %s, and %s of %s is paid", halves, task.State, task.Released, task.Total)
		}
		f.Advance(time.Hour + time.Minute)
	}
}

func TestWhatFindsNoDealCostsNothingAndHoldsUpNoOtherTask(t *testing.T) {
	f := startFirm(t, task("cheap", "Hired too cheaply", "$15")+"worker = 'WORKER'\n"+task("parts", "In parts", "$30")+hourly+
		task("low", "Listed too cheaply", "$15")+task("attested", "Needs a verifier", "$30")+"verifiers = 'VERIFIER'\nquorum = 1", false)
	f.Advance(4 * time.Hour)
	tasks := onChain(t, f.poster)
	if len(tasks) != 2 || tasks[0].State != azzle.Posted || tasks[1].State != azzle.Active || tasks[1].DeliveredAt.IsZero() {
		t.Fatalf("tasks: %s", must(json.Marshal(tasks)))
	}
	if asked := f.asked(); slices.ContainsFunc(asked, func(q string) bool { return strings.HasPrefix(q, "attest") || strings.Contains(q, "periods") }) {
		t.Errorf("without --parts and --attest, the command was asked %q", asked)
	}
}
