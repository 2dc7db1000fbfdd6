package xmtptest

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"path"
	"strings"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/keepalive"

	"github.com/souk/souk/xmtp/internal/pb"
)

const (
	maxRequest = 50 << 20
	maxPayload = 1_000_000
)

// Options configure a node. Nil means defaults.
type Options struct {
	// Listener replaces a free loopback port. The node closes it.
	Listener net.Listener
	// Now is the clock for timestamps, key packages' lifetimes and rate limits.
	Now func() time.Time
	// VerifyContract says whether a smart-contract wallet, named as eip155:CHAIN:ADDRESS,
	// signed a hash. The default fails, as the real node does for a chain that it cannot reach.
	VerifyContract func(account string, hash, signature []byte) (bool, error)
	// Intercept stands in front of each call, and of the opening of each subscription. It calls
	// call to let it take effect. Its error, which should be a gRPC status, replaces the reply.
	Intercept func(ctx context.Context, m Method, call func()) error
}

// Node is a running XMTP node. It is safe for concurrent use.
type Node struct {
	opts    Options
	server  *grpc.Server
	serving sync.WaitGroup

	inboxes     inboxes
	keyPackages sync.Map // from installation key, as a string, to bytes
	messages    feed[*pb.GroupMessage]
	welcomes    feed[*pb.WelcomeMessage]
	commitLog   feed[*pb.CommitLogEntry]
	faults      faults
}

// TB is the part of [testing.TB] that [Start] needs.
type TB interface {
	Helper()
	Fatal(args ...any)
	Cleanup(func())
}

// Start starts a node that runs until the test ends.
func Start(t TB, opts *Options) *Node {
	t.Helper()
	n, err := Listen(opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = n.Close() })
	return n
}

// Listen starts a node that runs until [Node.Close].
func Listen(opts *Options) (n *Node, err error) {
	n = &Node{opts: *cmp.Or(opts, &Options{})}
	if n.opts.Now == nil {
		n.opts.Now = time.Now
	}
	if n.opts.Listener == nil {
		if n.opts.Listener, err = new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0"); err != nil {
			return nil, fmt.Errorf("xmtptest: %w", err)
		}
	}
	n.server = grpc.NewServer(
		grpc.MaxRecvMsgSize(maxRequest),
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: 15 * time.Second, PermitWithoutStream: true}),
		grpc.WaitForHandlers(true),
	)
	n.register(map[string]grpc.MethodHandler{
		pb.GetInboxIDs:              unary(n, n.getInboxIDs),
		pb.PublishIdentityUpdate:    unary(n, n.publishIdentityUpdate),
		pb.GetIdentityUpdates:       unary(n, n.getIdentityUpdates),
		pb.VerifyContractSignatures: unary(n, n.verifyContractSignatures),
		pb.UploadKeyPackage:         unary(n, n.uploadKeyPackage),
		pb.FetchKeyPackages:         unary(n, n.fetchKeyPackages),
		pb.SendGroupMessages:        unary(n, n.sendGroupMessages),
		pb.SendWelcomeMessages:      unary(n, n.sendWelcomeMessages),
		pb.QueryGroupMessages:       unary(n, n.queryGroupMessages),
		pb.QueryWelcomeMessages:     unary(n, n.queryWelcomeMessages),
		pb.GetNewestGroupMessage:    unary(n, n.getNewestGroupMessage),
		pb.BatchPublishCommitLog:    unary(n, n.publishCommitLog),
		pb.BatchQueryCommitLog:      unary(n, n.queryCommitLog),
		pb.FetchCutover:             unary(n, n.fetchCutover),
	}, map[string]grpc.StreamHandler{
		pb.SubscribeGroupMessages:   subscription(n, &n.messages, nil),
		pb.SubscribeWelcomeMessages: subscription(n, &n.welcomes, checkWelcomeFilters),
	})
	n.serving.Go(func() { _ = n.server.Serve(n.opts.Listener) }) // clients see a listener that fails
	return n, nil
}

// URL returns the node's address, such as http://127.0.0.1:39571.
func (n *Node) URL() string { return "http://" + n.opts.Listener.Addr().String() }

// Close stops the node and drops every connection. Closing twice is harmless.
func (n *Node) Close() error {
	n.server.Stop()
	n.serving.Wait()
	return nil
}

func (n *Node) now() uint64 { return uint64(n.opts.Now().UnixNano()) }

// register serves handlers by their paths. gRPC answers any other with UNIMPLEMENTED.
func (n *Node) register(calls map[string]grpc.MethodHandler, streams map[string]grpc.StreamHandler) {
	services := map[string]*grpc.ServiceDesc{}
	serviceOf := func(method string) *grpc.ServiceDesc {
		name := strings.TrimPrefix(path.Dir(method), "/")
		services[name] = cmp.Or(services[name], &grpc.ServiceDesc{ServiceName: name})
		return services[name]
	}
	for method, handler := range calls {
		service := serviceOf(method)
		service.Methods = append(service.Methods, grpc.MethodDesc{MethodName: path.Base(method), Handler: handler})
	}
	for method, handler := range streams {
		service := serviceOf(method)
		service.Streams = append(service.Streams, grpc.StreamDesc{StreamName: path.Base(method), Handler: handler, ServerStreams: true})
	}
	for _, service := range services {
		n.server.RegisterService(service, nil)
	}
}

func unary[Request, Reply any](n *Node, handle func(context.Context, *Request) (*Reply, error)) grpc.MethodHandler {
	return func(_ any, ctx context.Context, decode func(any) error, _ grpc.UnaryServerInterceptor) (any, error) {
		request := new(Request)
		if err := decode(request); err != nil {
			return nil, err
		}
		after, err := n.admit(ctx, request)
		if err != nil {
			return nil, err
		}
		var reply *Reply
		fault := n.intercept(ctx, func() { reply, err = handle(ctx, request) })
		return reply, cmp.Or(after(), fault, err)
	}
}

func (n *Node) intercept(ctx context.Context, call func()) error {
	if n.opts.Intercept == nil {
		call()
		return nil
	}
	return n.opts.Intercept(ctx, methodOf(ctx), call)
}

func methodOf(ctx context.Context) Method {
	fullName, _ := grpc.Method(ctx)
	return Method(path.Base(fullName))
}
