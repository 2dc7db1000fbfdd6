package settlement_test

import (
	"errors"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/wallet"
)

type acceptanceCase struct {
	Name             string
	Version          settlement.Version
	ChainID          uint64 `json:",string"`
	SettlementDigest common.Hash
	Poster, Worker   common.Address

	PosterKey, WorkerKey                     string
	PosterSignature, WorkerSignature         string
	DomainSeparator, StructHash, SigningHash common.Hash

	ExpectedSigner  common.Address
	Signature, Want string
}

func (c acceptanceCase) acceptance() settlement.Acceptance {
	return settlement.Acceptance{Version: c.Version, ChainID: c.ChainID, Digest: c.SettlementDigest, Poster: c.Poster, Worker: c.Worker}
}

func TestAcceptanceVectors(t *testing.T) {
	for _, tc := range section[acceptanceCase](t, digestVectors, "acceptance") {
		t.Run(tc.Name, func(t *testing.T) {
			acceptance := tc.acceptance()
			fromParts := crypto.Keccak256Hash([]byte{0x19, 1}, tc.DomainSeparator[:], tc.StructHash[:])
			if got := must(must(acceptance.TypedData()).Hash()); got != tc.SigningHash || got != fromParts {
				t.Errorf("signing hash = %s, want %s", got, tc.SigningHash)
			}
			for secret, want := range map[string]string{tc.PosterKey: tc.PosterSignature, tc.WorkerKey: tc.WorkerSignature} {
				key := must(wallet.ParseEVMKey([]byte(secret)))
				if got, err := acceptance.Sign(t.Context(), key); got != want {
					t.Errorf("signature = %s, %v; want %s", got, err, want)
				}
				if err := acceptance.Verify(key.Address(), want); err != nil {
					t.Error(err)
				}
			}
		})
	}
}

func TestAcceptanceVerifyVectors(t *testing.T) {
	for _, tc := range section[acceptanceCase](t, digestVectors, "acceptanceVerify") {
		err := tc.acceptance().Verify(tc.ExpectedSigner, tc.Signature)
		if tc.Want == "accept" && err != nil || tc.Want == "reject" && !errors.Is(err, settlement.ErrNotAccepted) {
			t.Errorf("%s: got %v, want %s", tc.Name, err, tc.Want)
		}
	}
}

func TestBadAcceptanceIsNotSigned(t *testing.T) {
	key := wallet.GenerateEVMKey()
	for want, acceptance := range map[string]settlement.Acceptance{
		"neither poster": {ChainID: 1},
		"ChainID":        {Poster: key.Address()},
		"version 3":      {Version: 3, ChainID: 1, Worker: key.Address()},
	} {
		_, err := acceptance.Sign(t.Context(), key)
		assertError(t, err, want)
	}
}

func FuzzVerify(f *testing.F) {
	for _, tc := range section[acceptanceCase](f, digestVectors, "acceptanceVerify") {
		f.Add(tc.Signature)
	}
	f.Fuzz(func(t *testing.T, signature string) {
		// A failed recovery must not pass for a signature by the zero address.
		if err := (settlement.Acceptance{ChainID: 1}).Verify(common.Address{}, signature); !errors.Is(err, settlement.ErrNotAccepted) {
			t.Fatalf("got %v", err)
		}
	})
}
