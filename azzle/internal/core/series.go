package core

import (
	"context"
	"fmt"

	"github.com/souk/souk/settlement/evm"
)

// Series names writes that each close part of a gap, such as between the deposit
// and what it should be. They are numbered in the journal. Each is planned while its
// number is held and after all before it have landed, so two callers cannot fill
// the same gap, nor can one caller before and after a crash.
type Series string

// Key names the nth write.
func (s Series) Key(n uint64) string { return fmt.Sprintf("%s/%d", s, n) }

// Newest returns the number of the series' last write, or 0.
func (c *Writer) Newest(ctx context.Context, s Series) (uint64, error) {
	known, _ := c.seriesFloors.LoadOrStore(s, uint64(0))
	n, err := c.NewestNumber(ctx, known.(uint64), s.Key)
	c.seriesFloors.Store(s, n)
	return n, err
}

// Converge sees the series' last write through, and then makes w until it returns ErrDone.
// The receipt is that of the last write that it saw land, if any.
func (c *Writer) Converge(ctx context.Context, s Series, w Write) (last *evm.Receipt, _ error) {
	if err := c.Writable(); err != nil {
		return nil, Fail(w.Op, w.Task, err)
	}
	var resumed bool
	prepare := w.Prepare
	w.Prepare = func(ctx context.Context) (*evm.Call, error) {
		resumed = false
		return prepare(ctx)
	}
	n, err := c.Newest(ctx, s)
	for n = max(1, n); err == nil; {
		resumed = true
		w.Key, w.Terms = s.Key(n), s.Key(n)
		var receipt *evm.Receipt
		receipt, err = c.Send(ctx, w)
		switch {
		case receipt != nil && !resumed && w.Once:
			return receipt, nil
		case receipt != nil:
			last, n = receipt, n+1
		case resumed && FailedOnChain(err):
			err = nil // what was signed before a crash may have expired, as a swap does
		case err == nil:
			return last, nil
		}
	}
	return nil, Fail(w.Op, w.Task, err)
}

// NothingNew prepares a write that is only to be seen through.
func NothingNew(context.Context) (*evm.Call, error) { return nil, ErrDone }
