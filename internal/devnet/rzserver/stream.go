package rzserver

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"
)

const (
	streamPoll = 25 * time.Millisecond
	pingPeriod = 15 * time.Second
)

// snapshot is a match as a spectator sees it.
type snapshot struct {
	State string `json:"state"`
	Turn  int    `json:"current_turn"`

	text []byte
}

func (s *Server) snapshot(r *http.Request) (shot snapshot, err error) {
	err = s.locked(func() error {
		m, err := s.matchInPath(&call{Request: r})
		if err == nil {
			shot.text, err = json.Marshal(s.view(m))
		}
		return err
	})
	if err == nil {
		err = json.Unmarshal(shot.text, &shot)
	}
	return shot, err
}

func (s *Server) stream(w http.ResponseWriter, r *http.Request) {
	if _, err := s.snapshot(r); err != nil {
		writeError(w, err)
		return
	}
	s.sell(streamRoute, true, s.broadcast)(w, r)
}

// broadcast polls, since a timeout takes effect only when somebody looks. Every event carries the match.
func (s *Server) broadcast(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.WriteHeader(http.StatusOK)
	send := func(event string, data []byte) {
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event, data)
		_ = http.NewResponseController(w).Flush() // Fails only once the spectator has gone.
	}
	poll, ping := time.Tick(streamPoll), time.Tick(pingPeriod)
	for last := (snapshot{}); ; {
		now, err := s.snapshot(r)
		switch {
		case err != nil:
			return
		case now.State != "waiting" && now.State != "active":
			send("match_end", now.text)
			return
		case now.State != last.State:
			send("match_state", now.text)
		case now.Turn != last.Turn:
			send("move", now.text)
		}
		last = now
		select {
		case <-r.Context().Done():
			return
		case <-ping:
			send("ping", []byte("{}"))
		case <-poll:
		}
	}
}
