package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/settlement"
)

// refused is the output for an invalid envelope.
const refused = "refused"

type envelopeInput struct {
	text []byte
	want string
}

func (in *envelopeInput) MarshalJSON() ([]byte, error) { return json.Marshal(string(in.text)) }

// newEnvelopeInput writes a V2 proposal and its hashed text from templates. About one in sixteen is invalid.
func newEnvelopeInput() (*envelopeInput, error) {
	const stamp = "2006-01-02T15:04:05.000Z"
	id, previous, digest := negotiation.NewThread(randomAddress(), "bench").ID, randomHash(), randomHash()
	now := time.Now().UTC()
	sent, expires, mode := now.Format(stamp), now.Add(time.Hour).Format(stamp), "deterministic"
	want := crypto.Keccak256Hash(fmt.Appendf(nil,
		`{"market":"standard","negotiationId":%q,"previousHash":"%s","schemaVersion":"azzle-xmtp-v2","sender":{},"sequence":2,"timestamp":%q,"type":"TaskProposal"}`+
			`{"expiresAt":%q,"settlementDigestPreview":"%s","task":{},"type":"azzle/TaskProposal"}`,
		id, previous, sent, expires, digest)).Hex()
	if digest[0] < 16 {
		mode, want = "unknown", refused
	}
	return &envelopeInput{want: want, text: fmt.Appendf(nil,
		`{"schemaVersion":"azzle-xmtp-v2","type":"TaskProposal","negotiationId":%q,"market":"standard","sequence":2,"previousHash":"%s","timestamp":%q,`+
			`"sender":{"evmAddress":"%#x","xmtpPublicKey":"%s"},"payload":{"type":"azzle/TaskProposal","task":{"schemaVersion":"azzle-task-v2",`+
			`"taskType":"software.implementation","title":"Sort a list of integers","acceptanceCriteria":{"mode":%q,"specHash":"%s"},`+
			`"compensation":{"token":"%s","amount":"%s","mode":"fixed_total","decimals":18},"deadline":%q},"settlementDigestPreview":"%s","expiresAt":%q}}`,
		id, previous, sent, randomAddress(), randomHash(), mode, randomHash(),
		randomAddress(), new(big.Int).SetBytes(randomHash().Bytes()[:11]), now.AddDate(0, 0, 7).Format(stamp), digest, expires)}, nil
}

func startEnvelope(ctx context.Context, id string) (contest, error) {
	return (&calls[*envelopeInput, string]{
		perRound: 3000,
		input:    newEnvelopeInput,
		ours: func(_ context.Context, in *envelopeInput) (string, error) {
			if envelope, err := negotiation.Parse(in.text, settlement.V2); err == nil {
				return envelope.Hash.Hex(), nil
			}
			return refused, nil
		},
		check: func(in *envelopeInput, hash string) error { return expect(hash, in.want) },
	}).start(ctx, id)
}
