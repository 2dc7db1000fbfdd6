package x402

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"reflect"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/solana"
)

const (
	offerTimeoutSeconds = 300
	// supportedLifetime is how long a facilitator's fee payer is advertised before asking again.
	supportedLifetime = 10 * time.Minute
)

// Price is what one request costs.
type Price struct {
	// Amount is a token on Solana. Zero makes the request free.
	Amount money.Amount
	// PayTo is the owner who is paid. It must already have an account for the token.
	PayTo string
	// Description and MimeType tell the buyer what it gets.
	Description, MimeType string
	// Upfront settles before the handler runs. Set it on routes with effects,
	// which could otherwise happen for a payment that then fails. The handler's
	// errors are then charged too, and its reply can stream.
	Upfront bool
}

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
}

// Seller charges for HTTP requests with x402 version 2. Use one for all of a
// server's routes, so that a payment cannot be presented at two of them at once.
type Seller struct {
	facilitator *Facilitator
	logger      *slog.Logger
	claims      claims

	refresh   singleflight.Group
	mu        sync.Mutex
	kinds     []Kind
	kindsRead time.Time
}

// NewSeller returns a seller that settles through facilitator. It does no I/O.
func NewSeller(facilitator *Facilitator, opts *SellerOptions) *Seller {
	s := &Seller{facilitator: facilitator, logger: slog.New(slog.DiscardHandler)}
	if opts != nil && opts.Logger != nil {
		s.logger = opts.Logger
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
	offer, err := s.offer(r.Context(), price)
	if err != nil {
		s.fail(w, r, http.StatusBadGateway, err)
		return
	}
	c := &checkout{seller: s, w: w, r: r, price: price, next: next, request: FacilitatorRequest{Version: 2, Offer: offer}}
	var payment Payment
	switch {
	case decodeHeader(r.Header.Get(HeaderPayment), &payment) != nil || payment.Version != 2:
		c.challenge("Payment required")
	case !matches(payment.Accepted, offer):
		c.challenge("No matching payment requirements")
	default:
		c.request.Payment = &payment
		c.run()
	}
}

func (p *Price) validate() error {
	if !isSolana(p.Amount.Asset().Network) || !p.Amount.Units().IsUint64() {
		return fmt.Errorf("x402: Price.Amount is %s; want a positive amount of a Solana token", p.Amount)
	}
	if _, err := solana.ParseAddress(p.PayTo); err != nil {
		return fmt.Errorf("x402: Price.PayTo: %w", err)
	}
	return nil
}

func (s *Seller) offer(ctx context.Context, price Price) (*Offer, error) {
	kinds, err := s.supported(ctx)
	if err != nil {
		return nil, err
	}
	asset := price.Amount.Asset()
	for _, kind := range kinds {
		if kind.Version != 2 || kind.Scheme != SchemeExact || kind.Network != string(asset.Network) {
			continue
		}
		offer := &Offer{
			Scheme: SchemeExact, Network: kind.Network, Amount: price.Amount.Units().String(), Asset: asset.Address,
			PayTo: price.PayTo, MaxTimeoutSeconds: offerTimeoutSeconds, Extra: Extra{FeePayer: kind.Extra.FeePayer},
		}
		if price.Upfront {
			offer.Extra.PaymentFlow = FlowUpfront
		}
		return offer, nil
	}
	return nil, errors.New("x402: the facilitator does not settle exact payments on " + string(asset.Network))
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

// matches reports whether accepted is offer, field for field. Only extra may have more in it.
func matches(accepted, offer *Offer) bool {
	if accepted == nil || accepted.Extra.FeePayer != offer.Extra.FeePayer || accepted.Extra.PaymentFlow != offer.Extra.PaymentFlow {
		return false
	}
	fields := func(o *Offer) (fields map[string]any) {
		if data, err := o.MarshalJSON(); err == nil && json.Unmarshal(data, &fields) == nil {
			delete(fields, "extra")
		}
		return fields
	}
	return reflect.DeepEqual(fields(accepted), fields(offer))
}

func (s *Seller) fail(w http.ResponseWriter, r *http.Request, status int, err error) {
	s.logger.ErrorContext(r.Context(), "cannot take payment", "path", r.URL.Path, "error", err)
	httpx.WriteJSON(w, status, map[string]string{"error": "payments are unavailable"})
}

// resource describes the route for a challenge.
func (p *Price) resource(r *http.Request) json.RawMessage {
	address := url.URL{Scheme: "http", Host: r.Host, Path: r.URL.Path, RawPath: r.URL.RawPath, RawQuery: r.URL.RawQuery}
	if r.TLS != nil {
		address.Scheme = "https"
	}
	data, _ := json.Marshal(struct { // Strings always encode.
		URL         string `json:"url"`
		Description string `json:"description,omitempty"`
		MimeType    string `json:"mimeType,omitempty"`
	}{address.String(), p.Description, p.MimeType})
	return data
}
