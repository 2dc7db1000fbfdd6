package roles

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/wallet"
)

// An assertion is an EIP-712 value about one task's work. AZZLE's messages are
// unsigned, so without one nobody could prove to a third party what was said.
type assertion wallet.TypedData

func assert(m negotiation.Market, kind string, id azzle.TaskID, output common.Hash, more ...wallet.Field) *assertion {
	return &assertion{Domain: wallet.Domain{Name: "Souk", Version: "1", ChainID: m.ChainID}, Type: kind, Fields: append([]wallet.Field{
		wallet.AddressField("registry", m.Registry),
		wallet.Uint256Field("task", new(big.Int).SetUint64(id.Number)),
		wallet.Bytes32Field("outputHash", output),
	}, more...)}
}

// deliveryOf is a worker's word that an output is what it delivered for the reward up to a total.
func deliveryOf(m negotiation.Market, id azzle.TaskID, output common.Hash, upTo money.Amount) *assertion {
	return assert(m, "Delivery", id, output, wallet.Uint256Field("upTo", upTo.Units()))
}

// revisionOf is a poster's word that it asked for an output to be replaced.
func revisionOf(m negotiation.Market, id azzle.TaskID, output common.Hash) *assertion {
	return assert(m, "Revision", id, output)
}

// attestationOf is a verifier's word that a receipt's work is good for its part, or is not.
func attestationOf(m negotiation.Market, id azzle.TaskID, d *delivery, good bool) *assertion {
	verdict := new(big.Int)
	if good {
		verdict.SetInt64(1)
	}
	return assert(m, "Attestation", id, d.Output,
		wallet.Bytes32Field("receiptHash", d.Hash), wallet.Uint256Field("upTo", d.UpTo.Units()), wallet.Uint256Field("good", verdict))
}

func (a *assertion) sign(ctx context.Context, signer wallet.EVMSigner) (string, error) {
	signature, err := signer.SignTypedData(ctx, (*wallet.TypedData)(a))
	return hexutil.Encode(signature), err
}

func (a *assertion) signedBy(signer common.Address, signature string) bool {
	return (*wallet.TypedData)(a).SignedBy(signer, signature)
}
