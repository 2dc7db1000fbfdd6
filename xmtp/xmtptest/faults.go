package xmtptest

import (
	"context"
	"sync"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/souk/souk/xmtp/internal/pb"
)

// A Method is the name of one of the node's RPCs.
type Method string

// The methods that clients depend on.
const (
	GetInboxIDs              Method = "GetInboxIds"
	PublishIdentityUpdate    Method = "PublishIdentityUpdate"
	GetIdentityUpdates       Method = "GetIdentityUpdates"
	VerifyContractSignatures Method = "VerifySmartContractWalletSignatures"
	UploadKeyPackage         Method = "UploadKeyPackage"
	FetchKeyPackages         Method = "FetchKeyPackages"
	SendGroupMessages        Method = "SendGroupMessages"
	SendWelcomeMessages      Method = "SendWelcomeMessages"
	QueryGroupMessages       Method = "QueryGroupMessages"
	QueryWelcomeMessages     Method = "QueryWelcomeMessages"
	GetNewestGroupMessage    Method = "GetNewestGroupMessage"
	SubscribeGroupMessages   Method = "SubscribeGroupMessages"
	SubscribeWelcomeMessages Method = "SubscribeWelcomeMessages"
)

var (
	errDropped = status.Error(codes.Unavailable, "the connection was reset")
	errOutage  = status.Error(codes.Unavailable, "the node is down")
	errCutover = status.Error(codes.Unavailable, "XMTP V3 is no longer available. Please upgrade your client to XMTP D14N.")
	errRate    = status.Error(codes.ResourceExhausted, "rate limit exceeded")
)

// A fault strikes one call, before its effect or after. An error replaces the reply.
type fault struct{ before, after func() error }

func pass() error { return nil }

type faults struct {
	mu      sync.Mutex
	calls   map[Method]int
	streams map[*stream]bool
	trouble
}

// trouble is what [Node.Heal] ends.
type trouble struct {
	next          map[Method][]fault
	outages       map[Method]bool
	reads, writes *bucket
	cutover       time.Time
}

func (f *faults) with(change func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.calls == nil {
		f.calls, f.streams = map[Method]int{}, map[*stream]bool{}
	}
	if f.next == nil {
		f.next, f.outages = map[Method][]fault{}, map[Method]bool{}
	}
	change()
}

func (f *faults) queue(m Method, before, after func() error) {
	f.with(func() { f.next[m] = append(f.next[m], fault{before, after}) })
}

func (f *faults) track(s *stream) (forget func()) {
	f.with(func() { f.streams[s] = true })
	return func() { f.with(func() { delete(f.streams, s) }) }
}

func (f *faults) endStreams(err error) {
	for s := range f.streams {
		s.end(err)
	}
}

// DropNextRequest fails the next call of m with UNAVAILABLE, before its effect.
// Each verb with Next in its name strikes one call, in the order in which they were given.
func (n *Node) DropNextRequest(m Method) { n.faults.queue(m, func() error { return errDropped }, pass) }

// DropNextResponse fails the next call of m with UNAVAILABLE, after its effect.
func (n *Node) DropNextResponse(m Method) {
	n.faults.queue(m, pass, func() error { return errDropped })
}

// RefuseNext answers the next call of m with code, and without effect.
func (n *Node) RefuseNext(m Method, code codes.Code) {
	n.faults.queue(m, func() error { return status.Error(code, "refused as a fault") }, pass)
}

// BeforeNext calls f when the next call of m has arrived. Other calls go on meanwhile,
// so f can win a race against it. It must return before the node can close.
func (n *Node) BeforeNext(m Method, f func()) {
	n.faults.queue(m, func() error { f(); return nil }, pass)
}

// AfterNext is [Node.BeforeNext] for the moment between the effect and the reply.
func (n *Node) AfterNext(m Method, f func()) {
	n.faults.queue(m, pass, func() error { f(); return nil })
}

