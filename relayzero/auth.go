package relayzero

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/souk/souk/settlement/wallet/solanakey"
)

// An Authenticator makes the X-RZ headers that prove a request comes from a wallet.
// A [Client] has its own; use one directly only with another HTTP stack.
// It is safe for concurrent use if its signer is.
type Authenticator struct {
	signer solanakey.Signer
	wallet string
}

// NewAuthenticator returns an Authenticator for signer, which must not be nil.
func NewAuthenticator(signer solanakey.Signer) *Authenticator {
	return &Authenticator{signer: signer, wallet: signer.PublicKey().String()}
}

// Sign returns the credentials for one request, sent now.
func (a *Authenticator) Sign(ctx context.Context) (Credentials, error) {
	return a.SignAt(ctx, time.Now(), uuid.NewString())
}

// SignAt is [Authenticator.Sign] with the caller's time and nonce. The server
// takes a nonce once, and a time within five minutes of its own.
func (a *Authenticator) SignAt(ctx context.Context, at time.Time, nonce string) (Credentials, error) {
	timestamp := strconv.FormatInt(at.UnixMilli(), 10)
	signature, err := a.signer.SignMessage(ctx, []byte("relayzero:"+timestamp+":"+nonce))
	if err != nil {
		return Credentials{}, fmt.Errorf("sign as wallet %s: %w", a.wallet, err)
	}
	return Credentials{Wallet: a.wallet, Signature: signature.String(), Timestamp: timestamp, Nonce: nonce}, nil
}

// Credentials are the values of the four X-RZ headers.
//
// The signature covers no method, path, body or host: until they are used or five
// minutes pass, whoever holds them can make any one call as the wallet. They
// therefore print as redacted through fmt, slog and JSON.
type Credentials struct {
	Wallet    string
	Signature string
	Timestamp string
	Nonce     string
}

// Apply sets the four headers.
func (c Credentials) Apply(header http.Header) {
	// Canonical keys and one backing array spare the work that Header.Set does for each.
	values := []string{c.Wallet, c.Signature, c.Timestamp, c.Nonce}
	header["X-Rz-Wallet"] = values[0:1:1]
	header["X-Rz-Signature"] = values[1:2:2]
	header["X-Rz-Timestamp"] = values[2:3:3]
	header["X-Rz-Nonce"] = values[3:4:4]
}

// Format implements [fmt.Formatter], redacting under every verb.
func (c Credentials) Format(f fmt.State, _ rune) {
	_, _ = io.WriteString(f, c.redacted())
}

// MarshalText implements [encoding.TextMarshaler], redacting.
func (c Credentials) MarshalText() ([]byte, error) {
	return []byte(c.redacted()), nil
}

func (c Credentials) redacted() string {
	return "[redacted credentials of " + c.Wallet + "]"
}
