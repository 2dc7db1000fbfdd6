package relayzero_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"testing"

	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/rzserver/rztest"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/pay"
)

func TestAStreamFollowsAMatchToItsEnd(t *testing.T) {
	ctx, net := t.Context(), rztest.Start(t, rzserver.Options{})
	alice, bob, fan := net.Agent("alice"), net.Agent("bob"), net.Agent("fan")
	match := alice.Create()
	bob.Join(match)
	var seen []relayzero.EventType
	for event, err := range fan.Arena.Stream(ctx, match, nil) {
		check(t, err)
		switch event.Type {
		case relayzero.EventPing:
			continue
		case relayzero.EventMatchState:
			check(t, errors.Join(alice.Play(match, "defect"), bob.Play(match, "defect")))
		case relayzero.EventMove:
			net.Clock.Advance(2 * rzserver.TurnTimeout)
		}
		seen = append(seen, event.Type)
	}
	if got := fmt.Sprint(seen); got != "[match_state move match_end]" {
		t.Error(got)
	}
	if late := collect(t, fan.Arena.Stream(ctx, match, nil)); len(late) != 1 || late[0].Type != relayzero.EventMatchEnd {
		t.Errorf("once over, got %s", late)
	}
	fan.WantBalance("0.99")
}

// hangingUp ends a stream once it has flushed an event.
type hangingUp struct {
	http.ResponseWriter
	hangUp func()
}

func (w hangingUp) Flush() { w.hangUp() }

func hangUpAtOnce(w http.ResponseWriter, r *http.Request, server http.Handler) {
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	server.ServeHTTP(hangingUp{w, cancel}, r.WithContext(ctx))
}

func TestAStreamReconnectsOnlyWithinItsBudget(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	match, fan := net.Agent("alice").Create(), net.Agent("fan")
	net.Intercept(hangUpAtOnce)
	var events int
	var last error
	for _, last = range fan.Arena.Stream(t.Context(), match, &relayzero.StreamParams{Budget: 29_999}) {
		events++
	}
	if events != 3 || !errors.Is(last, relayzero.ErrStreamBudget) || pay.StateOf(last) != pay.Paid {
		t.Errorf("got %d events, and last %v", events, last)
	}
	fan.WantBalance("0.98")
}

func TestAStreamThatTheGateStopsOwnsUpToWhatItPaid(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	match, fan := net.Agent("alice").Create(), net.Agent("fan")
	fan.Restart(cent)
	net.Intercept(hangUpAtOnce)
	var last error
	for _, err := range fan.Arena.Stream(t.Context(), match, &relayzero.StreamParams{Budget: 5 * cent}) {
		last = err
	}
	if !errors.Is(last, pay.ErrOverBudget) || pay.StateOf(last) != pay.Paid {
		t.Errorf("got %v", last)
	}
	fan.WantBalance("0.99")
}
