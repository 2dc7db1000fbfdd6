package x402

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/solana"
	"github.com/souk/souk/store"
)

// supportedLifetime is how long a facilitator's fee payer is advertised before asking again.
const supportedLifetime = 10 * time.Minute

// Sale describes the payment behind a request.
type Sale struct {
	// Payer is the address whose tokens pay.
	Payer  string
	Amount money.Amount
	// Transaction is the settlement's id. It is known only for an upfront price.
	Transaction string
}

type saleKey struct{}

// SaleFrom returns the sale that a paid handler is serving.
func SaleFrom(ctx context.Context) (Sale, bool) {
	sale, ok := ctx.Value(saleKey{}).(Sale)
	return sale, ok
}

// SellerOptions configures a [Seller].
type SellerOptions struct {
	// Logger gets the failures that buyers see only as a status. Nil discards them.
	Logger *slog.Logger
	// V1 also serves buyers that speak only version 1: a challenge is repeated in
	// the body of its 402, and a payment may come in X-PAYMENT.
	V1 bool
	// Store holds the payments being served, with their replies until they settle. Sellers
	// that share it act as one, across restarts. Nil keeps them in this process's memory.
	Store *store.Store
	// Solana and EVM show whether a payment arrived when the facilitator's answer is lost
	// and it will not repeat it. Without the price's chain, that buyer has paid and is not served.
	Solana *solana.Client
	EVM    *evm.Client
}

// Seller charges for HTTP requests. Use one for all of a
// server's routes, so that a payment cannot be presented at two of them at once.
type Seller struct {
	facilitator *Facilitator
	logger      *slog.Logger
	v1          bool
	claims      claims
	solana      *solana.Client
	evm         *evm.Client

	refresh   singleflight.Group
	mu        sync.Mutex
	kinds     []Kind
	kindsRead time.Time
}

// NewSeller returns a seller that settles through facilitator. It does no I/O.
func NewSeller(facilitator *Facilitator, opts *SellerOptions) *Seller {
	opts = cmp.Or(opts, &SellerOptions{})
	s := &Seller{
		facilitator: facilitator, logger: cmp.Or(opts.Logger, slog.New(slog.DiscardHandler)),
		v1: opts.V1, solana: opts.Solana, evm: opts.EVM,
	}
	s.claims = &memoryClaims{byID: map[paymentID]rememberedClaim{}}
	if opts.Store != nil {
		s.claims = storedClaims{opts.Store}
	}
	return s
}

// Charge returns a handler that runs next for requests that pay price.
//
// It verifies the payment, runs next, and settles unless next answered 400 or
// above. The reply is held back until the money has moved. Copies of one
// payment run next once, unless it failed and so left the payment unspent.
func (s *Seller) Charge(price Price, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.Serve(w, r, price, next) })
}

// Serve is [Seller.Charge] for one request. Call it from a handler that first
// works out the price, or turns away requests that it would not serve.
func (s *Seller) Serve(w http.ResponseWriter, r *http.Request, price Price, next http.Handler) {
	if price.Amount.IsZero() {
		next.ServeHTTP(w, r)
		return
	}
	if err := price.validate(); err != nil {
		s.fail(w, r, http.StatusInternalServerError, err)
		return
	}
	kinds, err := s.supported(r.Context())
	if err != nil {
		s.fail(w, r, http.StatusBadGateway, err)
		return
	}
	c := &checkout{seller: s, w: w, r: r, price: price, next: next, offer: price.offer(kinds, 2)}
	if c.offer == nil {
		s.fail(w, r, http.StatusBadGateway, fmt.Errorf("x402: the facilitator does not settle exact payments on %s", price.Amount.Asset().Network))
		return
	}
	if s.v1 {
		c.offerV1 = price.offerV1(kinds, r)
	}
	c.run()
}

// supported falls back on the last list while the facilitator cannot be asked.
func (s *Seller) supported(ctx context.Context) ([]Kind, error) {
	s.mu.Lock()
	kinds, age := s.kinds, time.Since(s.kindsRead)
	s.mu.Unlock()
	if age < supportedLifetime {
		return kinds, nil
	}
	_, err, _ := s.refresh.Do("", func() (any, error) {
		supported, err := s.facilitator.Supported(context.WithoutCancel(ctx))
		if err == nil {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.kinds, s.kindsRead = supported.Kinds, time.Now()
		}
		return nil, err
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.kinds == nil {
		return nil, err
	}
	return s.kinds, nil
}

func (s *Seller) fail(w http.ResponseWriter, r *http.Request, status int, err error) {
	s.logger.ErrorContext(r.Context(), "cannot take payment", "path", r.URL.Path, "error", err)
	httpx.WriteJSON(w, status, map[string]string{"error": "payments are unavailable"})
}
