package main

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
)

// scripted is a contest whose costs are known.
type scripted struct {
	round  int
	firsts map[string]int // how often each side went first
	played bool
	fault  error
}

func (*scripted) peers() []string { return []string{"slow", "fast"} }
func (*scripted) Close() error    { return nil }

func (s *scripted) deal() error {
	s.round, s.played = s.round+1, false
	return nil
}

func (s *scripted) play(_ context.Context, side string) (float64, error) {
	if !s.played {
		s.firsts[side]++
		s.played = true
	}
	// The measured rounds cost 1, 4, 9 and so on, so their mean is not their median.
	n := float64(s.round - warmUpRounds)
	return n * n * map[string]float64{souk: 1, "fast": 3, "slow": 5}[side], s.fault
}

func (s *scripted) measure(ctx context.Context) (result, error) {
	return measure(ctx, row{"id", "s", func(context.Context, string) (contest, error) { return s, nil }}, io.Discard)
}

func TestMeasureTakesMediansAndTheFasterPeer(t *testing.T) {
	s := &scripted{firsts: map[string]int{}}
	got, err := s.measure(t.Context())
	if want := (result{ID: "id", Ours: 25, Peer: 75, Unit: "s", Ratio: 3, peerName: "fast"}); got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	if len(s.firsts) != 3 {
		t.Errorf("went first: %v", s.firsts)
	}
}

func TestWrongResultEndsTheRow(t *testing.T) {
	c := &calls[int, int]{
		inputs: []int{1, 2},
		ours:   func(context.Context, int) (int, error) { return 1, nil },
		check:  func(in, out int) error { return expect(out, in) },
	}
	_, fault := c.play(t.Context(), souk)
	if fault == nil || !strings.Contains(fault.Error(), "got 1, want 2") {
		t.Fatalf("got %v", fault)
	}
	if _, err := (&scripted{firsts: map[string]int{}, fault: fault}).measure(t.Context()); !errors.Is(err, fault) {
		t.Errorf("got %v", err)
	}
}
