// Package facilitator is the devnet's x402 facilitator. It verifies and settles
// `exact` payments on a [solanaledger.Ledger], with the official one's verdicts.
package facilitator

import (
	"crypto/ed25519"
	"encoding/json"
	"net/http"
	"sync"

	sol "github.com/gagliardetto/solana-go"

	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/x402"
)

const maxRequestBytes = 256 << 10

// Options configures a [Facilitator].
type Options struct {
	// FeePayer signs as the fee payer. Nil means a new key.
	FeePayer ed25519.PrivateKey
}

// Facilitator is the [http.Handler] of /supported, /verify and /settle.
type Facilitator struct {
	http.Handler

	ledger   *solanaledger.Ledger
	key      ed25519.PrivateKey
	feePayer sol.PublicKey

	mu sync.Mutex
	// claims has the id of every transaction sent. With one fee payer an id stands for its message.
	claims      map[sol.Signature]claim
	unconfirmed int
}

type claim int

const (
	unclaimed claim = iota
	inFlight
	pending
	settled
)

// New returns a facilitator that settles on ledger.
func New(ledger *solanaledger.Ledger, opts *Options) *Facilitator {
	f := &Facilitator{ledger: ledger, claims: make(map[sol.Signature]claim)}
	if opts != nil {
		f.key = opts.FeePayer
	}
	if f.key == nil {
		_, f.key, _ = ed25519.GenerateKey(nil) // The system's randomness never fails.
	}
	f.feePayer = sol.PrivateKey(f.key).PublicKey()

	mux := http.NewServeMux()
	mux.HandleFunc("GET /supported", f.supported)
	mux.Handle("POST /verify", route(f.verify))
	mux.Handle("POST /settle", route(f.settle))
	f.Handler = mux
	return f
}

// FeePayer returns the address that offers must name as fee payer.
func (f *Facilitator) FeePayer() sol.PublicKey { return f.feePayer }

// FailConfirmations makes the next n settlements move the money and still answer settlement_pending.
func (f *Facilitator) FailConfirmations(n int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.unconfirmed = n
}

func (f *Facilitator) supported(w http.ResponseWriter, _ *http.Request) {
	network, extra := f.ledger.Network(), x402.Extra{FeePayer: f.feePayer.String()}
	httpx.WriteJSON(w, http.StatusOK, x402.Supported{
		Kinds: []x402.Kind{
			{Version: 2, Scheme: x402.SchemeExact, Network: string(network), Extra: extra},
			{Version: 1, Scheme: x402.SchemeExact, Network: x402.V1Network(network), Extra: extra},
		},
		Extensions: []string{},
		Signers:    map[string][]string{"solana:*": {extra.FeePayer}},
	})
}

func route[T any](answer func(*x402.FacilitatorRequest) T) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request x402.FacilitatorRequest
		body, err := httpx.ReadAll(r.Body, maxRequestBytes)
		if err == nil {
			err = json.Unmarshal(body, &request)
		}
		if err != nil || request.Payment == nil || request.Offer == nil {
			httpx.WriteJSON(w, http.StatusBadRequest, map[string]string{"error": "want JSON with paymentPayload and paymentRequirements"})
			return
		}
		httpx.WriteJSON(w, http.StatusOK, answer(&request))
	}
}

func (f *Facilitator) verify(request *x402.FacilitatorRequest) x402.Verdict {
	p, reason := f.inspect(request)
	if reason != "" {
		return x402.Verdict{Reason: reason, Payer: p.payer}
	}
	f.mu.Lock()
	state := f.claims[p.id()]
	f.mu.Unlock()
	// A pending payment has to get through to be resolved.
	if state != pending {
		if err := f.ledger.Simulate(p.tx); err != nil {
			return x402.Verdict{Reason: reasonSimulation, Message: err.Error(), Payer: p.payer}
		}
	}
	return x402.Verdict{Valid: true, Payer: p.payer}
}

func (f *Facilitator) settle(request *x402.FacilitatorRequest) x402.Settlement {
	p, reason := f.inspect(request)
	result := x402.Settlement{Network: request.Offer.Network, Payer: p.payer, Reason: reason}
	if reason != "" {
		return result
	}
	if !f.claim(p.id()) {
		result.Reason = x402.ReasonDuplicate
		return result
	}
	err := f.ledger.Send(p.tx)

	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case err != nil:
		delete(f.claims, p.id())
		result.Reason, result.Message = reasonSimulation, err.Error()
	case f.unconfirmed > 0:
		f.unconfirmed--
		f.claims[p.id()] = pending
		result.Reason, result.Transaction = x402.ReasonPending, p.id().String()
	default:
		f.claims[p.id()] = settled
		result.Success, result.Transaction = true, p.id().String()
	}
	return result
}

// claim is needed because a node acknowledges a resent transaction, which would look like a second sale.
func (f *Facilitator) claim(id sol.Signature) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if state := f.claims[id]; state != unclaimed && state != pending {
		return false
	}
	f.claims[id] = inFlight
	return true
}
