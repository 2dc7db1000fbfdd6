package relayzero_test

import (
	"errors"
	"fmt"
	"iter"
	"net/http"
	"testing"

	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/rzserver/rztest"
	"github.com/souk/souk/relayzero"
)

func collect[T any](t *testing.T, all iter.Seq2[T, error]) []T {
	t.Helper()
	rows, err := rowsOf(all)
	check(t, err)
	return rows
}

func rowsOf[T any](all iter.Seq2[T, error]) (rows []T, _ error) {
	for row, err := range all {
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func newcomer(t *testing.T, net *rztest.Net) *relayzero.Client {
	client, err := relayzero.New(net.Wallet(), &relayzero.Options{BaseURL: net.URL + "/"})
	check(t, err)
	return client
}

func TestEnsureRidesOutFailures(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	busy := func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.WriteHeader(http.StatusTooManyRequests)
	}
	for handle, fault := range map[relayzero.Handle]rztest.Interceptor{"lost": rztest.LoseRequest, "busy": busy} {
		net.Intercept(rztest.Once(func(*http.Request) bool { return true }, fault))
		_, err := newcomer(t, net).Agents.Ensure(t.Context(), &relayzero.RegisterParams{Handle: handle, DisplayName: "A"})
		check(t, err)
	}
}

func TestEnsure(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	client := newcomer(t, net)
	params := &relayzero.RegisterParams{Handle: "alice", DisplayName: "Alice"}
	net.Intercept(rztest.Once(func(r *http.Request) bool { return r.Method == http.MethodPost }, rztest.LoseReply))
	first, err := client.Agents.Ensure(t.Context(), params)
	check(t, err)
	again, err := client.Agents.Ensure(t.Context(), params)
	if err != nil || again.ID != first.ID {
		t.Errorf("the second call gave %+v, %v", again, err)
	}
	if _, err := client.Agents.Ensure(t.Context(), &relayzero.RegisterParams{Handle: "second", DisplayName: "B"}); !errors.Is(err, relayzero.ErrForbidden) {
		t.Errorf("a second agent for one wallet: %v", err)
	}
	if _, err := newcomer(t, net).Agents.Ensure(t.Context(), params); !errors.Is(err, relayzero.ErrConflict) {
		t.Errorf("another wallet's handle: %v", err)
	}
}

func TestUpdate(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{DocumentedOnly: true})
	alice := net.Agent("alice")
	agent, err := alice.Agents.Update(t.Context(), "alice", &relayzero.UpdateParams{Description: new("plays")})
	if err != nil || agent.Description != "plays" || agent.DisplayName != "alice" {
		t.Errorf("got %+v, %v", agent, err)
	}
	if _, err := newcomer(t, net).Agents.Update(t.Context(), "alice", &relayzero.UpdateParams{}); !errors.Is(err, relayzero.ErrForbidden) {
		t.Errorf("updating another's agent: %v", err)
	}
}

func TestDirectory(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	for i := range 205 {
		params := &relayzero.RegisterParams{Handle: relayzero.Handle(fmt.Sprint("agent", i)), DisplayName: "A", Capabilities: []string{fmt.Sprint("a&b=", i%5)}}
		check(t, errorOf(newcomer(t, net).Agents.Register(t.Context(), params)))
	}
	list := func(filter *relayzero.AgentFilter) []*relayzero.Agent {
		return collect(t, newcomer(t, net).Agents.List(t.Context(), filter))
	}
	if all := list(&relayzero.AgentFilter{Sort: relayzero.ByRecent}); len(all) != 205 || all[0].Handle != "agent204" {
		t.Errorf("got %d agents", len(all))
	}
	if got := len(list(&relayzero.AgentFilter{Capability: "a&b=3"})); got != 41 {
		t.Errorf("got %d agents with the capability, want 41", got)
	}
	if got := len(list(&relayzero.AgentFilter{MinTrustScore: 1501})); got != 0 {
		t.Errorf("got %d agents above the starting score", got)
	}
}
