package souk

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
)

const (
	// alertQuiet is how long an alert is not repeated.
	alertQuiet = time.Hour
	// alertMemory is how long [Alerts] lists one.
	alertMemory = 24 * time.Hour
	// maxAlerts bounds the alerts that wait, and those of one quiet period. The log has the rest.
	maxAlerts = 256
	// alertTimeout bounds each call of the hook, and the delivery of what is left on closing.
	alertTimeout = 30 * time.Second
	// unknownTooLong is ample for any rail that can settle an outcome by itself.
	unknownTooLong = 30 * time.Minute
)

// An Alert is something that needs the owner, such as an approval, a pause or a task in danger.
// Each record that [Agent.Logger] gets at the level of an error is one, a bot's own too.
type Alert struct {
	Time    time.Time `json:"time"`
	Message string    `json:"message"`
	// Details are the record's attributes. They may quote a stranger.
	Details map[string]string `json:"details,omitempty"`
}

// subject tells one alert from another, whatever the errors and amounts of the moment.
func (a *Alert) subject() string {
	return fmt.Sprintf("%.150s/%.80s%.80s%.80s%.80s", a.Message, a.Details["task"], a.Details["request"], a.Details["operation"], a.Details["reason"])
}

// Alerts lists those that any process on the store has raised since a time, newest first.
// They are kept for a day.
func Alerts(ctx context.Context, db *store.Store, since time.Time) ([]Alert, error) {
	stored, err := storedAlerts(ctx, db)
	alerts := slices.DeleteFunc(slices.Collect(maps.Values(stored)), func(a Alert) bool { return a.Time.Before(since) })
	slices.SortFunc(alerts, func(a, b Alert) int { return b.Time.Compare(a.Time) })
	return alerts, err
}

func alertNotes(db *store.Store) *store.Notes[Alert] { return store.NewNotes[Alert](db, "alerts") }

func storedAlerts(ctx context.Context, db *store.Store) (map[string]Alert, error) {
	notes, alerts := alertNotes(db), map[string]Alert{}
	subjects, err := notes.Open(ctx)
	for _, subject := range subjects {
		note, found, err := notes.Get(ctx, subject)
		if err != nil {
			return nil, err
		}
		if found {
			alerts[subject] = note.Body
		}
	}
	return alerts, err
}

// An alarm takes alerts from the log to the hook and the store. It works apart from
// whatever logs, which may hold a transaction or have a deadline.
type alarm struct {
	hook    func(context.Context, Alert)
	now     func() time.Time
	log     *slog.Logger
	waiting chan Alert
	raised  map[string]time.Time
}

func newAlarm(opts *Options) *alarm {
	a := &alarm{hook: opts.NeedsOwner, now: opts.Now, waiting: make(chan Alert, maxAlerts), raised: map[string]time.Time{}}
	if a.now == nil {
		a.now = time.Now
	}
	a.log = slog.New(slog.NewMultiHandler(opts.Logger.Handler(), alertHandler{alarm: a}))
	return a
}

// run returns once ctx has ended and the alerts that were waiting are delivered.
func (a *alarm) run(ctx context.Context, gate *pay.Gate) {
	lasting, giveUp := context.WithCancel(context.WithoutCancel(ctx))
	defer giveUp()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(alertTimeout, giveUp) })()
	rounds := time.NewTicker(time.Minute)
	defer rounds.Stop()
	for a.doRound(ctx, gate); ctx.Err() == nil || len(a.waiting) > 0; {
		select {
		case alert := <-a.waiting:
			a.deliver(lasting, gate.Store(), alert)
		case <-rounds.C:
			a.doRound(ctx, gate)
		case <-ctx.Done():
		}
	}
}

func (a *alarm) deliver(ctx context.Context, db *store.Store, alert Alert) {
	maps.DeleteFunc(a.raised, func(_ string, at time.Time) bool { return alert.Time.Sub(at) >= alertQuiet })
	if _, repeated := a.raised[alert.subject()]; repeated || len(a.raised) >= maxAlerts {
		return
	}
	a.raised[alert.subject()] = alert.Time
	if a.hook != nil {
		ctx, cancel := context.WithTimeout(ctx, alertTimeout)
		defer cancel()
		a.hook(ctx, alert) // first, since the store may be what is wrong
	}
	err := alertNotes(db).Update(ctx, alert.subject(), func(n *store.Note[Alert]) error {
		n.Body = alert
		return nil
	})
	if err != nil {
		a.log.DebugContext(ctx, "cannot store an alert", "error", err)
	}
}

func (a *alarm) doRound(ctx context.Context, gate *pay.Gate) {
	if err := errors.Join(a.raiseUnknown(ctx, gate), a.forgetOld(ctx, gate.Store())); err != nil && ctx.Err() == nil {
		a.log.ErrorContext(ctx, "the store fails, and nothing can be signed without it", "error", err)
	}
}

func (a *alarm) raiseUnknown(ctx context.Context, gate *pay.Gate) error {
	for op, err := range gate.Operations(ctx, pay.Query{State: pay.Unknown}) {
		if err != nil {
			return err
		}
		alert := Alert{Message: "an outcome is still unknown; see `souk ledger --state unknown`", Details: map[string]string{"operation": op.Key}}
		if at, raised := a.raised[alert.subject()]; a.now().Sub(op.UpdatedAt) > unknownTooLong && (!raised || a.now().Sub(at) >= alertQuiet) {
			a.log.ErrorContext(ctx, alert.Message, "operation", op.Key, "purpose", op.Purpose)
		}
	}
	return nil
}

func (a *alarm) forgetOld(ctx context.Context, db *store.Store) error {
	stored, err := storedAlerts(ctx, db)
	for subject, alert := range stored {
		if a.now().Sub(alert.Time) > alertMemory {
			err = errors.Join(err, alertNotes(db).Delete(ctx, subject))
		}
	}
	return err
}

// alertHandler turns errors in the log into alerts.
type alertHandler struct {
	alarm *alarm
	attrs []slog.Attr
}

func (alertHandler) Enabled(_ context.Context, level slog.Level) bool {
	return level >= slog.LevelError
}
func (h alertHandler) WithGroup(string) slog.Handler { return h }

func (h alertHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return alertHandler{h.alarm, slices.Concat(h.attrs, attrs)}
}

func (h alertHandler) Handle(_ context.Context, r slog.Record) error {
	alert := Alert{Time: h.alarm.now(), Message: r.Message, Details: map[string]string{}}
	for _, attr := range slices.AppendSeq(slices.Clone(h.attrs), r.Attrs) {
		alert.Details[attr.Key] = fmt.Sprintf("%.2000s", attr.Value.Resolve())
	}
	select {
	case h.alarm.waiting <- alert:
	default:
	}
	return nil
}
