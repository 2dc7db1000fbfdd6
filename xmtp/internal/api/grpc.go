package api

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"path"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	"google.golang.org/grpc"
	grpcbackoff "google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/souk/souk/internal/httpx"
)

// XMTP's public networks.
const (
	ProductionURL = "https://grpc.production.xmtp.network"
	DevURL        = "https://grpc.dev.xmtp.network"
)

const (
	// maxReply is a little over the largest request that the node reads. With less,
	// anyone could block a topic by writing a message that cannot be read past.
	maxReply = 51 << 20
	// The node drops a client that pings more often than every 15 s.
	pingPeriod     = 30 * time.Second
	pingTimeout    = 20 * time.Second
	attemptTimeout = time.Minute
	maxAttempts    = 6
	firstRetry     = 100 * time.Millisecond
	slowestRetry   = 10 * time.Second
	defaultQuiet   = 30 * time.Second
)

// Options adjust a [GRPC]. Nil means the defaults.
type Options struct {
	// Logger hears of broken subscriptions.
	Logger *slog.Logger
	// Unthrottled is for a node without rate limits.
	Unthrottled bool
	// Quiet is how long a subscription may deliver nothing before the node is
	// asked whether it should have. The default is 30 seconds.
	Quiet time.Duration
	// Dial replaces TCP.
	Dial func(ctx context.Context, address string) (net.Conn, error)
}

// GRPC is the [Transport] of XMTP's v3 network.
type GRPC struct {
	conn          *grpc.ClientConn
	log           *slog.Logger
	quiet         time.Duration
	reads, writes *allowance
	open          context.Context // ends on Close
	close         context.CancelFunc
}

var _ Transport = (*GRPC)(nil)

// NewGRPC returns the transport to the node at url, which is https, or http on loopback. It does no I/O.
func NewGRPC(url string, opts *Options) (*GRPC, error) {
	opts = cmp.Or(opts, &Options{})
	u, err := httpx.ParseBaseURL(url)
	if err != nil {
		return nil, fmt.Errorf("XMTP node: %w", err)
	}
	if u.Path != "" || u.RawQuery != "" || u.User != nil {
		return nil, fmt.Errorf("XMTP node: the URL takes only a host and a port; write it as %s", httpx.Scrub(u))
	}
	security, port := credentials.NewTLS(&tls.Config{}), "443"
	if u.Scheme == "http" {
		security, port = insecure.NewCredentials(), "80"
	}
	redial := grpcbackoff.DefaultConfig
	redial.BaseDelay, redial.MaxDelay = firstRetry, slowestRetry
	options := []grpc.DialOption{
		grpc.WithTransportCredentials(security),
		grpc.WithUserAgent("souk"),
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: pingPeriod, Timeout: pingTimeout}),
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: redial, MinConnectTimeout: pingTimeout}),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxReply)),
		grpc.WithMaxHeaderListSize(64 << 10),
	}
	if opts.Dial != nil {
		options = append(options, grpc.WithContextDialer(opts.Dial))
	}
	g := &GRPC{log: cmp.Or(opts.Logger, slog.New(slog.DiscardHandler)), quiet: cmp.Or(opts.Quiet, defaultQuiet)}
	if g.conn, err = grpc.NewClient("passthrough:///"+net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), port)), options...); err != nil {
		return nil, fmt.Errorf("XMTP node: %w", err)
	}
	if !opts.Unthrottled {
		g.reads, g.writes = newAllowance(20000, 4000), newAllowance(3000, 600)
	}
	g.open, g.close = context.WithCancel(context.Background())
	return g, nil
}

// Close implements [Transport].
func (g *GRPC) Close() error {
	g.close()
	_ = g.conn.Close() // fails only the second time
	return nil
}

// untilClosed returns a context that also ends on Close, with the cause [ErrClosed].
func (g *GRPC) untilClosed(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(g.open, func() { cancel(ErrClosed) })
	return ctx, func() { stop(); cancel(nil) }
}

// A call is one unary RPC.
type call struct {
	method         string
	request, reply proto.Message
	writes         int  // what it costs of the write allowance, or 0 for a read
	once           bool // whether a copy does harm
}

func (g *GRPC) read(ctx context.Context, method string, request, reply proto.Message) error {
	return g.do(ctx, call{method: method, request: request, reply: reply})
}

func (g *GRPC) do(ctx context.Context, c call) error {
	ctx, release := g.untilClosed(ctx)
	defer release()
	budget := g.reads
	if c.writes > 0 {
		budget = g.writes
	}
	mayHaveWritten := false
	_, err := backoff.Retry(ctx, func() (none struct{}, err error) {
		if err := budget.wait(ctx, max(c.writes, 1)); err != nil {
			return none, backoff.Permanent(err)
		}
		attempt, cancel := context.WithTimeout(ctx, attemptTimeout)
		defer cancel()
		if err = g.conn.Invoke(attempt, c.method, c.request, c.reply); err == nil {
			return none, nil
		}
		failure := g.explain(ctx, err, budget)
		switch {
		case errors.Is(failure, ErrRateLimited):
			return none, failure
		case errors.Is(failure, ErrRefused) && mayHaveWritten:
			return none, backoff.Permanent(nodeError{status.Convert(err)})
		case final(failure) || errors.Is(failure, errTooLarge) || c.once:
			return none, backoff.Permanent(failure)
		}
		mayHaveWritten = c.writes > 0
		return none, failure
	}, backoff.WithBackOff(newPace()), backoff.WithMaxTries(maxAttempts), backoff.WithMaxElapsedTime(0))
	if err != nil {
		return fmt.Errorf("%s: %w", path.Base(c.method), err)
	}
	return nil
}

func newPace() *backoff.ExponentialBackOff {
	return &backoff.ExponentialBackOff{InitialInterval: firstRetry, MaxInterval: slowestRetry, Multiplier: 2, RandomizationFactor: 0.3}
}

var errTooLarge = fmt.Errorf("over the limit of %d bytes on a reply", maxReply)

// explain turns gRPC's error into ours. It is the one place that reads the node's words.
func (g *GRPC) explain(ctx context.Context, err error, budget *allowance) error {
	if g.open.Err() != nil {
		return ErrClosed
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	// The node may notice the deadline a moment before we do.
	if deadline, ok := ctx.Deadline(); ok && !time.Now().Before(deadline) {
		return context.DeadlineExceeded
	}
	s := status.Convert(err)
	switch s.Code() {
	case codes.Unavailable:
		if strings.Contains(s.Message(), "upgrade your client to XMTP D14N") {
			return ErrCutover
		}
	case codes.ResourceExhausted:
		if strings.Contains(s.Message(), "larger than max") {
			return errTooLarge
		}
		budget.drain()
		return ErrRateLimited
	case codes.InvalidArgument, codes.PermissionDenied, codes.Unauthenticated, codes.Unimplemented, codes.FailedPrecondition:
		return fmt.Errorf("%w: %w", ErrRefused, nodeError{s})
	}
	return nodeError{s}
}

// final reports whether trying again is pointless.
func final(err error) bool {
	return errors.Is(err, ErrCutover) || errors.Is(err, ErrRefused) || errors.Is(err, ErrClosed)
}

// A nodeError keeps the node's words quoted and short.
type nodeError struct{ status *status.Status }

func (e nodeError) Error() string {
	return fmt.Sprintf("%v: %s", e.status.Code(), httpx.Quote(e.status.Message()))
}
