package devnettest

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/settlement"
)

// statement is evidence in the form that a verifier of azzle/roles reads.
type statement struct {
	Claim   negotiation.Claim `json:"claim"`
	Receipt []byte            `json:"receipt"`

	sent bool
}

func newStatement(claim negotiation.Claim, receipt *settlement.Receipt) *statement {
	return &statement{Claim: claim, Receipt: receipt.JSON()}
}

func (s *statement) text() []byte {
	text, _ := json.Marshal(s) // it holds only text
	return text
}

func (s *statement) hash() common.Hash { return crypto.Keccak256Hash(s.text()) }

// testify puts a statement's hash on chain and sends it to the arbitrator, once.
func (a *Actor) testify(ctx context.Context, task *azzle.Task, s *statement) error {
	d := task.Dispute
	if s == nil || s.sent || d.Arbitrator == (common.Address{}) || task.Block.Time.After(d.EvidenceDeadline) {
		return nil
	}
	if d.Opener != a.Address() {
		if _, err := a.Azzle.SubmitEvidence(ctx, task.ID, s.hash()); err != nil {
			return err
		}
	}
	s.sent = true
	return a.tell(ctx, d.Arbitrator, task.ID, &negotiation.DisputeEvidence{
		TaskID: task.ID.String(), DisputeID: fmt.Sprint(task.ID.Number), Claim: s.Claim,
		EvidenceHashes: []string{s.hash().Hex()}, Statement: string(s.text()),
	})
}
