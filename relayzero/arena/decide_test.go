package arena

import (
	"testing"
	"time"

	"github.com/souk/souk/relayzero"
)

func TestDecide(t *testing.T) {
	l := limits{resend: time.Minute, patience: time.Hour}
	taken, unanswered := &sentMove{Turn: 3, Taken: true}, &sentMove{Turn: 3}
	for _, c := range []struct {
		name  string
		move  *sentMove
		state relayzero.MatchState
		turn  int
		still time.Duration
		want  step
	}{
		{"no opponent yet", nil, "waiting", 0, time.Minute, stepWait},
		{"no opponent at all", nil, "waiting", 0, time.Hour, stepNoOpponent},
		{"turns count from 0", nil, "active", 0, 0, stepMove},
		{"a new turn", taken, "active", 4, 0, stepMove},
		{"a new turn after a lost reply", unanswered, "active", 4, 0, stepMove},
		{"moved already", taken, "active", 3, time.Minute, stepWait},
		{"a reply just lost", unanswered, "active", 3, time.Second, stepWait},
		{"a reply lost long ago", unanswered, "active", 3, time.Minute, stepResend},
		{"a stale read", unanswered, "active", 2, time.Minute, stepWait},
		{"a silent opponent", taken, "active", 3, time.Hour, stepAbandon},
		{"an unknown state", nil, "paused", 3, 0, stepWait},
		{"an unknown state that lasts", nil, "paused", 3, time.Hour, stepAbandon},
		{"completed", taken, "completed", 4, 0, stepFinish},
		{"cancelled", nil, "cancelled", 0, 0, stepFinish},
		{"timeout", unanswered, "timeout", 3, time.Hour, stepFinish},
	} {
		if got := decide(&entry{Move: c.move}, &relayzero.Match{State: c.state, CurrentTurn: c.turn}, true, c.still, l); got != c.want {
			t.Errorf("%s: got step %d, want %d", c.name, got, c.want)
		}
	}
	if decide(&entry{}, nil, true, 0, l) != stepWait || decide(&entry{}, nil, true, time.Hour, l) != stepAbandon {
		t.Error("a match that the server has lost should be waited for, then abandoned")
	}
}
