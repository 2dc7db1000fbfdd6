package main

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk/relayzero"
)

// The key is the only input: reading the clock and drawing a nonce are part of the work.
func startAuth(ctx context.Context, id string) (contest, error) {
	key, pair, err := throwawaySolanaKey()
	if err != nil {
		return nil, err
	}
	auth := relayzero.NewAuthenticator(key)
	nonces := map[string]bool{}
	return (&calls[struct{}, http.Header]{
		setup:    map[string]any{"keypair": pair},
		perRound: 4000,
		input:    func() (struct{}, error) { return struct{}{}, nil },
		ours: func(ctx context.Context, _ struct{}) (http.Header, error) {
			credentials, err := auth.Sign(ctx)
			header := http.Header{}
			credentials.Apply(header)
			return header, err
		},
		check: func(_ struct{}, header http.Header) error { return checkAuth(header, key.PublicKey(), nonces) },
	}).start(ctx, id)
}

// checkAuth makes the checks of RelayZero's server.
func checkAuth(header http.Header, wallet solana.PublicKey, usedNonces map[string]bool) error {
	timestamp, nonce := header.Get("X-RZ-Timestamp"), header.Get("X-RZ-Nonce")
	millis, err := strconv.ParseInt(timestamp, 10, 64)
	if err != nil || time.Since(time.UnixMilli(millis)).Abs() > 5*time.Minute {
		return errors.New("the timestamp is not the present")
	}
	if usedNonces[nonce] {
		return errors.New("the nonce was used before")
	}
	usedNonces[nonce] = true
	signature, err := solana.SignatureFromBase58(header.Get("X-RZ-Signature"))
	if err != nil || !wallet.Verify([]byte("relayzero:"+timestamp+":"+nonce), signature) {
		return errors.New("the signature is wrong")
	}
	return expect(header.Get("X-RZ-Wallet"), wallet.String())
}
