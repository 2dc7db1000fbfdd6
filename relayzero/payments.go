package relayzero

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/souk/souk/settlement/money"
)

// PaymentsService quotes payments and describes the rails. Its calls are free.
type PaymentsService struct{ client *Client }

// A Rail is a way to pay. Values not listed here are kept as they came.
type Rail string

// The documented rails. The client itself pays by x402.
const (
	RailX402 Rail = "x402"
	RailMPP  Rail = "mpp"
	RailLink Rail = "link"
	RailAP2  Rail = "ap2"
)

// QuoteParams describe a payment between agents. All fields are required.
type QuoteParams struct {
	Payer  AgentID   `json:"payer_agent_id"`
	Payee  AgentID   `json:"payee_agent_id"`
	Amount money.USD `json:"amount_usdc"`
}

func (p *QuoteParams) validate() error {
	if p == nil {
		return errNoParams
	}
	return cmp.Or(validateID("payer", string(p.Payer)), validateID("payee", string(p.Payee)), positive("amount", p.Amount))
}

// A Quote is what a payment would cost.
type Quote struct {
	ID          string    `json:"id"`
	Amount      money.USD `json:"amount_usdc"`
	PlatformFee money.USD `json:"platform_fee_usdc"`
	Status      string    `json:"status"`
	Original
}

// Quote prices a payment between agents, and makes none (POST /v1/payments/quote).
func (s *PaymentsService) Quote(ctx context.Context, params *QuoteParams) (*Quote, error) {
	return fetchOne[Quote](ctx, s.client, fixed("POST /v1/payments/quote").withParams(params), "payment")
}

// Rails says which ways to pay are ready.
type Rails struct {
	X402 struct {
		Enabled bool `json:"enabled"`
		// Network is "solana" where a challenge has the cluster's CAIP-2 id.
		Network  string `json:"network"`
		Currency string `json:"currency"`
	} `json:"x402"`
	MPP struct {
		Enabled    bool   `json:"enabled"`
		Configured bool   `json:"configured"`
		NetworkID  string `json:"network_id"`
		Realm      string `json:"realm"`
		TTLSeconds int    `json:"ttl_seconds"`
	} `json:"mpp"`
	Link struct {
		// AcceptanceLive is false while MPP challenges are advertised but cannot settle.
		AcceptanceLive   bool   `json:"acceptance_live"`
		SettlementFlag   string `json:"settlement_feature_flag"`
		VerificationFlag string `json:"verification_feature_flag"`
	} `json:"link"`
	Original
}

// Rails reads the rails' readiness (GET /v1/payments/rails).
func (s *PaymentsService) Rails(ctx context.Context) (*Rails, error) {
	return fetch[Rails](ctx, s.client, fixed("GET /v1/payments/rails"))
}

// AP2Issuers says whose AP2 mandates the server accepts.
type AP2Issuers struct {
	Enabled       bool              `json:"enabled"`
	Allowed       []json.RawMessage `json:"allowed_issuers"`
	AllowedCount  int               `json:"allowed_issuer_count"`
	Algorithms    []string          `json:"accepted_algorithms"`
	MandateHeader string            `json:"mandate_header"`
	JWKSPath      string            `json:"jwks_path"`
	Original
}

// AP2Issuers reads the issuer policy (GET /v1/payments/ap2/issuers).
func (s *PaymentsService) AP2Issuers(ctx context.Context) (*AP2Issuers, error) {
	return fetch[AP2Issuers](ctx, s.client, fixed("GET /v1/payments/ap2/issuers"))
}

// RedeemParams answer an MPP challenge with a Link token. Only PayerWallet and Key are optional.
type RedeemParams struct {
	Endpoint
	ChallengeID        string    `json:"challenge_id"`
	ChallengeExpiresAt Timestamp `json:"challenge_expires_at"`
	// Token is a Stripe shared payment token. It is a secret.
	Token       string    `json:"shared_payment_token"`
	Amount      money.USD `json:"amount_usd"`
	PayerWallet string    `json:"payer_wallet,omitempty"`
	// Key is as [JobParams.Key].
	Key string `json:"-"`
}

func (p *RedeemParams) validate() error {
	return cmp.Or(p.Endpoint.validate(), required("challenge id", p.ChallengeID), required("challenge expiry", p.ChallengeExpiresAt),
		required("token", p.Token), positive("amount", p.Amount))
}

// RedeemMPP hands over a Link token (POST /v1/payments/mpp/redeem), and returns the reply,
// which is undocumented. The amount passes the gate as a job's budget does.
//
// Experimental: RelayZero does not say how redeeming unlocks the route.
func (s *PaymentsService) RedeemMPP(ctx context.Context, params *RedeemParams) (json.RawMessage, error) {
	if params == nil {
		return nil, errNoParams
	}
	reply, err := s.client.Do(ctx, fixed("POST /v1/payments/mpp/redeem").withParams(params).committing(params.Amount, params.Key))
	return reply, withoutSecret(err, params.Token)
}

// withoutSecret hides a secret that the server repeats in its refusal.
func withoutSecret(err error, secret string) error {
	const mask = "[redacted]"
	refused, ok := errors.AsType[*APIError](err)
	if !ok || !bytes.Contains(refused.Body, []byte(secret)) {
		return err
	}
	refused.Message = strings.ReplaceAll(refused.Message, secret, mask)
	refused.Body = bytes.ReplaceAll(refused.Body, []byte(secret), []byte(mask))
	return &rewordedError{strings.ReplaceAll(err.Error(), secret, mask), err}
}

type rewordedError struct {
	text string
	err  error
}

func (e *rewordedError) Error() string { return e.text }

func (e *rewordedError) Unwrap() error { return e.err }