// Outage fails every new call of the given methods with UNAVAILABLE, until healed.
func (n *Node) Outage(methods ...Method) {
	n.faults.with(func() {
		for _, m := range methods {
			n.faults.outages[m] = true
		}
	})
}

// BreakStreams ends the open subscriptions with UNAVAILABLE.
func (n *Node) BreakStreams() { n.faults.with(func() { n.faults.endStreams(errDropped) }) }

// SilenceStreams makes the open subscriptions deliver nothing more, while their connections answer pings.
func (n *Node) SilenceStreams() {
	n.faults.with(func() {
		for s := range n.faults.streams {
			s.silent.Store(true)
		}
	})
}

// LimitRate applies the real node's limits for one IP address to all clients together, until healed:
// 3,000 writes and 20,000 reads, and 600 and 4,000 more for each whole minute without one.
func (n *Node) LimitRate() {
	n.faults.with(func() {
		n.faults.reads, n.faults.writes = &bucket{burst: 20000, perMinute: 4000}, &bucket{burst: 3000, perMinute: 600}
	})
}

// CutOver acts as if the network had moved to its decentralised protocol, until healed:
// writes and subscriptions fail, and queries go on.
func (n *Node) CutOver() {
	n.faults.with(func() {
		n.faults.cutover = n.opts.Now()
		n.faults.endStreams(errCutover)
	})
}

// Heal ends all faults, but a silenced subscription stays silent.
func (n *Node) Heal() { n.faults.with(func() { n.faults.trouble = trouble{} }) }

// Calls returns how many calls of m have arrived, whatever became of them.
func (n *Node) Calls(m Method) (count int) {
	n.faults.with(func() { count = n.faults.calls[m] })
	return count
}

// Streams returns how many subscriptions are open.
func (n *Node) Streams() (count int) {
	n.faults.with(func() { count = len(n.faults.streams) })
	return count
}

func (n *Node) fetchCutover(context.Context, *pb.Empty) (*pb.FetchCutoverResponse, error) {
	reply := &pb.FetchCutoverResponse{}
	n.faults.with(func() {
		if at := n.faults.cutover; !at.IsZero() {
			reply.TimestampNs = uint64(at.UnixNano())
		}
	})
	return reply, nil
}

// admit applies the faults that precede a call's effect, and returns the one that follows it.
func (n *Node) admit(ctx context.Context, request any) (after func() error, err error) {
	m, f, next := methodOf(ctx), &n.faults, fault{pass, pass}
	f.with(func() {
		f.calls[m]++
		allowance, cost, endsAtCutover := f.reads, 1, true
		switch request := request.(type) {
		case *pb.SendGroupMessagesRequest:
			allowance, cost = f.writes, len(request.Messages)
		case *pb.SendWelcomeMessagesRequest:
			allowance, cost = f.writes, len(request.Messages)
		case *pb.UploadKeyPackageRequest, *pb.PublishIdentityUpdateRequest:
			allowance = f.writes
		case *pb.BatchPublishCommitLogRequest, *pb.SubscribeRequest:
		default:
			endsAtCutover = false
		}
		switch {
		case f.outages[m]:
			err = errOutage
		case allowance != nil && !allowance.spend(n.opts.Now(), cost):
			err = errRate
		case endsAtCutover && !f.cutover.IsZero():
			err = errCutover
		case len(f.next[m]) > 0:
			next, f.next[m] = f.next[m][0], f.next[m][1:]
		}
	})
	if err != nil {
		return nil, err
	}
	return next.after, next.before()
}

// A bucket starts full. As on the real node, what is left of a minute is lost at each request, even a refused one.
type bucket struct {
	burst, perMinute int
	spent            int
	last             time.Time
}

func (b *bucket) spend(now time.Time, cost int) bool {
	minutes := min(max(now.Sub(b.last), 0), time.Hour) / time.Minute
	b.spent, b.last = max(0, b.spent-b.perMinute*int(minutes)), now
	if b.spent+cost > b.burst {
		return false
	}
	b.spent += cost
	return true
}
