//go:build unix

package examples_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/program"
	"github.com/souk/souk/settlement/money"
)

const (
	acceptAll = `echo '{"accept": true}'`
	day       = 24 * time.Hour
)

func job(id string) string {
	return fmt.Sprintf("[[task]]\nid = %q\nscope = 'Do %[1]s'\nreward = '$20'\nduration = '2d'\n", id)
}

func stake(task *azzle.Task, deadline time.Time, atRisk money.Amount) string {
	return fmt.Sprint(task.ID, " ", deadline.UTC(), " ", string(must(json.Marshal(atRisk))))
}

func TestAStopSaysWhatIsAtStakeAndADrainSeesItThrough(t *testing.T) {
	o := newOwner(t)
	o.write("tasks.toml", job("a")+job("b")+job("c"))
	post := []string{"--file", "tasks.toml", "--check", acceptAll}
	work := []string{"--exec", `sh -c 'until [ -e go-ahead ]; do sleep 0.1; done; echo work'`}
	poster := o.start("poster", "poster", append(post, "--tasks", "2")...)
	o.until("two are listed", func() bool { return o.task(1).Scope != "" && o.task(2).Scope != "" })
	worker := o.start("worker", "worker", append(work, "--tasks", "1")...)
	o.until("one is funded", func() bool { return o.task(1).State == azzle.Active || o.task(2).State == azzle.Active })
	taken, left := o.task(1), o.task(2)
	if left.State == azzle.Active {
		taken, left = left, taken
	}

	if got, want := worker.stop(os.Interrupt), []string{stake(taken, taken.Deadline, taken.Total)}; !slices.Equal(got, want) {
		t.Errorf("the worker warned of %q, want %q", got, want)
	}
	// The poster's deadlines count from the newest block: work may be delivered, or a task claimed, in the next.
	before := must(o.market.Head(t.Context())).Time
	got := poster.stop(syscall.SIGTERM)
	var want []string
	for now := before; !slices.Equal(got, want) || len(got) == 0; now = now.Add(time.Second) {
		if now.After(must(o.market.Head(t.Context())).Time) {
			t.Fatalf("the poster warned of %q, want about %q", got, want)
		}
		want = []string{stake(taken, now.Add(azzle.PosterDisputeGrace), taken.Total), stake(left, now.Add(azzle.FundingWindow), left.Total)}
	}

	o.write("go-ahead", "")
	poster, worker = o.start("poster", "poster", append(post, "--drain")...), o.start("worker", "worker", append(work, "--drain")...)
	if stakes := worker.exits(0); stakes != nil || o.task(taken.ID.Number).State != azzle.Completed {
		t.Errorf("the worker left its task %s, and warned of %q", o.task(taken.ID.Number).State, stakes)
	}
	must(0, o.Advance(t.Context(), 2*day))
	if stakes, left := poster.exits(0), o.task(left.ID.Number); stakes != nil || left.State != azzle.Cancelled || !left.FundingDeadline.IsZero() {
		t.Errorf("the other task is %s with the worker %s, and the poster warned of %q", left.State, left.Worker, stakes)
	}
	if third := o.task(3); third.Scope != "" {
		t.Errorf("a draining poster posted %q", third.Scope)
	}
}

func TestASupervisorVetoesAndTheVerifierDrains(t *testing.T) {
	o := newOwner(t)
	o.write("tasks.toml", job("a")+fmt.Sprintf("supervisor = '%s'\nveto_window = '6h'", o.Info().Agents["buyer"].EVM))
	verifier := o.start("verifier", "verifier", "--check", `sh -c 'touch asked; sleep 600'`)
	poster, worker := o.start("poster", "poster", "--file", "tasks.toml", "--check", acceptAll), o.start("worker", "worker", "--exec", "echo work")
	o.until("the work is delivered", func() bool { return !o.task(1).DeliveredAt.IsZero() })

	o.start("poster", "buyer", "--veto", "").exits(program.ExitUsage)
	o.start("poster", "buyer", "--veto", o.task(1).ID.String(), "--reason", "not needed").exits(0)
	o.until("the worker has given evidence", func() bool { d := o.task(1).Dispute; return d != nil && d.WorkerEvidence.Big().Sign() > 0 })
	worker.says(`"to":"` + strings.ToLower(o.Info().Agents["verifier"].EVM.Hex()))
	must(0, o.Advance(t.Context(), 3*day+time.Minute))
	o.until("the verifier is judging", func() bool { _, err := os.Stat(filepath.Join(o.dir, "asked")); return err == nil })
	task, bond := o.task(1), must(o.market.Account(t.Context(), o.Info().Agents["verifier"].EVM)).MinimumBond
	if got, want := verifier.stop(syscall.SIGTERM), []string{stake(task, task.Dispute.RulingDeadline, bond)}; !slices.Equal(got, want) {
		t.Errorf("the verifier warned of %q, want %q", got, want)
	}

	verifier = o.start("verifier", "verifier", "--check", acceptAll, "--drain")
	if stakes, task := verifier.exits(0), o.task(1); stakes != nil || task.Outcome != azzle.WorkerWins {
		t.Errorf("the ruling is %s, and the verifier warned of %q", task.Outcome, stakes)
	}
	poster.exits(0)
}

func TestAVerifierJoinsAndRetires(t *testing.T) {
	o := newOwner(t)
	must(0, o.AddAgent("newcomer"))
	account := func() *azzle.Account { return must(o.market.Account(t.Context(), o.Info().Agents["newcomer"].EVM)) }
	before, other := account().AZL, "--other-manifest="+o.ManifestFile("standard")
	o.start("verifier", "newcomer", "--join", "--retire", other).exits(program.ExitUsage)

	joiner := o.start("verifier", "newcomer", "--join", other)
	o.until("it has a seat", func() bool { return account().OnPanel })
	joiner.stop(os.Interrupt)
	if a := account(); !a.Eligible || a.AZL.Cmp(before) >= 0 {
		t.Fatalf("eligible: %t, with %s of %s", a.Eligible, a.AZL, before)
	}

	leaver := o.start("verifier", "newcomer", "--retire", other)
	o.until("it has left, and asked for its bond", func() bool { a := account(); return !a.OnPanel && !a.Eligible })
	o.until("it has retired", func() bool {
		must(0, o.Advance(t.Context(), day))
		return leaver.hasEnded()
	})
	leaver.exits(0)
	if a := account(); !a.AZL.Equal(before) {
		t.Errorf("it has %s of its %s", a.AZL, before)
	}
}
