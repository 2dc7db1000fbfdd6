package a2a

import (
	"bytes"
	"encoding/json"
	"strings"
)

// Role says who wrote a message.
type Role string

// The roles.
const (
	RoleUser  Role = "user"
	RoleAgent Role = "agent"
)

// Message is one turn of a conversation.
type Message struct {
	// ID is made up when a message without one is sent.
	ID string `json:"messageId,omitempty"`
	// Role is [RoleUser] when a message without one is sent.
	Role  Role   `json:"role"`
	Parts []Part `json:"parts"`
	// TaskID continues a task that waits for input, and ContextID a conversation.
	TaskID     string   `json:"taskId,omitempty"`
	ContextID  string   `json:"contextId,omitempty"`
	Extensions []string `json:"extensions,omitempty"`
	Metadata   Metadata `json:"metadata,omitempty"`
}

// NewMessage returns a user's message.
func NewMessage(parts ...Part) *Message { return &Message{Role: RoleUser, Parts: parts} }

// Part is text, data or a file. Set one of the three.
type Part struct {
	Text string `json:"text,omitempty"`
	// Data is a JSON object.
	Data     json.RawMessage `json:"data,omitempty"`
	File     *File           `json:"file,omitempty"`
	Metadata Metadata        `json:"metadata,omitempty"`
}

// Text returns a part that holds text.
func Text(text string) Part { return Part{Text: text} }

// Data returns a part that holds a JSON object.
func Data(object json.RawMessage) Part { return Part{Data: object} }

// File has its content in Bytes or at URI. The client never fetches a URI.
type File struct {
	Name     string `json:"name,omitempty"`
	MIMEType string `json:"mimeType,omitempty"`
	Bytes    []byte `json:"bytes,omitzero"`
	URI      string `json:"uri,omitempty"`
}

// Metadata is what extensions add to an object. Numbers decode as [json.Number], so none is rounded.
type Metadata map[string]any

// UnmarshalJSON implements [json.Unmarshaler].
func (m *Metadata) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode((*map[string]any)(m))
}

func textOf(parts []Part) string {
	var lines []string
	for _, part := range parts {
		if part.Text != "" {
			lines = append(lines, part.Text)
		}
	}
	return strings.Join(lines, "\n")
}
