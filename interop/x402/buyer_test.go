package x402_test

import (
	"errors"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/pay/localgate"
	"github.com/souk/souk/settlement/solana"
	"github.com/souk/souk/settlement/x402"
)

// shopper is our client in front of one shop of official/main.js.
type shopper struct {
	*parties
	t    *testing.T
	url  string
	gate *pay.Gate
	// sent has every payment header that left, and loseReplies drops the answers to them.
	sent        []string
	loseReplies bool
}

// visit opens a shop with the given verb.
func visit(t *testing.T, p *parties, verb string) *shopper {
	s := &shopper{parties: p, t: t}
	s.url = control[string](t, verb, map[string]any{
		"network": p.asset.Network, "asset": p.asset.Address, "amount": strconv.Itoa(price), "payTo": p.seller, "extra": p.extra,
	})
	s.gate = must(localgate.Open(t.Context(), filepath.Join(t.TempDir(), "agent.db"), money.Dollar))(t)
	t.Cleanup(func() { check(t, s.gate.Close()) })
	return s
}

func (s *shopper) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := http.DefaultTransport.RoundTrip(req)
	if payment := req.Header.Get(x402.HeaderPayment) + req.Header.Get(x402.HeaderPaymentV1); payment != "" {
		s.sent = append(s.sent, payment)
		if err == nil && s.loseReplies {
			return nil, errors.Join(errors.New("connection reset"), resp.Body.Close())
		}
	}
	return resp, err
}

// buy makes a new client each time, so that only the journal carries over.
func (s *shopper) buy(key, method, order string) error {
	s.options.Base = s
	client := &http.Client{Transport: must(x402.NewTransport(s.gate, &s.options))(s.t)}
	resp, err := client.Do(must(http.NewRequestWithContext(x402.WithKey(s.t.Context(), key), method, s.url, strings.NewReader(order)))(s.t))
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	receipt, _ := x402.ReceiptOf(resp)
	if body := string(must(io.ReadAll(resp.Body))(s.t)); body != "goods:"+order || receipt.State != pay.Paid || receipt.Transaction == "" {
		s.t.Fatalf("got HTTP %d, %q, with the receipt %+v", resp.StatusCode, body, receipt)
	}
	return nil
}

// expectPaid checks the journal against the chain.
func (s *shopper) expectPaid(times int64) {
	s.t.Helper()
	s.expectCharged(s.t, times)
	if spend := must(s.gate.Totals(s.t.Context()))(s.t).Spend; spend.Total != money.USD(times*price) || spend.Reserved != 0 {
		s.t.Fatalf("the journal has %+v, want %d spent and nothing reserved", spend, times*price)
	}
}

func (s *shopper) expectOnePaymentResent() {
	s.t.Helper()
	if len(s.sent) < 2 || len(slices.Compact(slices.Clone(s.sent))) != 1 {
		s.t.Fatalf("sent %q, want one payment several times", s.sent)
	}
}

func TestWePayTheOfficialSeller(t *testing.T) {
	with := func(start func(*testing.T) *parties, name, value string) func(*testing.T) *parties {
		return func(t *testing.T) *parties {
			p := start(t)
			p.extra[name] = value
			return p
		}
	}
	for name, start := range map[string]func(*testing.T) *parties{
		"classic token":   onSolana,
		"Token-2022":      withToken2022,
		"seller's memo":   with(onSolana, "memo", "order 7 ✓"),
		"Solana, upfront": with(onSolana, "paymentFlow", x402.FlowUpfront),
		"EVM":             onEVM,
		"EVM, upfront":    with(onEVM, "paymentFlow", x402.FlowUpfront),
	} {
		t.Run(name, func(t *testing.T) {
			s := visit(t, start(t), "sell")
			for range 2 {
				check(t, s.buy("order", http.MethodPost, "tea"))
				s.expectPaid(1)
			}
		})
	}
}

func TestWePayTheOfficialFacilitatorInVersion1(t *testing.T) {
	s := visit(t, onSolana(t), "sellVersion1")
	check(t, s.buy("", http.MethodGet, ""))
	check(t, s.buy("", http.MethodGet, ""))
	s.expectPaid(2)
}

func TestPendingSettlementIsChargedOnce(t *testing.T) {
	s := visit(t, onSolana(t), "sell")
	// The official seller itself asks a second time. The facilitator prints the failure.
	control[any](t, "failStatuses", 2)
	check(t, s.buy("order", http.MethodGet, ""))
	s.expectOnePaymentResent()
	s.expectPaid(1)
}

func TestLostReplyIsChargedOnce(t *testing.T) {
	for name, start := range bothChains {
		t.Run(name, func(t *testing.T) {
			s := visit(t, start(t), "sell")
			for _, s.loseReplies = range []bool{true, false} {
				if err := s.buy("order", http.MethodGet, ""); !errors.Is(err, x402.ErrReplyLost) || pay.StateOf(err) != pay.Paid {
					t.Fatalf("got %v, want to hear that it was paid and the reply lost", err)
				}
				s.expectPaid(1)
			}
			s.expectOnePaymentResent()
		})
	}
}

func TestStaleBlockhashCostsNothingAndIsSignedAgain(t *testing.T) {
	s := visit(t, onSolana(t), "sellTooSlowlyOnce")
	if err := s.buy("order", http.MethodGet, ""); !errors.Is(err, solana.ErrBlockhashExpired) || pay.StateOf(err) != pay.Unpaid {
		t.Fatalf("got %v, want an expired blockhash and no money moved", err)
	}
	s.expectPaid(0)
	check(t, s.buy("order", http.MethodGet, ""))
	s.expectPaid(1)
}
