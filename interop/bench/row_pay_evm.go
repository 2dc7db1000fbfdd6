package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/math"
	"github.com/ethereum/go-ethereum/signer/core/apitypes"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/settlement/x402"
)

// Neither side has a node, so both date their payments by the local clock.
func startPayEVM(ctx context.Context, id string) (contest, error) {
	key, secret, err := throwawayEVMKey()
	if err != nil {
		return nil, err
	}
	payer, err := x402.NewPayer(&x402.Options{EVM: key, EVMNetwork: money.Base})
	if err != nil {
		return nil, err
	}
	usdc, _ := money.USDC(money.Base)
	nonces := map[common.Hash]bool{}
	return (&calls[*bill, string]{
		setup:    map[string]any{"secret": secret, "network": money.Base},
		perRound: 1000,
		input: func() (*bill, error) {
			return newBill(x402.Offer{
				Scheme: x402.SchemeExact, Network: string(money.Base), Asset: usdc.Address, Amount: randomPrice(),
				PayTo: randomAddress().Hex(), MaxTimeoutSeconds: 300, Extra: x402.Extra{Name: "USD Coin", Version: "2"},
			})
		},
		ours:  func(ctx context.Context, b *bill) (string, error) { return payBill(ctx, payer, b) },
		check: func(b *bill, header string) error { return checkAuthorization(&b.offer, header, key.Address(), nonces) },
	}).start(ctx, id)
}

// checkAuthorization hashes the offer's own terms with go-ethereum's encoder, and recovers the signer.
func checkAuthorization(offer *x402.Offer, header string, buyer common.Address, nonces map[common.Hash]bool) error {
	payment, err := decodePayment(header)
	if err != nil {
		return err
	}
	payload, err := x402.ParseEVMPayload(payment.Payload)
	if err != nil {
		return err
	}
	a := payload.Authorization
	if now := time.Now().Unix(); nonces[a.Nonce] || a.ValidAfter.Int64() >= now || a.ValidBefore.Int64() <= now {
		return fmt.Errorf("the nonce is old, or the window is closed: %+v", a)
	}
	nonces[a.Nonce] = true
	hash, _, err := apitypes.TypedDataAndHash(apitypes.TypedData{
		Types: authorizationTypes, PrimaryType: "TransferWithAuthorization",
		Domain: apitypes.TypedDataDomain{
			Name: offer.Extra.Name, Version: offer.Extra.Version, ChainId: math.NewHexOrDecimal256(8453), VerifyingContract: offer.Asset,
		},
		Message: apitypes.TypedDataMessage{
			"from": buyer.Hex(), "to": offer.PayTo, "value": offer.Amount,
			"validAfter": a.ValidAfter, "validBefore": a.ValidBefore, "nonce": a.Nonce.Hex(),
		},
	})
	if err != nil {
		return err
	}
	signer, err := wallet.RecoverEVM(common.Hash(hash), payload.Signature)
	return errors.Join(err, expect(signer, buyer), expect(a.From, buyer), expect(a.To.Hex(), offer.PayTo), expect(a.Value.String(), offer.Amount))
}

var authorizationTypes = apitypes.Types{
	"EIP712Domain": {
		{Name: "name", Type: "string"}, {Name: "version", Type: "string"},
		{Name: "chainId", Type: "uint256"}, {Name: "verifyingContract", Type: "address"},
	},
	"TransferWithAuthorization": {
		{Name: "from", Type: "address"}, {Name: "to", Type: "address"}, {Name: "value", Type: "uint256"},
		{Name: "validAfter", Type: "uint256"}, {Name: "validBefore", Type: "uint256"}, {Name: "nonce", Type: "bytes32"},
	},
}
