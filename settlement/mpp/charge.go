package mpp

import (
	"encoding/base64"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"
	"time"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/internal/jsjson"
	"github.com/souk/souk/internal/paidhttp"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

const (
	methodStripe = "stripe"
	intentCharge = "charge"
	dollars      = "usd"

	// maxReasons is how many refused challenges an error describes.
	maxReasons = 8
)

var (
	// minorUnits matches a positive number that fits an int64.
	minorUnits   = regexp.MustCompile(`^[1-9][0-9]{0,17}$`)
	profileID    = regexp.MustCompile(`^[\w-]{1,128}$`)
	currencyCode = regexp.MustCompile(`^[a-z]{3}$`)
	sha256Digest = regexp.MustCompile(`(?i:sha-256)=:?([^:,\s]*)`)
)

// Charge is a payment that the gate has allowed. Limit its token to these terms:
// Souk cannot see into a token, and a seller can take whatever the token permits.
type Charge struct {
	// Key is the operation's key in the journal.
	Key string
	// Amount is in the currency's minor unit, such as cents.
	Amount int64
	// Currency is an ISO 4217 code in lower case.
	Currency string
	// Value is what Amount counts for in the budget.
	Value money.USD
	// NetworkID is the Stripe profile that is to be paid.
	NetworkID string
	// Expires is zero if the seller names no time.
	Expires time.Time
	// Challenge has the rest of what the seller said.
	Challenge Challenge
}

// choose takes the first challenge that passes every check short of the gate's.
func (t *Transport) choose(call *paidhttp.Call, challenges []Challenge) (*Charge, error) {
	var reasons []error
	for i, challenge := range challenges {
		charge, err := t.charge(&challenge)
		if err == nil {
			err = t.check(call, charge)
		}
		if err == nil {
			return charge, nil
		}
		reasons = append(reasons, fmt.Errorf("challenge %d: %w", i+1, err))
	}
	return nil, fmt.Errorf("%w: %w", ErrNoOffer, errors.Join(reasons[:min(len(reasons), maxReasons)]...))
}

func (t *Transport) charge(c *Challenge) (*Charge, error) {
	terms, _ := c.request() // Parsing has checked this and the expiry.
	details, _ := terms["methodDetails"].(jsjson.Object)
	amount, _ := terms["amount"].(string)
	currency, _ := terms["currency"].(string)
	charge := &Charge{Challenge: *c, Currency: strings.ToLower(currency)}
	charge.NetworkID, _ = details["networkId"].(string)
	charge.Expires, _ = c.expiry()
	rate, priced := t.rates[charge.Currency]
	switch {
	case c.Method != methodStripe || c.Intent != intentCharge:
		return nil, fmt.Errorf("method %s with intent %s is not supported", httpx.Quote(c.Method), httpx.Quote(c.Intent))
	case !minorUnits.MatchString(amount):
		return nil, fmt.Errorf("amount %s is not a string with a positive whole number of minor units", httpx.Quote(amount))
	case !priced:
		return nil, fmt.Errorf("currency %s is neither usd nor in Options.Rates", httpx.Quote(currency))
	case !profileID.MatchString(charge.NetworkID):
		return nil, fmt.Errorf("methodDetails.networkId %s is not a Stripe profile", httpx.Quote(charge.NetworkID))
	}
	units, _ := new(big.Int).SetString(amount, 10)
	charge.Amount = units.Int64()
	charge.Value = money.USDFromUnits(units.Mul(units, rate.Units()))
	return charge, nil
}

// check finds what would make the seller turn the credential away, which would hold up its budget.
func (t *Transport) check(call *paidhttp.Call, c *Charge) error {
	req := call.Request
	if limit := paidhttp.MaxPrice(req.Context()); c.Value > limit {
		return fmt.Errorf("%w: the seller asks %s and the limit is %s", ErrPriceTooHigh, c.Value, limit)
	}
	if name, _ := c.Challenge.header(); req.Header.Get(name) != "" && !paidhttp.HasMandate(req.Header) {
		return fmt.Errorf("the credential goes in %s, which the request uses already", name)
	}
	if digest := sha256Digest.FindStringSubmatch(c.Challenge.Digest); digest != nil {
		hash, err := call.BodyHash()
		if err != nil {
			return err
		}
		if strings.TrimRight(digest[1], "=") != base64.RawStdEncoding.EncodeToString(hash) {
			return errors.New("its digest is of another body than the request's")
		}
	}
	return c.checkExpiry(t.now())
}

func (c *Charge) checkExpiry(now time.Time) error {
	if c.Challenge.Expires != "" && !now.Before(c.Expires) {
		return fmt.Errorf("%w at %s", ErrExpired, c.Expires.Format(time.RFC3339))
	}
	return nil
}

func (c *Charge) intent(network money.Network, purpose string) *pay.Intent {
	asset := money.Asset{Network: network, Address: c.Currency, Symbol: strings.ToUpper(c.Currency), Decimals: 2}
	if c.Currency != dollars {
		// Currencies differ in their decimals, and the wire does not say.
		asset.Symbol, asset.Decimals = asset.Symbol+" minor units", 0
	}
	return &pay.Intent{
		// The prefix keeps a seller from passing for an allowed payee on a chain.
		Rail: Rail, Network: network, Payee: methodStripe + ":" + c.NetworkID, Purpose: purpose,
		Charges: []pay.Charge{{Class: pay.Spend, Amount: asset.Units(big.NewInt(c.Amount)), Value: c.Value}},
	}
}
