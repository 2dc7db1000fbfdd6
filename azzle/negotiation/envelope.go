package negotiation

import (
	"cmp"
	"reflect"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/internal/jsjson"
	"github.com/souk/souk/settlement"
)

// MaxMessageSize is the longest message that is read or sent, in bytes. It has
// room for a receipt of [settlement.MaxReceiptSize].
const MaxMessageSize = 3 << 19

// Header is the part of an envelope that every message type has.
type Header struct {
	NegotiationID string `json:"negotiationId"`
	// TaskID is the payload's, if it has one.
	TaskID string `json:"taskId,omitzero"`
	Market string `json:"market" only:"2"`
	// Sequence and PreviousHash run per sender, from 1 and the zero hash.
	Sequence     int64       `json:"sequence"`
	PreviousHash common.Hash `json:"previousHash"`
	Timestamp    time.Time   `json:"timestamp"`
	Sender       Author      `json:"sender"`
}

// Author is who an envelope says it is from. Only an [Endpoint] checks that.
type Author struct {
	Address common.Address `json:"evmAddress"`
	// Key is an [Installation] as text.
	Key string `json:"xmtpPublicKey"`
}

// An Envelope is one well-formed message. Changing its fields changes neither its text nor its hashes.
type Envelope struct {
	Header
	Payload Payload
	// Hash is what the sender's next envelope has as PreviousHash. It covers neither
	// sender, task nor price, so it identifies nothing: use [Envelope.ID].
	Hash common.Hash
	// Text is the message as it travels.
	Text []byte

	tree jsjson.Object
}

// Parse validates and hashes an envelope as AZZLE's SDK does. It also refuses
// repeated keys, unknown types and unequal task ids. The result refers to text.
func Parse(text []byte, version settlement.Version) (*Envelope, error) {
	p, err := protocolOf(version)
	if err != nil {
		return nil, err
	}
	tree, err := parseTree(text)
	if err != nil {
		return nil, err
	}
	return p.envelope(text, tree)
}

// Compose writes an envelope and checks it as [Parse] does. It is for tools
// and tests: an [Endpoint] composes its own, and keeps their chain.
func Compose(header Header, payload Payload, version settlement.Version) (*Envelope, error) {
	p, err := protocolOf(version)
	if err != nil {
		return nil, err
	}
	name, body, err := p.payloadTree(payload)
	if err != nil {
		return nil, err
	}
	if id, ok := body["taskId"].(string); ok {
		header.TaskID = cmp.Or(header.TaskID, id)
	}
	tree := p.writeStruct(reflect.ValueOf(header))
	tree["schemaVersion"], tree["type"], tree["payload"] = p.name, name, body
	return Parse(jsjson.Sorted(tree), version)
}

// ID returns the keccak256 of the whole text.
func (e *Envelope) ID() common.Hash { return crypto.Keccak256Hash(e.Text) }

// Canonical returns the text that Hash is the keccak256 of.
func (e *Envelope) Canonical() []byte {
	return append(jsjson.Canonical(e.tree, "payload"), jsjson.Canonical(e.body())...)
}

func (e *Envelope) body() jsjson.Object { return e.tree["payload"].(jsjson.Object) }

func parseTree(text []byte) (jsjson.Object, error) {
	switch {
	case len(text) > MaxMessageSize:
		return nil, refuse(ErrInvalid, "%d bytes is over the limit of %d", len(text), MaxMessageSize)
	case isPlainText(text):
		return nil, refuse(ErrPlainText, "%.80q", text)
	}
	tree, err := jsjson.Parse(text)
	if err != nil {
		return nil, refuse(ErrInvalid, "%w", err)
	}
	return tree, nil
}

func (p *protocol) envelope(text []byte, tree jsjson.Object) (*Envelope, error) {
	if found, _ := tree["schemaVersion"].(string); found != p.name {
		return nil, refuse(ErrInvalid, "schemaVersion is %.40q, not %q", found, p.name)
	}
	name, _ := tree["type"].(string)
	kind, err := p.kind(name)
	if err != nil {
		return nil, err
	}
	if err := kind.envelope.Validate(tree); err != nil {
		return nil, refuse(ErrInvalid, "%s: %w", name, err)
	}
	e := &Envelope{Text: text, tree: tree}
	payload := reflect.New(kind.goType)
	p.read(reflect.ValueOf(&e.Header).Elem(), tree)
	p.read(payload.Elem(), e.body())
	e.Payload = payload.Interface().(Payload)
	if err := p.settleTaskID(e); err != nil {
		return nil, err
	}
	e.Hash = crypto.Keccak256Hash(e.Canonical())
	return e, nil
}

// settleTaskID makes the header name the task that the payload names.
func (p *protocol) settleTaskID(e *Envelope) error {
	_, inHeader := e.tree["taskId"]
	value, inPayload := e.body()["taskId"]
	id, _ := value.(string)
	switch v2 := p.version == settlement.V2; {
	case inHeader && inPayload && id != e.tree["taskId"], v2 && inHeader != inPayload:
		return refuse(ErrInvalid, "taskId is %.40q in the header and %.40q in the payload", e.TaskID, id)
	case v2 && inHeader && !strings.HasPrefix(id, "v2:"+e.Market+":"):
		return refuse(ErrInvalid, "taskId %.40q is not of market %s", id, e.Market)
	}
	e.TaskID = cmp.Or(e.TaskID, id)
	return nil
}

func (p *protocol) kind(name string) (kind, error) {
	k, known := p.kinds[name]
	if !known {
		return k, refuse(ErrInvalid, "%s has no message type %.40q", p.name, name)
	}
	return k, nil
}

func (p *protocol) payloadTree(payload Payload) (name string, body jsjson.Object, err error) {
	v := reflect.Indirect(reflect.ValueOf(payload))
	if !v.IsValid() {
		return "", nil, refuse(ErrInvalid, "the payload is nil")
	}
	name = v.Type().Name()
	kind, err := p.kind(name)
	if err != nil {
		return "", nil, err
	}
	body = p.writeStruct(v)
	body["type"] = kind.tag
	return name, body, nil
}
