package facilitator

import (
	"context"
	"crypto/ed25519"
	"encoding/json"
	"net/http"
	"sync"

	"github.com/ethereum/go-ethereum/common/lru"
	sol "github.com/gagliardetto/solana-go"

	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/x402"
)

const maxRequestBytes = 256 << 10

// Options configures a [Facilitator].
type Options struct {
	// FeePayer signs as the fee payer. Nil means a new key.
	FeePayer ed25519.PrivateKey
	// EVM is a second chain to settle on. Nil means none.
	EVM EVM
}

// Facilitator is the [http.Handler] of /supported, /verify and /settle.
type Facilitator struct {
	http.Handler

	ledger   *solanaledger.Ledger
	key      ed25519.PrivateKey
	feePayer sol.PublicKey
	signed   *lru.Cache[string, sol.Signature] // by message
	evm      EVM

	mu          sync.Mutex
	claims      map[string]claim // by payment id
	unconfirmed int
}

// A payment has passed every check that needs no chain state.
type payment interface {
	// id is the same for every encoding of the payment.
	id() string
	simulate(ctx context.Context) *refusal
	send(ctx context.Context) (transaction string, refused *refusal)
}

type refusal struct{ reason, message string }

type claim struct {
	stage       stage
	transaction string
}

type stage int

const (
	unclaimed stage = iota
	inFlight
	pending
	settled
)

// New returns a facilitator that settles on ledger.
func New(ledger *solanaledger.Ledger, opts *Options) *Facilitator {
	f := &Facilitator{ledger: ledger, claims: make(map[string]claim), signed: lru.NewCache[string, sol.Signature](rememberedMessages)}
	if opts != nil {
		f.key, f.evm = opts.FeePayer, opts.EVM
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
	supported := x402.Supported{Extensions: []string{}, Signers: map[string][]string{"solana:*": {f.feePayer.String()}}}
	add := func(network money.Network, extra x402.Extra) {
		supported.Kinds = append(supported.Kinds,
			x402.Kind{Version: 2, Scheme: x402.SchemeExact, Network: string(network), Extra: extra},
			x402.Kind{Version: 1, Scheme: x402.SchemeExact, Network: x402.V1Network(network), Extra: extra})
	}
	add(f.ledger.Network(), x402.Extra{FeePayer: f.feePayer.String()})
	if f.evm != nil {
		add(f.evm.Network(), x402.Extra{})
		supported.Signers["eip155:*"] = []string{f.evm.Sender().Hex()}
	}
	httpx.WriteJSON(w, http.StatusOK, supported)
}

func route[T any](answer func(context.Context, *x402.FacilitatorRequest) T) http.HandlerFunc {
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
		httpx.WriteJSON(w, http.StatusOK, answer(context.WithoutCancel(r.Context()), &request))
	}
}

func (f *Facilitator) inspect(request *x402.FacilitatorRequest) (p payment, payer, reason string) {
	if network := request.Offer.Network; f.evm != nil && (network == string(f.evm.Network()) || network == x402.V1Network(f.evm.Network())) {
		return f.inspectEVM(request)
	}
	return f.inspectSolana(request)
}

func checkTerms(paid *x402.Payment, offer *x402.Offer, served money.Network) (reason string) {
	scheme, network, ours := paid.Scheme, paid.Network, x402.V1Network(served)
	if paid.Version == 2 && paid.Accepted != nil {
		scheme, network, ours = paid.Accepted.Scheme, paid.Accepted.Network, string(served)
	}
	switch {
	case paid.Version != 1 && paid.Version != 2:
		return "invalid_x402_version"
	case scheme != x402.SchemeExact || offer.Scheme != x402.SchemeExact:
		return "unsupported_scheme"
	case network != ours || offer.Network != ours:
		return "network_mismatch"
	}
	return ""
}

func (f *Facilitator) verify(ctx context.Context, request *x402.FacilitatorRequest) x402.Verdict {
	p, payer, reason := f.inspect(request)
	if reason != "" {
		return x402.Verdict{Reason: reason, Payer: payer}
	}
	f.mu.Lock()
	held := f.claims[p.id()]
	f.mu.Unlock()
	// A pending payment has to get through to be resolved.
	if held.stage != pending {
		if refused := p.simulate(ctx); refused != nil {
			return x402.Verdict{Reason: refused.reason, Message: refused.message, Payer: payer}
		}
	}
	return x402.Verdict{Valid: true, Payer: payer}
}

func (f *Facilitator) settle(ctx context.Context, request *x402.FacilitatorRequest) x402.Settlement {
	p, payer, reason := f.inspect(request)
	result := x402.Settlement{Network: request.Offer.Network, Payer: payer, Reason: reason}
	if reason != "" {
		return result
	}
	var refused *refusal
	switch earlier := f.claim(p.id()); earlier.stage {
	case unclaimed:
		result.Transaction, refused = p.send(ctx)
	case pending:
		result.Transaction = earlier.transaction
	default:
		result.Reason = x402.ReasonDuplicate
		return result
	}

	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case refused != nil:
		delete(f.claims, p.id())
		result.Reason, result.Message = refused.reason, refused.message
	case f.unconfirmed > 0:
		f.unconfirmed--
		f.claims[p.id()], result.Reason = claim{pending, result.Transaction}, x402.ReasonPending
	default:
		f.claims[p.id()], result.Success = claim{settled, result.Transaction}, true
	}
	return result
}

// claim takes a payment unless it is in flight or settled, and returns what it was before.
// A Solana node acknowledges a resent transaction, which would look like a second sale.
func (f *Facilitator) claim(id string) claim {
	f.mu.Lock()
	defer f.mu.Unlock()
	earlier := f.claims[id]
	if earlier.stage != settled {
		f.claims[id] = claim{stage: inFlight}
	}
	return earlier
}
