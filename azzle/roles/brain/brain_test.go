package brain_test

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/azzle/roles/brain"
	"github.com/souk/souk/command"
	"github.com/souk/souk/settlement/money"
)

// TestMain lets the test binary be the owner's command.
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "be" {
		os.Exit(m.Run())
	}
	input := must(io.ReadAll(os.Stdin))
	switch os.Args[2] {
	case "printer":
		fmt.Print(string(must(hex.DecodeString(os.Getenv("PRINT")))))
	case "crasher":
		fmt.Print(`{"accept": true}`)
		os.Exit(1)
	case "parrot":
		fmt.Printf(`{"accept": false, "reason": %s}`, must(json.Marshal(string(input))))
	case "artist":
		artist(input)
	case "contractor":
		contractor(input)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func self(t *testing.T, role string, env ...string) *command.Command {
	// Under the race detector, a process would sleep a second before it exits.
	cmd := must(command.New(`"`+os.Args[0]+`" be `+role, &command.Options{Env: append(env, "GORACE=atexit_sleep_ms=0")}))
	t.Cleanup(cmd.Close)
	return cmd
}

func printing(t *testing.T, output string) *command.Command {
	return self(t, "printer", "PRINT="+hex.EncodeToString([]byte(output)))
}

func someTask() *azzle.Task {
	task := &azzle.Task{
		ID: must(azzle.ParseTaskID("v2:micro:7")), Poster: common.Address{19: 1}, Worker: common.Address{19: 2}, Scope: `say "hi"`,
		Total: money.Asset{Symbol: "AZL", Decimals: 18}.MustParse("1500.5"), Value: 5 * money.Dollar, Deadline: time.Unix(86400, 0),
	}
	task.Block.Time = time.Unix(0, 0)
	return task
}

func TestWhatACommandReads(t *testing.T) {
	const task = `"id":"v2:micro:7","scope":"say \"hi\"","poster":"0x0000000000000000000000000000000000000001",` +
		`"rewardAZL":"1500.5","rewardUSD":"5","deadline":"1970-01-02T00:00:00Z","now":"1970-01-01T00:00:00Z",` +
		`"worker":"0x0000000000000000000000000000000000000002"`
	hour := roles.Part{Index: 1, UpTo: someTask().Total, Due: time.Unix(7200, 0)}
	const part = `,"part":{"number":2,"last":true,"due":"1970-01-01T02:00:00Z","upToAZL":"1500.5"}`
	revised := must(brain.Revise(self(t, "parrot"))(t.Context(), someTask(), hour, "louder"))
	var echo struct{ Reason string }
	must(0, json.Unmarshal(revised, &echo))
	parrot, text, binary := self(t, "parrot"), &roles.Delivery{Output: []byte("hi")}, &roles.Delivery{Output: []byte{0xff}}
	dispute := &roles.Case{
		Task:   someTask(),
		Poster: &roles.Evidence{Claim: roles.ClaimQuality, Reason: "bad", Work: binary},
		Worker: &roles.Evidence{Claim: roles.ClaimPayment, Reason: "good", Work: text},
	}
	for want, got := range map[string]string{
		`{"ask":"work",` + task + part + `,"changes":"louder"}`:               echo.Reason,
		`{"ask":"attest",` + task + part + `,"work":{"base64":"","text":""}}`: must(brain.Attest(parrot)(t.Context(), someTask(), &roles.Delivery{Part: hour})).Reason,
		`{"ask":"check",` + task + `,"work":{"base64":"aGk=","text":"hi"}}`:   must(brain.Check(parrot)(t.Context(), someTask(), text)).Reason,
		`{"ask":"judge",` + task + `}`:                                        must(brain.Judge(parrot)(t.Context(), &roles.Case{Task: someTask()})).Reason,
		`{"ask":"judge",` + task + `,"work":{"base64":"aGk=","text":"hi"},` +
			`"posterEvidence":{"claim":"quality","reason":"bad","work":{"base64":"/w==","text":null}},` +
			`"workerEvidence":{"claim":"payment","reason":"good"}}`: must(brain.Judge(parrot)(t.Context(), dispute)).Reason,
	} {
		if got != want+"\n" {
			t.Errorf("got  %swant %s", got, want)
		}
	}
}

func TestRulings(t *testing.T) {
	for output, want := range map[string]roles.Ruling{
		`{"accept": true}`: {Outcome: azzle.WorkerWins},
		"\ufeff{\"accept\":true,\"reason\":null}\r\n":         {Outcome: azzle.WorkerWins},
		`{"reason": "late", "accept": false}`:                 {Outcome: azzle.PosterWins, Reason: "late"},
		`{"accept": false, "revise": true, "reason": "dull"}`: {Outcome: azzle.PosterWins, Reason: "dull"},
		`{"split": 33.33}`:                                    {Outcome: azzle.Split, WorkerBps: 3333},
	} {
		if got, err := brain.Judge(printing(t, output))(t.Context(), &roles.Case{Task: someTask()}); got != want || err != nil {
			t.Errorf("%q: got %+v, %v", output, got, err)
		}
	}
}

func TestNothingElseIsADecision(t *testing.T) {
	for _, output := range []string{
		"", "true", "{}", `{"accept": "false"}`, `{"accept": null}`, `{"Accept": true}`, `{"accept": true`, `{"accept": true, "reason": 1}`,
		`{"accept": true}` + "\n" + `{"accept": false}`, `{"accept": false, "reason": "", "accept": true}`,
		`{"accept": false, "split": 90}`, `{"split": 0}`, `{"split": 0.6}`, `{"split": 705.36}`, `{"split": "60"}`,
		`{"accept": true, "revise": true, "reason": "x"}`, `{"accept": false, "revise": true}`, `{"revise": true, "reason": "x"}`, `{"accept": true, "least": "$1"}`,
	} {
		got, err := brain.Judge(printing(t, output))(t.Context(), &roles.Case{Task: someTask()})
		if got != (roles.Ruling{}) || err == nil || !strings.Contains(err.Error(), "no answer") {
			t.Errorf("%q: got %+v, %v", output, got, err)
		}
	}
	for _, cmd := range []*command.Command{self(t, "crasher"), printing(t, "")} {
		accept, acceptErr := brain.Accept(cmd, nil)(t.Context(), someTask())
		output, workErr := brain.Work(cmd)(t.Context(), someTask())
		verdict, checkErr := brain.Check(cmd)(t.Context(), someTask(), &roles.Delivery{})
		if accept || output != nil || verdict.Accept || acceptErr == nil || workErr == nil || checkErr == nil {
			t.Errorf("got %t, %v; %q, %v; %+v, %v", accept, acceptErr, output, workErr, verdict, checkErr)
		}
	}
	if _, err := brain.Check(printing(t, `{"split": 50}`))(t.Context(), someTask(), &roles.Delivery{}); err == nil {
		t.Error("a poster split a task")
	}
}

func TestAPriceThatIsUnclearIsNoAnswer(t *testing.T) {
	for fields, want := range map[string]string{
		`"least": 4`:                            `"least": it has a value`,
		`"least": "4"`:                          "neither dollars nor AZL",
		`"least": "$1,000"`:                     "comma",
		`"asking": "$4"`:                        `"asking" needs a "least"`,
		`"least": "$5", "asking": "$4"`:         `"asking" needs a "least"`,
		`"least": "5 AZL", "asking": "$9"`:      `"asking" needs a "least"`,
		`"proofs": {"go": {"sample": "a.zip"}}`: `unknown field "sample"`,
	} {
		accept, err := brain.Accept(printing(t, `{"accept": true, `+fields+`}`), nil)(t.Context(), someTask())
		if accept || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %t, %v; want %s", fields, accept, err, want)
		}
	}
}
