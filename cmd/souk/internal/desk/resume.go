package desk

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
)

// retryWindow is how long a repeat asks again for a result that was paid for and never came.
const retryWindow = time.Hour

// Resumably runs a payment for which the user gave no key. Until a run has ended well, the same
// command gets the same key, so that repeating it after an interruption or a lost reply pays once.
func (d *Desk) Resumably(ctx context.Context, command []byte, run func(key string, resumed bool) error) error {
	unfinished, name := store.NewNotes[string](d.agent.Store, "desk/unfinished"), fmt.Sprintf("%x", sha256.Sum256(command))
	var key string
	var resumed bool
	if err := unfinished.Update(ctx, name, func(n *store.Note[string]) error {
		if resumed = n.Body != ""; !resumed {
			n.Body = strings.ToLower(rand.Text())
		}
		key = n.Body
		return nil
	}); err != nil {
		return err
	}
	err := run(key, resumed)
	if ctx = context.WithoutCancel(ctx); err != nil && !d.nothingToResume(ctx, key, resumed, err) {
		return err
	}
	return errors.Join(err, unfinished.Delete(ctx, name))
}

func (d *Desk) nothingToResume(ctx context.Context, key string, resumed bool, failure error) bool {
	op, err := d.agent.Gate.Operation(ctx, key)
	switch {
	case errors.Is(failure, pay.ErrOtherTerms):
		return err == nil && op.State != pay.Unknown
	case err == nil && op.State == pay.Paid:
		// Only a seller can withhold a result for good. What follows a transaction on AZZLE can be finished however late.
		withheld := !strings.HasPrefix(op.Rail, "azzle/") && !errors.Is(failure, context.Canceled)
		return withheld && time.Since(op.CreatedAt) > retryWindow
	case err == nil && op.State == pay.Unknown, err != nil && !errors.Is(err, pay.ErrNotFound):
		return false
	case pay.StateOf(failure) != pay.Unpaid, errors.Is(failure, pay.ErrApprovalRequired):
		return false
	}
	// An earlier run may have got further than this one, unless this one reached the gate.
	return !resumed || errors.Is(failure, pay.ErrRefused)
}
