package roles

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/settlement"
)

// MaxMessageSize is the longest message that a role reads, in bytes. It has room
// for a result of [settlement.MaxInlineSize].
const MaxMessageSize = 3 << 19

const (
	deliveryNotice  = "azzle/DeliveryNotice"
	disputeEvidence = "azzle/DisputeEvidence"
	receiptPrefix   = "data:application/json;base64,"
	maxReasonLength = 4000
)

// Claim is what a party to a dispute says went wrong.
type Claim string

// The claims that the roles make.
const (
	ClaimNonDelivery Claim = "non_delivery"
	ClaimQuality     Claim = "quality"
	ClaimPayment     Claim = "payment"
	ClaimOther       Claim = "other"
)

// message is a delivery notice or a party's evidence. The chain holds the
// keccak256 of the evidence's bytes.
type message struct {
	Type        string       `json:"type"`
	TaskID      azzle.TaskID `json:"taskId"`
	Claim       Claim        `json:"claim,omitempty"`
	Reason      string       `json:"reason,omitempty"`
	ReceiptHash common.Hash  `json:"receiptHash,omitzero"`
	ReceiptURI  string       `json:"receiptUri,omitempty"`
}

func parseMessage(body []byte) (*message, error) {
	if len(body) > MaxMessageSize {
		return nil, fmt.Errorf("it is over the limit of %d bytes", MaxMessageSize)
	}
	var m message
	if err := json.Unmarshal(body, &m); err != nil {
		return nil, errors.New("it is not a delivery notice or evidence")
	}
	return &m, nil
}

func (m message) carrying(d *delivery) message {
	if d != nil {
		m.ReceiptHash, m.ReceiptURI = d.Hash, receiptPrefix+base64.StdEncoding.EncodeToString(d.Receipt)
	}
	return m
}

// letter is a message as it is sent and hashed.
type letter []byte

func (m message) letter() letter {
	m.Reason = m.Reason[:min(len(m.Reason), maxReasonLength)]
	body, err := json.Marshal(m)
	if err != nil {
		panic(err) // only an invalid task id could cause this, and ids come from the chain
	}
	return body
}

func (l letter) hash() common.Hash { return crypto.Keccak256Hash(l) }

// Delivery is a worker's result.
type Delivery struct {
	// Output is the work itself, which matches its hash in the receipt.
	Output  []byte
	Receipt *settlement.Receipt
}

// delivery is a [Delivery] as the notes keep it.
type delivery struct {
	Hash    common.Hash `json:"hash"`
	Receipt []byte      `json:"receipt"`
}

func (d *delivery) open(task *azzle.Task) (*Delivery, error) {
	receipt, err := settlement.ParseReceipt(d.Receipt)
	if err != nil {
		return nil, err
	}
	if receipt.Hash != d.Hash || receipt.TaskID != task.ID.String() || receipt.Worker != task.Worker {
		return nil, errors.New("its receipt has another hash, task or worker")
	}
	output, err := receipt.Output()
	if err != nil {
		return nil, err
	}
	return &Delivery{Output: output, Receipt: receipt}, nil
}

func (m *message) delivery() (*delivery, error) {
	encoded, inline := strings.CutPrefix(m.ReceiptURI, receiptPrefix)
	receipt, err := base64.StdEncoding.DecodeString(encoded)
	if !inline || err != nil {
		return nil, errors.New("it does not carry its receipt inline")
	}
	return &delivery{Hash: m.ReceiptHash, Receipt: receipt}, nil
}
