package negotiation

import (
	"context"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/settlement/wallet"
)

// dealFor is a party's word that a digest is the deal for one task. AZZLE's acceptance
// names none, so it would pass for any task with the same parties and price.
func (m Market) dealFor(taskID string, digest common.Hash) *wallet.TypedData {
	return &wallet.TypedData{Domain: wallet.Domain{Name: "Souk", Version: "1", ChainID: m.ChainID}, Type: "Deal", Fields: []wallet.Field{
		wallet.AddressField("registry", m.Registry),
		wallet.Bytes32Field("taskIdHash", crypto.Keccak256Hash([]byte(taskID))),
		wallet.Bytes32Field("settlementDigest", digest),
	}}
}

// SignedForTask reports whether signature is signer's task signature, which ties a
// digest to one task on chain; see [TaskAcceptance].
func (m Market) SignedForTask(signer common.Address, taskID string, digest common.Hash, signature string) bool {
	return m.dealFor(taskID, digest).SignedBy(signer, signature)
}

// signForTask returns nothing for a deal that has no task yet, as in V1.
func (e *Endpoint) signForTask(ctx context.Context, d *Deal) (string, error) {
	if d.TaskID == "" {
		return "", nil
	}
	signature, err := e.signer.SignTypedData(ctx, d.Market.dealFor(d.TaskID, d.Ours.Digest))
	return hexutil.Encode(signature), err
}

// theirTaskSignature returns the peer's in an acceptance, or nothing if it has no sound one.
func (d *Deal) theirTaskSignature(a *TaskAcceptance) string {
	signature := a.WorkerTaskSignature
	if d.Side == Worker {
		signature = a.PosterTaskSignature
	}
	if a.TaskID != d.TaskID || !d.Market.SignedForTask(d.Thread.Peer, d.TaskID, a.Digest, signature) {
		return ""
	}
	return signature
}
