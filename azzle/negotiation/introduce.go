package negotiation

import (
	"context"
	"strings"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/lru"
	"golang.org/x/time/rate"

	"github.com/souk/souk/internal/ajv"
	"github.com/souk/souk/internal/jsjson"
)

const (
	maxLinks = 4096
	// linkServes is for how long a link also goes for the next new threads. A peer could as well restart between a link and its own envelope.
	linkServes   = time.Second
	maxClockSkew = 10 * time.Minute
)

// links tracks who has whose identity link. It need not last: the transport
// says who a sender is, and forgetting only sends ours once more.
type links struct {
	// ours stays the same, so that two endpoints do not answer each other for ever.
	ours       atomic.Pointer[[]byte]
	theirs     *lru.Cache[Author, time.Time]
	introduced *lru.Cache[common.Address, time.Time]
	answers    *rate.Limiter
}

func newLinks() *links {
	return &links{
		theirs:     lru.NewCache[Author, time.Time](maxLinks),
		introduced: lru.NewCache[common.Address, time.Time](maxLinks),
		answers:    rate.NewLimiter(1, 32),
	}
}

// Introduce sends our identity link. Sending a message does that by itself; call it
// only for a peer that waits for a link before it speaks.
func (e *Endpoint) Introduce(ctx context.Context, peer common.Address) error {
	if e.links.ours.Load() == nil {
		self, err := e.transport.Installation(ctx)
		if err != nil {
			return err
		}
		link := IdentityLink{Key: self.String(), IssuedAt: ajv.FormatTime(e.opts.Now())}
		text, err := link.Sign(ctx, e.signer, e.protocol.version)
		if err != nil {
			return err
		}
		e.links.ours.CompareAndSwap(nil, &text)
	}
	if err := e.transport.Send(ctx, peer, *e.links.ours.Load()); err != nil {
		return err
	}
	e.links.introduced.Add(peer, e.opts.Now())
	return nil
}

// hearLink answers a new link with ours: its sender has just started, and keeps links only in memory.
func (e *Endpoint) hearLink(ctx context.Context, from Sender, tree jsjson.Object) error {
	link, err := e.protocol.readLink(tree)
	if err != nil {
		return err
	}
	if err := from.vouch(link.Address, link.Key); err != nil {
		return err
	}
	// The clone keeps the cache from holding on to the whole message.
	author, now := Author{link.Address, strings.Clone(strings.ToLower(link.Key))}, e.opts.Now()
	issued, _ := ajv.ParseTime(link.IssuedAt)
	if issued.After(now.Add(maxClockSkew)) {
		return refuse(ErrInvalid, "the identity link is dated %s, in the future", ajv.FormatTime(issued))
	}
	if latest, known := e.links.theirs.Get(author); known && !issued.After(latest) {
		return refuse(ErrRepeated, "the identity link is no newer than the last of its installation")
	}
	e.links.theirs.Add(author, issued)
	e.links.introduced.Remove(link.Address)
	if e.links.answers.AllowN(now, 1) {
		_ = e.Introduce(ctx, link.Address) // Otherwise it goes ahead of our next envelope.
	}
	return nil
}
