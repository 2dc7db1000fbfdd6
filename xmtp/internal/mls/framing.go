package mls

import (
	"bytes"
	"crypto/subtle"
)

const (
	wirePrivateMessage = 2
	wireWelcome        = 3

	senderMember   = 1
	reuseGuardSize = 4
)

// ContentType says what a message holds.
type ContentType uint8

// The content types of RFC 9420.
const (
	ContentApplication ContentType = 1
	ContentProposal    ContentType = 2
	ContentCommit      ContentType = 3
)

// A Header is the part of a message that is in the clear. Anyone can forge it.
type Header struct {
	GroupID []byte
	Epoch   uint64
	Type    ContentType
}

// PeekHeader checks the form of an MLSMessage that holds a PrivateMessage, and returns its header. It needs no keys.
func PeekHeader(message []byte) (Header, error) {
	m, err := parsePrivateMessage(message)
	if err != nil {
		return Header{}, err
	}
	return m.Header, nil
}

type privateMessage struct {
	Header
	authenticatedData, senderData, ciphertext []byte
}

func parsePrivateMessage(b []byte) (*privateMessage, error) {
	r := newInput(b)
	r.expect("the protocol version", protocolVersion)
	r.expect("the wire format", wirePrivateMessage)
	m := &privateMessage{Header{r.vec(), r.u64(), ContentType(r.u8())}, r.vec(), r.vec(), r.vec()}
	if m.Type < ContentApplication || m.Type > ContentCommit {
		r.fail("content type %d", m.Type)
	}
	return m, *r.err // the official SDK ignores whatever follows
}

func (m *privateMessage) bytes() []byte {
	return writer{}.u16(protocolVersion).u16(wirePrivateMessage).raw(m.contentAAD()).vec(m.senderData).vec(m.ciphertext)
}

func (m *privateMessage) senderAAD() writer {
	return writer{}.vec(m.GroupID).u64(m.Epoch).u8(uint8(m.Type))
}

func (m *privateMessage) contentAAD() writer { return m.senderAAD().vec(m.authenticatedData) }

// framed returns the wire format and FramedContent, which the signature and the transcript both cover.
func (m *privateMessage) framed(sender uint32, body []byte) []byte {
	return writer{}.u16(wirePrivateMessage).vec(m.GroupID).u64(m.Epoch).u8(senderMember).u32(sender).
		vec(m.authenticatedData).u8(uint8(m.Type)).raw(body)
}

func contentToBeSigned(framed, context []byte) []byte {
	return make(writer, 0, 2+len(framed)+len(context)).u16(protocolVersion).raw(framed).raw(context)
}

func senderDataKey(secret, ciphertext []byte) aeadKey {
	return deriveAEADKey(secret, ciphertext[:min(len(ciphertext), secretSize)])
}

func (k aeadKey) guarded(reuseGuard []byte) aeadKey {
	subtle.XORBytes(k.nonce[:], k.nonce[:], reuseGuard)
	return k
}

// seal encrypts a body and its authentication under the sender's next key.
func (m *privateMessage) seal(keys *secretTree, senderDataSecret []byte, sender uint32, plaintext []byte) ([]byte, error) {
	ratchets, err := keys.sender(sender)
	if err != nil {
		return nil, err
	}
	generation := ratchets.of(m.Type).next
	key, err := ratchets.of(m.Type).take(generation)
	if err != nil {
		return nil, err
	}
	keys.putSender(sender, ratchets)

	guard := random(reuseGuardSize)
	m.ciphertext = key.guarded(guard).seal(plaintext, m.contentAAD())
	m.senderData = senderDataKey(senderDataSecret, m.ciphertext).seal(writer{}.u32(sender).u32(generation).raw(guard), m.senderAAD())
	message := m.bytes()
	return message, *newInput(message).err
}

type senderData struct {
	leaf, generation uint32
	reuseGuard       []byte
}

func (m *privateMessage) openSender(senderDataSecret []byte) (senderData, error) {
	plaintext, err := senderDataKey(senderDataSecret, m.ciphertext).open("the sender data", m.senderData, m.senderAAD())
	if err != nil {
		return senderData{}, err
	}
	r := newReader(plaintext)
	s := senderData{r.u32(), r.u32(), r.bytes(reuseGuardSize)}
	return s, r.end()
}

// content is a decrypted message whose signature is yet to be checked.
type content struct {
	data                               []byte // of an application message
	commit                             *commit
	framed, signature, confirmationTag []byte
}

func (m *privateMessage) openContent(keys *secretTree, s senderData) (*content, error) {
	ratchets, err := keys.sender(s.leaf)
	if err != nil {
		return nil, err
	}
	key, err := ratchets.of(m.Type).take(s.generation)
	if err != nil {
		return nil, err
	}
	keys.putSender(s.leaf, ratchets)
	plaintext, err := key.guarded(s.reuseGuard).open("the content", m.ciphertext, m.contentAAD())
	if err != nil {
		return nil, err
	}

	r, c := newReader(plaintext), &content{}
	switch m.Type {
	case ContentApplication:
		c.data = r.vec()
	case ContentProposal:
		readProposal(r)
	case ContentCommit:
		c.commit = readCommit(r)
	}
	c.framed = m.framed(s.leaf, r.since(plaintext))
	c.signature = r.vec()
	if m.Type == ContentCommit {
		c.confirmationTag = r.vec()
	}
	r.s = bytes.TrimLeft(r.s, "\x00") // padding
	return c, r.end()
}
