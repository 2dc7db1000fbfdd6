package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"syscall"
	"time"
)

const (
	perCall   = "µs/call"
	perSecond = "calls/s"
)

// calls is a contest in which each side makes one call for each input, one
// after another, and never has to wait.
type calls[In, Out any] struct {
	// setup is given to each peer once, as JSON.
	setup any
	// perRound is enough calls for a round to include garbage collection.
	perRound int
	input    func() (In, error)
	ours     func(context.Context, In) (Out, error)
	// check is applied to every output of every side.
	check func(In, Out) error
	// server, if there is one, is closed with the contest.
	server io.Closer

	*node
	inputs []In
}

func (c *calls[In, Out]) start(ctx context.Context, id string) (_ contest, err error) {
	c.node, err = startNode(ctx, id, c.setup)
	return c, err
}

func (c *calls[In, Out]) Close() error {
	err := c.node.Close()
	if c.server != nil {
		err = errors.Join(err, c.server.Close())
	}
	return err
}

func (c *calls[In, Out]) deal() (err error) {
	c.inputs = make([]In, c.perRound)
	for i := range c.inputs {
		if c.inputs[i], err = c.input(); err != nil {
			return err
		}
	}
	return nil
}

// A batch is one side's part in a round.
type batch[Out any] struct {
	Outputs []Out
	Wall    time.Duration
	CPU     time.Duration
}

func (c *calls[In, Out]) play(ctx context.Context, side string) (_ float64, err error) {
	var b batch[Out]
	if side == souk {
		b, err = c.playOurs(ctx)
	} else {
		err = c.ask(map[string]any{"peer": side, "inputs": c.inputs}, &b)
	}
	if err != nil {
		return 0, err
	}
	if len(b.Outputs) != len(c.inputs) {
		return 0, fmt.Errorf("%d results for %d inputs", len(b.Outputs), len(c.inputs))
	}
	for i, in := range c.inputs {
		if err := c.check(in, b.Outputs[i]); err != nil {
			return 0, fmt.Errorf("wrong result: %w", err)
		}
	}
	// Other programs inflate wall time, and a runtime's helper threads inflate
	// CPU time. The lesser is the closer to what a caller on an idle machine sees.
	return float64(min(b.Wall, b.CPU)) / float64(time.Microsecond) / float64(len(c.inputs)), nil
}

func (c *calls[In, Out]) playOurs(ctx context.Context) (b batch[Out], err error) {
	b.Outputs = make([]Out, len(c.inputs))
	startCPU, start := cpuTime(), time.Now()
	for i, in := range c.inputs {
		if b.Outputs[i], err = c.ours(ctx, in); err != nil {
			return b, err
		}
	}
	b.Wall, b.CPU = time.Since(start), cpuTime()-startCPU
	return b, nil
}

// cpuTime reads the counter behind Node's process.cpuUsage.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only on bad arguments.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func expect[T comparable](got, want T) error {
	if got != want {
		return fmt.Errorf("got %v, want %v", got, want)
	}
	return nil
}
