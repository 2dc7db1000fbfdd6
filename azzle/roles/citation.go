package roles

import (
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/negotiation"
)

// maxCitedHashes is the most that a party's evidence may list.
const maxCitedHashes = 256

// A citation is evidence as AZZLE's SDK sends it: a claim and hashes, with no statement.
type citation struct {
	Claim Claim `json:"claim"`
	// Hashes includes Receipt, which names the delivery that the party means.
	Hashes  []common.Hash `json:"hashes,omitempty"`
	Receipt common.Hash   `json:"receipt,omitzero"`
}

func citationOf(e *negotiation.DisputeEvidence) (*citation, error) {
	if len(e.EvidenceHashes) > maxCitedHashes {
		return nil, unwanted("it lists %d hashes, and may list %d", len(e.EvidenceHashes), maxCitedHashes)
	}
	c := &citation{Claim: e.Claim}
	for i, text := range append([]string{e.ReceiptHash, e.CounterReceiptHash}, e.EvidenceHashes...) {
		// The schema allows any text.
		var hash common.Hash
		if hash.UnmarshalText([]byte(text)) != nil {
			continue
		}
		if c.Hashes = append(c.Hashes, hash); i == 0 {
			c.Receipt = hash
		}
	}
	return c, nil
}

// agrees reports whether c lists its party's hash on chain. A party who did not open the dispute may have none.
func (c *citation) agrees(committed common.Hash) bool {
	return c != nil && (committed == common.Hash{} || slices.Contains(c.Hashes, committed))
}

func (c *citation) names(d *delivery) bool { return d != nil && slices.Contains(c.Hashes, d.Hash) }
