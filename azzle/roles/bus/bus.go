package bus

import (
	"bytes"
	"context"
	"fmt"
	"sync"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/azzle/negotiation"
)

const (
	maxMessageSize = 2 << 20
	maxInboxSize   = 64 << 20
)

// Bus holds an inbox for every address. It is safe for concurrent use.
type Bus struct {
	mu      sync.Mutex
	inboxes map[common.Address]*inbox
	known   map[common.Address]bool
	sent    uint64
}

type inbox struct {
	messages []message
	size     int
}

type message struct {
	Number uint64
	From   common.Address
	Body   []byte
}

// New returns an empty bus.
func New() *Bus { return &Bus{inboxes: map[common.Address]*inbox{}, known: map[common.Address]bool{}} }

// Sent returns how many messages have ever been sent. While it stands still,
// nothing new can arrive.
func (b *Bus) Sent() uint64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.sent
}

// Endpoint returns the transport of one address.
func (b *Bus) Endpoint(address common.Address) *Endpoint {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.known[address] = true
	return &Endpoint{bus: b, address: address}
}

func (b *Bus) put(from, to common.Address, body []byte) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	in := b.inboxes[to]
	if in == nil {
		in = &inbox{}
		b.inboxes[to] = in
	}
	if len(body) > maxMessageSize || in.size+len(body) > maxInboxSize {
		return fmt.Errorf("bus: a message can have %d bytes, and an inbox %d", maxMessageSize, maxInboxSize)
	}
	b.sent++
	in.messages = append(in.messages, message{Number: b.sent, From: from, Body: bytes.Clone(body)})
	in.size += len(body)
	return nil
}

// next removes the messages numbered up to handled, and returns the oldest that is left.
func (b *Bus) next(to common.Address, handled uint64) *message {
	b.mu.Lock()
	defer b.mu.Unlock()
	in := b.inboxes[to]
	for in != nil && len(in.messages) > 0 {
		first := in.messages[0]
		if first.Number > handled {
			return &first
		}
		in.messages, in.size = in.messages[1:], in.size-len(first.Body)
	}
	delete(b.inboxes, to)
	return nil
}

// Endpoint sends and receives as one address.
type Endpoint struct {
	bus     *Bus
	address common.Address
}

func installation(address common.Address) negotiation.Installation {
	return negotiation.Installation(crypto.Keccak256Hash(address[:]))
}

// Installation returns one that follows from the address.
func (e *Endpoint) Installation(context.Context) (negotiation.Installation, error) {
	return installation(e.address), nil
}

// Reachable reports whether an address has had an endpoint.
func (e *Endpoint) Reachable(_ context.Context, address common.Address) (bool, error) {
	e.bus.mu.Lock()
	defer e.bus.mu.Unlock()
	return e.bus.known[address], nil
}

// Send leaves a message in an address's inbox.
func (e *Endpoint) Send(_ context.Context, to common.Address, body []byte) error {
	return e.bus.put(e.address, to, body)
}

// Receive hands over the waiting messages in order. It stops at the first for
// which handle fails, and leaves that one waiting.
func (e *Endpoint) Receive(ctx context.Context, handle func(from negotiation.Sender, body []byte) error) error {
	for handled := uint64(0); ctx.Err() == nil; {
		m := e.bus.next(e.address, handled)
		if m == nil {
			return nil
		}
		if err := handle(negotiation.Sender{Addresses: []common.Address{m.From}, Installation: installation(m.From)}, m.Body); err != nil {
			return err
		}
		handled = m.Number
	}
	return ctx.Err()
}
