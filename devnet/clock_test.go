package devnet_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/negotiation"
)

type idleFunc func(context.Context) (time.Time, error)

func (f idleFunc) Idle(ctx context.Context) (time.Time, error) { return f(ctx) }

func TestAdvanceStopsAtEachWakeTime(t *testing.T) {
	t.Parallel()
	network := start(t, nil)
	zero := network.Now()
	var woke []time.Duration
	alarm := func(times ...time.Duration) idleFunc {
		return func(context.Context) (time.Time, error) {
			for now := network.Now().Sub(zero); len(times) > 0 && times[0] <= now; times = times[1:] {
				woke = append(woke, now)
			}
			if len(times) == 0 {
				return time.Time{}, nil
			}
			return zero.Add(times[0]), nil
		}
	}
	network.Attach(alarm(time.Hour, 5*time.Hour, 48*time.Hour))
	network.Attach(alarm(2*time.Hour, 24*time.Hour))
	network.Attach(alarm(3 * time.Hour))() // detached at once

	check(t, network.Advance(t.Context(), 24*time.Hour))
	if want := []time.Duration{time.Hour, 2 * time.Hour, 5 * time.Hour, 24 * time.Hour}; !slices.Equal(woke, want) {
		t.Errorf("woke at %v, want %v", woke, want)
	}
	if err := network.Advance(t.Context(), -time.Second); err == nil {
		t.Error("time moved back")
	}
}

func TestStaleWakeTimeDoesNotStopTheClock(t *testing.T) {
	t.Parallel()
	network := start(t, nil)
	zero := network.Now()
	network.Attach(idleFunc(func(context.Context) (time.Time, error) { return zero, nil }))
	check(t, network.Advance(t.Context(), 5*time.Second))
	if moved := network.Now().Sub(zero); moved != 5*time.Second {
		t.Errorf("time moved by %v", moved)
	}
}

func TestSettleFollowsAConversationToItsEnd(t *testing.T) {
	t.Parallel()
	network := start(t, nil)
	a, b := common.Address{1}, common.Address{2}
	heard := 0
	for _, address := range []common.Address{a, b} {
		endpoint := network.Bus().Endpoint(address)
		network.Attach(idleFunc(func(ctx context.Context) (time.Time, error) {
			return time.Time{}, endpoint.Receive(ctx, func(from negotiation.Sender, body []byte) error {
				if heard++; len(body) == 0 {
					return nil
				}
				return endpoint.Send(ctx, from.Addresses[0], body[1:])
			})
		}))
	}
	check(t, network.Bus().Endpoint(a).Send(t.Context(), b, make([]byte, 9)))
	check(t, network.Bus().Endpoint(a).Send(t.Context(), common.Address{3}, []byte("nobody reads this")))
	check(t, network.Settle(t.Context()))
	if heard != 10 {
		t.Errorf("%d of 10 messages were heard", heard)
	}
}

func TestWaitingForABusyBot(t *testing.T) {
	t.Parallel()
	network := start(t, nil)
	zero := network.Now()
	var whileBusy func()
	detach := network.Attach(idleFunc(func(ctx context.Context) (time.Time, error) {
		whileBusy()
		<-ctx.Done()
		return time.Time{}, ctx.Err()
	}))

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	whileBusy = cancel
	if err := network.Advance(ctx, time.Hour); !errors.Is(err, context.Canceled) || !network.Now().Equal(zero) {
		t.Errorf("cancelled: %v, and time moved by %v", err, network.Now().Sub(zero))
	}
	whileBusy = detach
	if err := network.Advance(t.Context(), time.Hour); err != nil || network.Now().Sub(zero) != time.Hour {
		t.Errorf("detached: %v, and time moved by %v", err, network.Now().Sub(zero))
	}
}
