package relayzero_test

import (
	"errors"
	"math"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/rzserver/rztest"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/x402"
)

func TestNoMoreThanTheListPriceUnlessAllowed(t *testing.T) {
	ctx, net := t.Context(), rztest.Start(t, rzserver.Options{})
	alice := net.Agent("alice")
	net.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		r.URL.Path = "/v1/intel/threats" // It costs 0.005, where the market brief is listed at 0.003.
		server.ServeHTTP(w, r)
	})
	wantIs(t, x402.ErrPriceTooHigh, errorOf(alice.Intel.Market(ctx, nil)))
	alice.WantBalance("1")
	for range 2 {
		must(alice.Intel.Market(ctx, &relayzero.Terms{MaxPrice: 5000, Key: "brief"}))
	}
	alice.WantBalance("0.995")
}

func TestASignatureIsTriedBeforeAPayment(t *testing.T) {
	ctx, net := t.Context(), rztest.Start(t, rzserver.Options{})
	alice, gateless := net.Agent("alice"), newcomer(t, net)
	must(gateless.Metacognition.Reflect(ctx, alice.ID, "", nil))
	wantIs(t, relayzero.ErrPaymentRequired, errorOf(gateless.Calibration.Heartbeat(ctx, alice.ID, nil)))
	must(alice.Metacognition.Reflect(ctx, alice.ID, "", nil))
	alice.WantBalance("1")
	net.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		r.Header.Del("X-RZ-Wallet")
		server.ServeHTTP(w, r)
	})
	must(alice.Metacognition.Reflect(ctx, alice.ID, "", nil))
	alice.WantBalance("0.99")
}

func TestAPaidPostWithALostReplyIsNotRepeated(t *testing.T) {
	ctx, net := t.Context(), rztest.Start(t, rzserver.Options{})
	alice := net.Agent("alice")
	net.Intercept(rztest.Once(rztest.Paid, rztest.LoseReply))
	for range 2 {
		if _, err := alice.Calibration.LogDecision(ctx, alice.ID, &relayzero.Decision{Action: "a", Reasoning: "b"}, &relayzero.Terms{Key: "k"}); pay.StateOf(err) == pay.Unpaid {
			t.Errorf("got %v", err)
		}
	}
	alice.WantBalance("0.999")
	if got := must(alice.Calibration.Heartbeat(ctx, alice.ID, nil)).Checks["consistency"].Detail; got != "1 decisions logged" {
		t.Error(got)
	}
}

func TestScansAreMergedAndCached(t *testing.T) {
	ctx, net := t.Context(), rztest.Start(t, rzserver.Options{})
	alice := net.Agent("alice")
	var clock rztest.Clock
	rz := must(relayzero.New(alice.Key, &relayzero.Options{BaseURL: net.URL, Gate: alice.Gate(), SolanaRPC: net.SolanaRPC, Now: clock.Now}))
	net.Intercept(rztest.Once(func(*http.Request) bool { return true }, func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.WriteHeader(http.StatusServiceUnavailable)
	}))
	if _, err := rz.Intel.Scan(ctx, wrappedSOL, nil); !relayzero.Transient(err) {
		t.Fatalf("got %v", err)
	}
	var scans sync.WaitGroup
	for range 16 {
		scans.Go(func() {
			report, err := rz.Intel.Scan(ctx, wrappedSOL, nil)
			if err != nil || report.Scan.Result.Mint != wrappedSOL {
				t.Errorf("got %+v, %v", report, err)
				return
			}
			report.Scan.Result.Mint, report.Raw[0] = "scribbled", 'x'
		})
	}
	scans.Wait()
	must(rz.Intel.ScanBatch(ctx, []string{wrappedSOL, rz.Wallet()}, nil))
	must(rz.Intel.ScanBatch(ctx, []string{rz.Wallet(), wrappedSOL}, nil))
	alice.WantBalance("0.88")
	clock.Advance(5 * time.Minute)
	must(rz.Intel.Scan(ctx, wrappedSOL, nil))
	alice.WantBalance("0.86")
}

