package x402

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"reflect"
	"slices"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/solana"
	"github.com/souk/souk/settlement/wallet"
)

const offerTimeoutSeconds = 300

// Price is what one request costs.
type Price struct {
	// Amount is a token on Solana, or USDC on an EVM network. Zero makes the request free.
	Amount money.Amount
	// PayTo is the owner who is paid. On Solana it must already have an account for the token.
	PayTo string
	// Description and MimeType tell the buyer what it gets.
	Description, MimeType string
	// Upfront settles before the handler runs. Set it on routes with effects,
	// which could otherwise happen for a payment that then fails. The handler's
	// errors are then charged too, and its reply can stream.
	Upfront bool
}

func (p *Price) validate() error {
	var err error
	switch _, _, isUSDC := usdcDomain(p.Amount.Asset()); {
	case isSolana(p.Amount.Asset().Network) && p.Amount.Units().IsUint64():
		_, err = solana.ParseAddress(p.PayTo)
	case isUSDC && p.Amount.Sign() > 0:
		_, err = wallet.ParseEVMAddress(p.PayTo)
	default:
		return fmt.Errorf("x402: Price.Amount is %s; want a positive amount of a Solana token, or of USDC on an EVM network", p.Amount)
	}
	if err != nil {
		return fmt.Errorf("x402: Price.PayTo: %w", err)
	}
	return nil
}

// offer returns nil if the facilitator cannot settle the price in that version.
func (p *Price) offer(kinds []Kind, version int) *Offer {
	asset := p.Amount.Asset()
	offer := &Offer{
		Scheme: SchemeExact, Network: string(asset.Network), Amount: p.Amount.Units().String(),
		Asset: asset.Address, PayTo: p.PayTo, MaxTimeoutSeconds: offerTimeoutSeconds,
	}
	if version == 1 {
		offer.Network, offer.Amount, offer.MaxAmountRequired = V1Network(asset.Network), "", offer.Amount
	}
	i := slices.IndexFunc(kinds, func(k Kind) bool {
		return k.Version == version && k.Scheme == SchemeExact && k.Network == offer.Network
	})
	if i < 0 {
		return nil
	}
	offer.Extra.FeePayer = kinds[i].Extra.FeePayer
	if name, version, ok := usdcDomain(asset); ok {
		offer.Extra.Name, offer.Extra.Version = name, version
	}
	if p.Upfront {
		offer.Extra.PaymentFlow = FlowUpfront
	}
	return offer
}

// offerV1 adds the description of the route, which version 1 requires in each offer.
func (p *Price) offerV1(kinds []Kind, r *http.Request) *Offer {
	offer := p.offer(kinds, 1)
	if offer != nil {
		offer.raw, _ = json.Marshal(struct { // Strings always encode.
			offerFields
			Resource    string `json:"resource"`
			Description string `json:"description"`
			MimeType    string `json:"mimeType"`
		}{offerFields(*offer), addressOf(r), p.Description, p.MimeType})
	}
	return offer
}

// resource describes the route for a challenge.
func (p *Price) resource(r *http.Request) json.RawMessage {
	data, _ := json.Marshal(struct { // Strings always encode.
		URL         string `json:"url"`
		Description string `json:"description,omitempty"`
		MimeType    string `json:"mimeType,omitempty"`
	}{addressOf(r), p.Description, p.MimeType})
	return data
}

func addressOf(r *http.Request) string {
	address := url.URL{Scheme: "http", Host: r.Host, Path: r.URL.Path, RawPath: r.URL.RawPath, RawQuery: r.URL.RawQuery}
	if r.TLS != nil {
		address.Scheme = "https"
	}
	return address.String()
}

// matches reports whether accepted is offer, field for field. Only extra may have more in it.
func matches(accepted, offer *Offer) bool {
	if accepted == nil || !accepted.Extra.contains(offer.Extra) {
		return false
	}
	theirs, theirErr := accepted.MarshalJSON()
	ours, ourErr := offer.MarshalJSON()
	fields := func(data []byte) (fields map[string]any) {
		if json.Unmarshal(data, &fields) == nil {
			delete(fields, "extra")
		}
		return fields
	}
	// Most buyers send the offer back as it came.
	return theirErr == nil && ourErr == nil && (bytes.Equal(theirs, ours) || reflect.DeepEqual(fields(theirs), fields(ours)))
}

// contains compares the extras that a [Seller] sets.
func (e Extra) contains(ours Extra) bool {
	return e.PaymentFlow == ours.PaymentFlow && e.FeePayer == ours.FeePayer && e.Name == ours.Name && e.Version == ours.Version
}
