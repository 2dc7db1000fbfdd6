package azzle

import (
	"context"
	"fmt"

	"github.com/souk/souk/settlement/evm"
)

// series names writes that each close part of a gap, such as between the deposit
// and what it should be. They are numbered in the journal. Each is planned while its
// number is held and after all before it have landed, so two callers cannot fill
// the same gap, nor can one caller before and after a crash.
type series string

func (s series) key(n uint64) string { return fmt.Sprintf("%s/%d", s, n) }

// newest returns the number of the series' last write, or 0.
func (c *Client) newest(ctx context.Context, s series) (uint64, error) {
	known, _ := c.seriesFloors.LoadOrStore(s, uint64(0))
	n, err := c.newestNumber(ctx, known.(uint64), s.key)
	c.seriesFloors.Store(s, n)
	return n, err
}

// converge sees the series' last write through, and then makes w until it returns errDone.
func (c *Client) converge(ctx context.Context, s series, w write) error {
	if err := c.writable(); err != nil {
		return fail(w.op, TaskID{}, err)
	}
	var resumed bool
	prepare := w.prepare
	w.prepare = func(ctx context.Context) (*evm.Call, error) {
		resumed = false
		return prepare(ctx)
	}
	n, err := c.newest(ctx, s)
	for n = max(1, n); err == nil; {
		resumed = true
		w.key, w.terms = s.key(n), s.key(n)
		var receipt *evm.Receipt
		receipt, err = c.send(ctx, w)
		switch {
		case receipt != nil:
			n++
		case resumed && failedOnChain(err):
			err = nil // what was signed before a crash may have expired, as a swap does
		case err == nil:
			return nil
		}
	}
	return fail(w.op, TaskID{}, err)
}

func nothingNew(context.Context) (*evm.Call, error) { return nil, errDone }
