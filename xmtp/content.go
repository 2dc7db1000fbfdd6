package xmtp

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"

	"github.com/souk/souk/xmtp/internal/api"
	"github.com/souk/souk/xmtp/internal/pb"
)

// MaxContentSize bounds a message's encoded content, in bytes. It leaves room for MLS within XMTP's limit.
const MaxContentSize = api.MaxPayload - 1000

// A ContentType names a format. Minor versions of one major version are compatible.
type ContentType struct {
	Authority, Name string
	Major, Minor    uint32
}

// String returns the usual form, such as xmtp.org/text:1.0.
func (t ContentType) String() string {
	return fmt.Sprintf("%s/%s:%d.%d", t.Authority, t.Name, t.Major, t.Minor)
}

func (t ContentType) reads(other ContentType) bool {
	other.Minor = t.Minor
	return t == other
}

var (
	textType  = ContentType{"xmtp.org", "text", 1, 0}
	leaveType = ContentType{"xmtp.org", "leave_request", 1, 0}
)

// Content is what a message says. In a received message, all of it is the sender's choice.
type Content struct {
	Type       ContentType
	Parameters map[string]string
	// Fallback is what to show if the type is unknown.
	Fallback string
	Data     []byte
	// Compressed marks received Data that its sender compressed. As in the official
	// SDK, it is not expanded, and such content cannot be decoded or sent.
	Compressed bool
}

// Text returns plain text as content.
func Text(text string) Content {
	return Content{Type: textType, Parameters: map[string]string{"encoding": "UTF-8"}, Data: []byte(text)}
}

// Text returns the content if it is plain text in UTF-8.
func (c Content) Text() (text string, ok bool) {
	if !textType.reads(c.Type) || c.Compressed || !utf8.Valid(c.Data) {
		return "", false
	}
	return string(c.Data), true
}

// A Codec turns values into content of one type, and back. Use it through [Encode] and [Decode].
type Codec[T any] interface {
	Type() ContentType
	// Encode need not set the content's Type.
	Encode(T) (Content, error)
	Decode(Content) (T, error)
}

// ErrOtherType means that content is not of a codec's type.
var ErrOtherType = errors.New("xmtp: the content is of another type")

// Encode returns value as content of the codec's type.
func Encode[T any](codec Codec[T], value T) (Content, error) {
	content, err := codec.Encode(value)
	content.Type = codec.Type()
	return content, err
}

// Decode returns the value in content, or [ErrOtherType].
func Decode[T any](codec Codec[T], content Content) (value T, err error) {
	if !codec.Type().reads(content.Type) || content.Compressed {
		return value, ErrOtherType
	}
	return codec.Decode(content)
}

// envelope returns the application data of a new message.
func (c Content) envelope() ([]byte, error) {
	if _, ok := c.Text(); !ok && c.Type == textType && !c.Compressed {
		return nil, errors.New("the text is not UTF-8; send bytes under a content type of your own")
	}
	if c.Type.Authority == "" || c.Type.Name == "" || c.Compressed {
		return nil, errors.New("the content has no type or is compressed; make it with xmtp.Text or xmtp.Encode")
	}
	wire := &pb.EncodedContent{
		Type:       &pb.ContentType{Authority: c.Type.Authority, TypeId: c.Type.Name, Major: c.Type.Major, Minor: c.Type.Minor},
		Parameters: c.Parameters,
		Content:    c.Data,
	}
	if c.Fallback != "" {
		wire.Fallback = &c.Fallback
	}
	if size := proto.Size(wire); size > MaxContentSize {
		return nil, fmt.Errorf("the content has %d bytes, and the limit is %d; send a link to it instead", size, MaxContentSize)
	}
	encoded, err := proto.Marshal(wire)
	if err != nil {
		return nil, errors.New("the content's type, parameters and fallback must be UTF-8")
	}
	return proto.Marshal(&pb.Envelope{Kind: &pb.Envelope_V1_{V1: &pb.Envelope_V1{Content: encoded, IdempotencyKey: rand.Text()}}})
}

// openEnvelope undoes [Content.envelope], and also returns the message's id.
func openEnvelope(groupID, data []byte) (MessageID, Content, error) {
	var envelope pb.Envelope
	var wire pb.EncodedContent
	if proto.Unmarshal(data, &envelope) != nil || envelope.GetV1() == nil || proto.Unmarshal(envelope.GetV1().Content, &wire) != nil {
		return "", Content{}, errors.New("the content is malformed or obsolete")
	}
	id := sha256.New()
	fmt.Fprintf(id, "%s\t%s\t%s", groupID, envelope.GetV1().IdempotencyKey, envelope.GetV1().Content)
	t := wire.GetType()
	return MessageID(hex.EncodeToString(id.Sum(nil))), Content{
		Type:       ContentType{t.GetAuthority(), t.GetTypeId(), t.GetMajor(), t.GetMinor()},
		Parameters: wire.Parameters,
		Fallback:   wire.GetFallback(),
		Data:       wire.Content,
		Compressed: wire.Compression != nil,
	}, nil
}
