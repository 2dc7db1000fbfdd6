package roles

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
)

// beatEvery is how often a process says that it still has seats, and learns whether its run is over.
const beatEvery = time.Second

func (b *fleetBook) open(ctx context.Context) error {
	err := b.db.Update(ctx, func(tx *store.Tx) error {
		now, _ := tx.Now() // the next statement reports a failure
		return tx.Exec(`DELETE FROM role_members WHERE expires_at < $1`, now.Add(-resendAfter).UnixMilli())
	})
	if err == nil {
		_, err = b.count(ctx)
	}
	return err
}

func (b *fleetBook) keep(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case <-b.nudges:
		case <-time.After(beatEvery):
		case <-ctx.Done():
		}
		_, _ = b.count(ctx) // the loop reports a store that is away
	}
	_ = b.db.Update(context.WithoutCancel(ctx), func(tx *store.Tx) error { // or else its place expires
		now, _ := tx.Now()
		return tx.Exec(`UPDATE role_members SET expires_at = $3 WHERE scope = $1 AND name = $2`, b.scope, b.name, now.UnixMilli())
	})
}

func (b *fleetBook) nudge() {
	select {
	case b.nudges <- struct{}{}:
	default:
	}
}

func (b *fleetBook) set(change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change()
	b.nudge()
}

func (b *fleetBook) refuse(reason error) { b.set(func() { b.refusal = reason }) }
func (b *fleetBook) pin(pinned bool)     { b.set(func() { b.pinned = pinned }) }

// count is one beat.
func (b *fleetBook) count(ctx context.Context) (census, error) {
	b.beating.Lock()
	defer b.beating.Unlock()
	b.mu.Lock()
	refusal, pinned := b.refusal, b.pinned
	b.mu.Unlock()
	own := refusal
	c, err := b.change(ctx, func(tx *store.Tx, _ func(item)) (err error) {
		refusal, err = b.renew(tx, own)
		return err
	})
	if err != nil {
		return c, err
	}
	before := b.beaten
	b.beaten, b.spread = c, own != nil && !errors.Is(own, errDrained)
	over := c.empty() && (refusal != nil || c.limitMet())
	if errors.Is(refusal, errDrained) && !over {
		over, err = b.seenOut(ctx)
		over = over && c.others > 0
	}
	switch {
	case pinned && (c.open != before.open || c.others != before.others):
		b.loop.Poke(item{activity: tending}) // the last case may have ended in another process
	case over && !pinned:
		b.close(refusal)
	}
	return c, err
}

// seenOut reports whether the tasks that were open when it was first called have all ended.
func (b *fleetBook) seenOut(ctx context.Context) (bool, error) {
	open, err := b.list(ctx)
	if err != nil {
		return false, err
	}
	if b.owed == nil {
		b.owed = slices.Clone(open)
	}
	b.owed = slices.DeleteFunc(b.owed, func(id azzle.TaskID) bool { return !slices.Contains(open, id) })
	return len(b.owed) == 0, nil
}

// renew keeps this process among the members, and returns why it takes no more: its own reason, or another's.
// A process that starts later is not told, since its owner may have mended the cause.
func (b *fleetBook) renew(tx *store.Tx, own error) (refusal, err error) {
	seats, told := b.maxOpen, ""
	if own != nil {
		seats = 0
	}
	// The last statement reports a failure of these.
	now, _ := tx.Now()
	if own != nil && !errors.Is(own, errDrained) && !b.spread {
		_ = tx.Exec(`UPDATE role_members SET seats = 0, refusal = $2 WHERE scope = $1 AND refusal = ''`, b.scope, encodeRefusal(own))
	}
	_, err = tx.Get(`INSERT INTO role_members (scope, name, crew, seats, refusal, expires_at) VALUES ($1, $2, $3, $4, '', $5)
		ON CONFLICT (scope, name) DO UPDATE SET expires_at = excluded.expires_at,
			seats = CASE WHEN role_members.refusal = '' THEN excluded.seats ELSE 0 END
		RETURNING refusal`, []any{b.scope, b.name, b.crew, seats, now.Add(store.LeaseTerm).UnixMilli()}, &told)
	if own != nil || told == "" {
		return own, err
	}
	var other toldError
	return &other, errors.Join(err, json.Unmarshal([]byte(told), &other))
}

// refusalKinds are the errors that a caller of Run can tell apart, whichever process met them.
var refusalKinds = []error{ErrNoMoreJobs, pay.ErrBudgetExhausted, pay.ErrOverBudget, pay.ErrPayee, pay.ErrDenied, azzle.ErrOverCap}

// A toldError is the refusal of another process.
type toldError struct {
	Text  string
	Kinds []string
}

func (e *toldError) Error() string { return e.Text }
func (e *toldError) Is(kind error) bool {
	return slices.Contains(e.Kinds, kind.Error())
}

func encodeRefusal(err error) string {
	told := toldError{Text: err.Error()}
	for _, kind := range refusalKinds {
		if errors.Is(err, kind) {
			told.Kinds = append(told.Kinds, kind.Error())
		}
	}
	text, _ := json.Marshal(told) // it is only strings
	return string(text)
}
