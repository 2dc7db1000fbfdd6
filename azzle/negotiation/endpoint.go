package negotiation

import (
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/google/uuid"

	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/store"
)

// A Thread names one negotiation with one peer. Somebody else who uses the same
// ID is in another thread.
type Thread struct {
	Peer common.Address `json:"peer"`
	// ID is a UUID.
	ID string `json:"id"`
}

// NewThread returns the thread with peer that always goes by name, such as a
// task id or an operation key, so that a restarted program finds it again.
func NewThread(peer common.Address, name string) Thread {
	return Thread{peer, uuid.NewSHA1(uuid.NameSpaceOID, append(peer[:], name...)).String()}
}

// Options adjusts an [Endpoint]. Nil means the defaults.
type Options struct {
	// Refused is told why each message was dropped. Peers get no answer.
	Refused func(from Sender, reason error)
	// Strict refuses a [Fork] or a [Restart], both of which honest users of AZZLE's SDK cause.
	Strict bool
	// CreatesOnce, if set, says that a V1 deal's poster creates one task however often it gets both
	// signatures. Otherwise a worker sends them at most once, since AZZLE's SDK creates one for each copy.
	CreatesOnce func(*Deal) bool
	// Now is the wall clock. Nil means time.Now.
	Now func() time.Time
}

// An Endpoint is one wallet's end of its negotiations in one market. It is safe
// for concurrent use, and several processes may share its store.
type Endpoint struct {
	store     *store.Store
	signer    wallet.EVMSigner
	transport Transport
	market    Market
	opts      Options

	protocol *protocol
	scope    string
	links    *links
}

// New returns an endpoint. It does no I/O.
func New(db *store.Store, signer wallet.EVMSigner, transport Transport, market Market, opts *Options) (*Endpoint, error) {
	if db == nil || signer == nil || transport == nil {
		return nil, errors.New("negotiation: give a store, a signer and a transport")
	}
	if err := market.validate(); err != nil {
		return nil, err
	}
	p, err := protocolOf(market.Version())
	if err != nil {
		return nil, err
	}
	e := &Endpoint{
		store: db, signer: signer, transport: transport, market: market, protocol: p, links: newLinks(),
		scope: fmt.Sprintf("%x/%d/%x", signer.Address(), market.ChainID, market.Registry),
	}
	if opts != nil {
		e.opts = *opts
	}
	if e.opts.Now == nil {
		e.opts.Now = time.Now
	}
	return e, nil
}
