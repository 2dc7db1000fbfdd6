package roles

import (
	"context"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/store"
)

// A book says which tasks are a role's, rations the seats for new ones, and ends the run.
// It is a [soloBook], or on a fleet's store a [fleetBook].
type book interface {
	// open starts the count, and keep keeps it until ctx ends.
	open(context.Context) error
	keep(context.Context)
	// closed receives Run's result once there is nothing more to do.
	closed() <-chan error

	// note changes a task's notes and has it looked at. A task that has notes is ours
	// until it is finished or forgotten; one that is finished stays so. Anything in also is part of the same write.
	note(ctx context.Context, id azzle.TaskID, change func(*notes), also ...func(*store.Tx) error) error
	// finish calls ended once the end is stored, and before Run can return.
	finish(ctx context.Context, id azzle.TaskID, ended func()) error
	// forget has a task considered afresh.
	forget(context.Context, azzle.TaskID) error
	has(context.Context, azzle.TaskID) (bool, error)
	list(context.Context) ([]azzle.TaskID, error)

	// line has each task considered once there is a seat for it.
	line(context.Context, []azzle.TaskID) error
	// sit takes a seat for considering a task, or puts the task in line for one.
	sit(context.Context, azzle.TaskID) (bool, error)
	// seat takes one whether or not any is free.
	seat(context.Context, azzle.TaskID) error
	// stand gives the seat up. If the task has been left with open notes, it is ours.
	stand(context.Context, azzle.TaskID) error

	// refuse stops the taking of tasks: in all of a fleet's processes, unless it is for errDrained.
	refuse(reason error)
	// pin keeps Run from returning, or lets it again.
	pin(bool)
	// count counts afresh. In a fleet, lastCount may be a second old.
	count(context.Context) (census, error)
	lastCount() census
}

// A census is a book's figures.
type census struct {
	open, seated, done int
	// seats is the MaxOpen of all the processes that take tasks, and others how many of them are not this one.
	seats, others int
	limit         int
}

// room is how many tasks can be added to the open ones.
func (c census) room() int {
	if c.limit > 0 {
		return min(c.seats, c.limit-c.done) - c.open
	}
	return c.seats - c.open
}

func (c census) free() int      { return c.room() - c.seated }
func (c census) empty() bool    { return c.open+c.seated == 0 }
func (c census) limitMet() bool { return c.limit > 0 && c.done >= c.limit }

// ahead returns how many tasks to get the deposit ready for. It grows with the
// role's record, so that a first task ties up no more than it needs.
func (c census) ahead() int {
	tasks := min(c.seats, c.done+c.open+1)
	if c.limit > 0 {
		tasks = min(tasks, c.limit-c.done-c.open)
	}
	return tasks
}

// binder is what both kinds of book have.
type binder struct {
	db             *store.Store
	notes          *store.Notes[notes]
	loop           *agenda
	limit, maxOpen int
	result         chan error
}

func (b *binder) closed() <-chan error { return b.result }

func (b *binder) close(result error) {
	select {
	case b.result <- result:
	default:
	}
}

// write reports whether the task is still open.
func (b *binder) write(tx *store.Tx, id azzle.TaskID, change func(*notes), also []func(*store.Tx) error) (open bool, err error) {
	for _, write := range also {
		if err := write(tx); err != nil {
			return false, err
		}
	}
	err = b.notes.UpdateIn(tx, id.String(), func(n *store.Note[notes]) error {
		if open = !n.Done; open {
			change(&n.Body)
		}
		return nil
	})
	return open, err
}

func markDone(n *store.Note[notes]) error {
	n.Body, n.Done = n.Body.kept(), true
	return nil
}

func parseIDs(names []string, err error) ([]azzle.TaskID, error) {
	ids := make([]azzle.TaskID, len(names))
	for i := 0; i < len(names) && err == nil; i++ {
		ids[i], err = azzle.ParseTaskID(names[i])
	}
	if err != nil {
		return nil, err
	}
	return ids, nil
}
