package azzle

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/settlement/money"
)

// Filter selects the tasks that meet all of its fields that are set. Nil selects all.
type Filter struct {
	Poster, Worker common.Address
	// Party selects an account's tasks, as poster or as worker.
	Party  common.Address
	States []State
	// MinValue and MaxValue bound [Task.Value].
	MinValue, MaxValue money.USD
	// MinTimeLeft is the least time to the deadline.
	MinTimeLeft time.Duration
	// Text must occur in the scope, in any letter case.
	Text string
}

func (f *Filter) validate() error {
	return cmp.Or(
		unless(f.MinValue >= 0 && f.MaxValue >= 0 && f.MinTimeLeft >= 0, ErrInvalid, "MinValue, MaxValue and MinTimeLeft must not be negative"),
		unless(f.MaxValue == 0 || f.MinValue <= f.MaxValue, ErrInvalid, "MinValue is %s, above MaxValue of %s; swap them", f.MinValue, f.MaxValue),
	)
}

// matchesRow tests what the registry's own record of a task can tell.
func (f *Filter) matchesRow(t *Task) bool {
	is := func(wanted common.Address, found ...common.Address) bool {
		return wanted == common.Address{} || slices.Contains(found, wanted)
	}
	return t.State != 0 && is(f.Poster, t.Poster) && is(f.Worker, t.Worker) && is(f.Party, t.Poster, t.Worker) &&
		(len(f.States) == 0 || slices.Contains(f.States, t.State)) &&
		(f.MinTimeLeft == 0 || t.Deadline.Sub(t.Block.Time) >= f.MinTimeLeft)
}

func (f *Filter) matches(t *Task) bool {
	return f.matchesRow(t) && t.Value >= f.MinValue && (f.MaxValue == 0 || t.Value <= f.MaxValue) &&
		(f.Text == "" || strings.Contains(strings.ToLower(t.Scope), strings.ToLower(f.Text)))
}
