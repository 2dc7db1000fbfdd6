package ui

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/settlement/pay"
)

// inFlight is how long an unknown outcome may be just a payment under way.
const inFlight = 2 * time.Minute

// attention is whatever needs the owner.
type attention struct {
	Pause     string
	Approvals []pay.Approval
	Unknown   []*pay.Operation
	Alerts    []souk.Alert
	// MoreUnknown and MoreAlerts tell of those that the lists leave out.
	MoreUnknown bool
	MoreAlerts  int
}

// Count leaves out the alerts, whose causes may have passed.
func (a *attention) Count() int { return min(len(a.Pause), 1) + len(a.Approvals) + len(a.Unknown) }

func readAttention(ctx context.Context, gate *pay.Gate, now time.Time) (*attention, error) {
	var a attention
	var errs [4]error
	a.Pause, errs[0] = gate.Paused(ctx)
	a.Approvals, errs[1] = gate.Approvals(ctx)
	a.Unknown, errs[2] = operations(ctx, gate, pay.Query{State: pay.Unknown, Until: now.Add(-inFlight)}, maxRows+1)
	a.Alerts, errs[3] = souk.Alerts(ctx, gate.Store(), now.Add(-24*time.Hour))
	a.Approvals = slices.DeleteFunc(a.Approvals, func(request pay.Approval) bool { return request.Answer != "" })
	// The approvals themselves say whether a request still waits.
	a.Alerts = slices.DeleteFunc(a.Alerts, func(alert souk.Alert) bool { return alert.Details["request"] != "" })
	a.Unknown, a.MoreUnknown = a.Unknown[:min(len(a.Unknown), maxRows)], len(a.Unknown) > maxRows
	a.Alerts, a.MoreAlerts = a.Alerts[:min(len(a.Alerts), maxRows)], max(0, len(a.Alerts)-maxRows)
	return &a, errors.Join(errs[:]...)
}
