package a2a

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// Dialect is a peer's way of speaking A2A. Replies are read leniently in all of them.
type Dialect int

const (
	// Standard is A2A 0.3 to the letter.
	Standard Dialect = iota
	// Agoragentic sends the same requests, and reads -32000 and -32006 as that platform means them.
	Agoragentic
	// AgoragenticBare also leaves out "kind", "messageId" and "configuration", as that platform's
	// own examples do. Strict peers refuse such a request.
	AgoragenticBare
)

type sendParams struct {
	Message       wireMessage   `json:"message"`
	Configuration configuration `json:"configuration,omitzero"`
}

type configuration struct {
	Blocking bool `json:"blocking"`
}

type wireMessage struct {
	Kind string `json:"kind,omitempty"`
	Message
	Parts []wirePart `json:"parts"`
}

type wirePart struct {
	Kind string `json:"kind,omitempty"`
	Part
	// Text is present in a text part even when empty.
	Text *string `json:"text,omitempty"`
}

// Params returns the params of a message/send that carries m, to be encoded as JSON. It sends nothing.
func (d Dialect) Params(m *Message) (any, error) {
	if m == nil || len(m.Parts) == 0 {
		return nil, errors.New("the message has no parts")
	}
	bare := d == AgoragenticBare
	params := &sendParams{Message: wireMessage{Message: *m}}
	wire := &params.Message
	wire.Role = cmp.Or(m.Role, RoleUser)
	if !bare {
		wire.Kind, wire.ID, params.Configuration.Blocking = "message", cmp.Or(m.ID, rand.Text()), true
	}
	for i, part := range m.Parts {
		kind, err := part.kind()
		if err != nil {
			return nil, fmt.Errorf("part %d: %w", i, err)
		}
		encoded := wirePart{Part: part}
		if kind == "text" {
			encoded.Text = &part.Text
		}
		if !bare {
			encoded.Kind = kind
		}
		wire.Parts = append(wire.Parts, encoded)
	}
	return params, nil
}

func (p *Part) kind() (string, error) {
	switch data, file := len(p.Data) > 0, p.File != nil; {
	case (data && file) || (p.Text != "" && (data || file)):
		return "", errors.New("set only one of Text, Data and File")
	case data && !bytes.HasPrefix(bytes.TrimSpace(p.Data), []byte("{")):
		return "", errors.New("its Data is not a JSON object")
	case data:
		return "data", nil
	case file && (p.File.Bytes == nil) == (p.File.URI == ""):
		return "", errors.New("its File needs either Bytes or a URI")
	case file:
		return "file", nil
	case !utf8.ValidString(p.Text):
		return "", errors.New("its Text is not UTF-8; send it as a File")
	}
	return "text", nil
}

// paymentPrefix starts every metadata key of the x402 extension.
const paymentPrefix = "x402.payment."

// checkMetadata refuses a message that would invoke a listing or carry a payment of its own.
func checkMetadata(m *Message) error {
	all := []Metadata{m.Metadata}
	for _, part := range m.Parts {
		all = append(all, part.Metadata)
	}
	for _, metadata := range all {
		for key := range metadata {
			if strings.EqualFold(separators.Replace(key), "listingId") {
				return fmt.Errorf("metadata %q would invoke a listing: %w", key, ErrUngoverned)
			}
			if strings.HasPrefix(key, paymentPrefix) {
				return fmt.Errorf("metadata %q is set, but the client makes its own payments; remove it and set Options.Buyer", key)
			}
		}
	}
	return nil
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")
