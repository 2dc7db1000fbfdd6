package x402

import (
	"bytes"
	"cmp"
	"encoding/json"

	"github.com/souk/souk/settlement/money"
)

// SchemeExact is the scheme that pays one fixed amount, and the only one supported.
const SchemeExact = "exact"

// The values of [Extra.PaymentFlow] that are supported. Empty means FlowAuthorization.
const (
	// FlowAuthorization is verify, run the handler, settle: an error reply is free.
	FlowAuthorization = "authorization"
	// FlowUpfront settles first: an error reply can be charged.
	FlowUpfront = "upfront"
)

// The values of [Settlement.Reason] after which money may have moved. Other reasons are open text.
const (
	ReasonPending   = "settlement_pending"
	ReasonDuplicate = "duplicate_settlement"
)

// Challenge is what a seller asks for in a 402 reply.
type Challenge struct {
	Version int `json:"x402Version"`
	// Error is the seller's reason for asking, or for refusing the last payment.
	Error string `json:"error,omitempty"`
	// Resource describes what is for sale, in version 2.
	Resource   json.RawMessage            `json:"resource,omitempty"`
	Accepts    []Offer                    `json:"accepts"`
	Extensions map[string]json.RawMessage `json:"extensions,omitempty"`
}

// Offer is one way to pay a [Challenge].
//
// A seller compares a payment's offer with its own, unknown fields included, so
// an Offer that was decoded from JSON always encodes as that same JSON.
type Offer struct {
	Scheme string `json:"scheme"`
	// Network is a CAIP-2 id in version 2, and a name such as "solana" in version 1.
	Network string `json:"network"`
	// Amount is the price in base units. Version 1 calls it MaxAmountRequired.
	Amount            string `json:"amount,omitempty"`
	MaxAmountRequired string `json:"maxAmountRequired,omitempty"`
	Asset             string `json:"asset"`
	PayTo             string `json:"payTo"`
	MaxTimeoutSeconds int64  `json:"maxTimeoutSeconds"`
	Extra             Extra  `json:"extra,omitzero"`

	raw json.RawMessage
	// malformed is kept here so that one bad offer does not hide the others.
	malformed error
}

// Extra holds the parts of an offer that depend on its scheme.
type Extra struct {
	PaymentFlow string `json:"paymentFlow,omitempty"`

	// On Solana.
	FeePayer        string `json:"feePayer,omitempty"`
	Memo            string `json:"memo,omitempty"`
	RecentBlockhash string `json:"recentBlockhash,omitempty"`

	// On EVM networks. Name and Version are those of the token's EIP-712 domain.
	Name                string `json:"name,omitempty"`
	Version             string `json:"version,omitempty"`
	AssetTransferMethod string `json:"assetTransferMethod,omitempty"`
}

// Units returns the price in base units, under either version's name.
func (o *Offer) Units() string { return cmp.Or(o.Amount, o.MaxAmountRequired) }

type offerFields Offer

// UnmarshalJSON implements [json.Unmarshaler].
func (o *Offer) UnmarshalJSON(data []byte) error {
	*o = Offer{raw: bytes.Clone(data)}
	o.malformed = json.Unmarshal(data, (*offerFields)(o))
	return nil
}

// MarshalJSON implements [json.Marshaler].
func (o Offer) MarshalJSON() ([]byte, error) {
	if o.raw != nil {
		return o.raw, nil
	}
	return json.Marshal(offerFields(o))
}

// Payment is a buyer's signed answer to a [Challenge]. Whoever holds it can settle it.
type Payment struct {
	Version int `json:"x402Version"`
	// Scheme and Network are set in version 1.
	Scheme  string `json:"scheme,omitempty"`
	Network string `json:"network,omitempty"`
	// Resource, Accepted and Extensions echo the challenge in version 2.
	Resource   json.RawMessage            `json:"resource,omitempty"`
	Accepted   *Offer                     `json:"accepted,omitempty"`
	Extensions map[string]json.RawMessage `json:"extensions,omitempty"`
	// Payload depends on the chain: see [SolanaPayload] and [EVMPayload].
	Payload json.RawMessage `json:"payload"`
}

// SolanaPayload is the payload of an exact payment on Solana.
type SolanaPayload struct {
	// Transaction is in base64, and lacks the fee payer's signature.
	Transaction string `json:"transaction"`
}

// Settlement is a facilitator's report on a payment, which the seller passes on.
type Settlement struct {
	Success     bool   `json:"success"`
	Transaction string `json:"transaction"`
	Network     string `json:"network"`
	Payer       string `json:"payer,omitempty"`
	Reason      string `json:"errorReason,omitempty"`
	Message     string `json:"errorMessage,omitempty"`
}

var v1Networks = map[money.Network]string{
	money.Solana:        "solana",
	money.SolanaDevnet:  "solana-devnet",
	money.Base:          "base",
	money.BaseSepolia:   "base-sepolia",
	money.SolanaTestnet: "solana-testnet",
}

// V1Network returns the name that version 1 has for network, or else its CAIP-2 id.
func V1Network(network money.Network) string { return cmp.Or(v1Networks[network], string(network)) }

// network returns the offer's network as a CAIP-2 id.
func (o *Offer) network() money.Network {
	for network, name := range v1Networks {
		if name == o.Network {
			return network
		}
	}
	return money.Network(o.Network)
}
