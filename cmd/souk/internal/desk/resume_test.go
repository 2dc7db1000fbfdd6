package desk_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/cmd/souk/internal/desk"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/settlement/pay"
)

func TestAPostThatLacksItsScopeIsResumedHoweverLate(t *testing.T) {
	t.Parallel()
	net, ctx := devnettest.Start(t), t.Context()
	errScope := errors.New("no scope for now")
	failScope := errScope
	agent := must(souk.Open(ctx, net.Config("poster"), &souk.Options{
		Now: func() time.Time { return time.Now().Add(-2 * time.Hour) },
		Consent: func(_ context.Context, in pay.Intent) error {
			if strings.Contains(in.Purpose, "scope") {
				return failScope
			}
			return nil
		},
	}))(t)
	t.Cleanup(func() { _ = agent.Close() })
	d := desk.New(agent, func(context.Context, pay.Intent) error { return nil })
	var task *desk.Task
	post := func(key string, _ bool) (err error) {
		request := desk.PostRequest{Scope: "work", Reward: "$5"}
		request.Key = key
		task, err = d.Post(ctx, request)
		return err
	}

	if err := d.Resumably(ctx, []byte("post"), post); !errors.Is(err, errScope) {
		t.Fatalf("the first run ended in %v", err)
	}
	failScope = nil
	interrupted, interrupt := context.WithCancel(ctx)
	interrupt()
	if err := d.Resumably(ctx, []byte("post"), func(key string, _ bool) error {
		_, err := d.Post(interrupted, desk.PostRequest{Scope: "work", Reward: "$5", Once: desk.Once{Key: key}})
		return err
	}); err == nil {
		t.Fatal("a run that was interrupted ended well")
	}
	must(0, d.Resumably(ctx, []byte("post"), post))(t)
	if task.ID.Number != 1 {
		t.Errorf("the repeat posted %s", task.ID)
	}
}

func TestALateRepeatThatFailsAfterItsTransactionKeepsItsKey(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	agent := must(souk.Open(ctx, devnettest.Start(t).Config("poster"), &souk.Options{Now: func() time.Time { return time.Now().Add(-2 * time.Hour) }}))(t)
	t.Cleanup(func() { _ = agent.Close() })
	d := desk.New(agent, func(context.Context, pay.Intent) error { return nil })
	keys := map[string]bool{}
	for range 2 {
		_ = d.Resumably(ctx, []byte("deposit"), func(key string, _ bool) error {
			request := desk.DepositRequest{Amount: "5"}
			request.Key, keys[key] = key, true
			must(d.Deposit(ctx, request))(t)
			return errors.New("the node went away")
		})
	}
	if len(keys) != 1 {
		t.Error("the repeat made a second deposit")
	}
}
