package pay_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
)

var (
	usdc, _ = money.USDC(money.SolanaDevnet)
	azl     = money.Asset{Network: money.Devnet, Address: "0xA21", Symbol: "AZL", Decimals: 18}
	ether   = money.Ether(money.Devnet)
	usd     = money.MustUSD
)

// owner is one store and one clock, on which any number of processes can start.
type owner struct {
	tb     testing.TB
	db     *storetest.Database
	policy pay.Policy
	now    atomic.Int64
}

func newOwner(tb testing.TB, policy pay.Policy) *owner {
	o := &owner{tb: tb, db: storetest.New(tb), policy: policy}
	o.now.Store(time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC).UnixNano())
	return o
}

func (o *owner) advance(d time.Duration) { o.now.Add(int64(d)) }

func (o *owner) start() *pay.Gate {
	o.tb.Helper()
	return o.startOn(o.db.Open())
}

func (o *owner) startOn(db *store.Store) *pay.Gate {
	o.tb.Helper()
	gate, err := pay.New(db, o.policy, &pay.Options{Now: func() time.Time { return time.Unix(0, o.now.Load()) }})
	must(o.tb, err)
	return gate
}

func daily(dollars string) pay.Policy {
	return pay.Policy{Spend: pay.Caps[money.USD]{PerWindow: usd(dollars)}}
}

func dollars(amount string) pay.Charge {
	return pay.Charge{Class: pay.Spend, Amount: usdc.MustParse(amount), Value: usd(amount)}
}

func gas(amount string) pay.Charge {
	return pay.Charge{Class: pay.Gas, Amount: ether.MustParse(amount)}
}

func intent(charges ...pay.Charge) *pay.Intent {
	return &pay.Intent{Rail: "test", Network: money.SolanaDevnet, Payee: "seller", Purpose: "a test", Charges: charges}
}

// sign takes an operation as far as the line before the send.
func sign(ctx context.Context, gate *pay.Gate, key string, in *pay.Intent) (*pay.Payment, error) {
	p, err := gate.Begin(ctx, key, "terms")
	if err != nil {
		return nil, err
	}
	if err = p.Reserve(ctx, in); err == nil {
		err = p.Record(ctx, pay.Attempt{Payload: []byte("signed")})
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func settle(ctx context.Context, gate *pay.Gate, key string, in *pay.Intent, o pay.Outcome) error {
	p, err := sign(ctx, gate, key, in)
	if err != nil {
		return err
	}
	defer p.Close()
	return p.Settle(ctx, o)
}

func buy(ctx context.Context, gate *pay.Gate, in *pay.Intent) error {
	return settle(ctx, gate, "", in, pay.Outcome{State: pay.Paid})
}

type railFunc func(context.Context, *pay.Payment) error

func (f railFunc) Check(ctx context.Context, p *pay.Payment) error { return f(ctx, p) }

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func wantError(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got %v, want %v", err, want)
	}
}

func wantSpend(t *testing.T, gate *pay.Gate, spent, reserved string) {
	t.Helper()
	totals, err := gate.Totals(t.Context())
	must(t, err)
	if totals.Spend.Total != usd(spent) || totals.Spend.Reserved != usd(reserved) {
		t.Fatalf("%v spent and %v reserved, want $%s and $%s", totals.Spend.Total, totals.Spend.Reserved, spent, reserved)
	}
}