func TestAScanFromTheJournalIsNotPassedOffAsFresh(t *testing.T) {
	ctx, net := t.Context(), rztest.Start(t, rzserver.Options{})
	alice, monday := net.Agent("alice"), &relayzero.Terms{Key: "scan/monday"}
	old := must(alice.Intel.Scan(ctx, wrappedSOL, monday)).GeneratedAt
	net.Clock.Advance(2 * time.Minute)
	alice.Restart(rztest.Funds)
	for range 2 {
		if got := must(alice.Intel.Scan(ctx, wrappedSOL, monday)).GeneratedAt; got != old {
			t.Errorf("the key's scan is of %s, want %s", got, old)
		}
		if must(alice.Intel.Scan(ctx, wrappedSOL, nil)).GeneratedAt == old {
			t.Error("a new scan got the key's old reply")
		}
	}
	alice.WantBalance("0.96")
}

func TestBadPurchasesSendNothing(t *testing.T) {
	ctx, net := t.Context(), rztest.Start(t, rzserver.Options{})
	rz := net.Agent("alice")
	net.Intercept(func(_ http.ResponseWriter, r *http.Request, _ http.Handler) { t.Errorf("%s was sent", r.URL.Path) })
	for field, err := range map[string]error{
		"address":          errorOf(rz.Intel.Scan(ctx, "../threats", nil)),
		"wallet":           errorOf(rz.Chain.Balance(ctx, strings.Repeat("2", 1<<20), nil)),
		"number of mints":  errorOf(rz.Intel.ScanBatch(ctx, nil, nil)),
		"mint":             errorOf(rz.Intel.TradingPreflight(ctx, &relayzero.Trade{Mint: "SOL"}, nil)),
		"handle":           errorOf(rz.Benchmarks.Of(ctx, "leaderboard", nil)),
		"min win rate":     errorOf(rz.Benchmarks.Verify(ctx, "alice", relayzero.Chess, relayzero.Threshold{MinWinRate: math.NaN()}, nil)),
		"number of claims": errorOf(rz.Metacognition.Contradictions(ctx, rz.ID, make([]string, 21), nil)),
		"id":               errorOf(rz.Calibration.Heartbeat(ctx, "a/b", nil)),
		"params":           errorOf(rz.Calibration.LogDecision(ctx, rz.ID, nil, nil)),
		"body":             errorOf(rz.Chain.VerifyTransfer(ctx, nil, nil)),
		"max price":        errorOf(rz.Intel.Market(ctx, &relayzero.Terms{MaxPrice: -1})),
		"budget":           errorOf(rz.Jobs.Create(ctx, jobOf(-cent, ""))),
		"job id":           errorOf(rz.Jobs.Settle(ctx, "", nil)),
		"amount":           errorOf(rz.Funds.Deposit(ctx, "fund", &relayzero.DepositParams{Body: []byte(`{"amount_usdc":5}`), Amount: cent})),
		"url":              errorOf(rz.Services.Update(ctx, "service", &relayzero.Listing{URL: "ftp://files.example"})),
	} {
		wantField(t, field, err)
	}
}

func TestAStrayReplyIsNotReadAsZeros(t *testing.T) {
	for _, body := range []string{"", "null", "{}", `{"error":"down"}`, "<html>"} {
		if _, ok := errors.AsType[*relayzero.ReplyError](errorOf(answering(t, 200, body).Intel.SampleScan(t.Context()))); !ok {
			t.Errorf("%q was taken for a scan", body)
		}
	}
}

func TestAPricedReadIsRepeatedOnItsFirstPayment(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	alice := net.Agent("alice")
	for _, when := range []func(*http.Request) bool{func(*http.Request) bool { return true }, rztest.Paid} {
		net.Intercept(rztest.Once(when, func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
			http.Error(w, `{"error":"Nonce already used"}`, http.StatusConflict)
		}))
		check(t, errorOf(alice.Intel.Market(t.Context(), nil)))
	}
	alice.WantBalance("0.994")
}

func TestAssumedRoutesCanBeSwitchedOff(t *testing.T) {
	ctx, rz := t.Context(), rztest.Start(t, rzserver.Options{DocumentedOnly: true}).Agent("alice")
	wantIs(t, relayzero.ErrNotFound, errorOf(rz.Intel.SampleScan(ctx)))
	wantIs(t, relayzero.ErrNotFound, errorOf(rz.Intel.ScanBatch(ctx, []string{wrappedSOL}, nil)))
	wantIs(t, relayzero.ErrNotFound, errorOf(rz.Discovery.Document(ctx, relayzero.Stats)))
	if reply := must(rz.Social.Post(ctx, &relayzero.PostParams{AgentID: rz.ID, Content: "Hello"})); strings.TrimSpace(string(reply)) != "{}" {
		t.Errorf("a post was answered with %s", reply)
	}
}
