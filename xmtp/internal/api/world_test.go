package api_test

import (
	"context"
	"fmt"
	"iter"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"google.golang.org/grpc/test/bufconn"

	"github.com/souk/souk/xmtp/internal/api"
	"github.com/souk/souk/xmtp/internal/mls"
	"github.com/souk/souk/xmtp/internal/wrap"
	"github.com/souk/souk/xmtp/xmtptest"
)

// A world is a node and a client, joined in memory so that they can run on a fake clock.
type world struct {
	*testing.T
	node     *xmtptest.Node
	client   *api.GRPC
	listener *bufconn.Listener
	dials    atomic.Int32
	cut      atomic.Int32 // the number of the connection that loses all that it is sent
}

func simulate(t *testing.T, opts xmtptest.Options, test func(w *world)) {
	synctest.Test(t, func(t *testing.T) {
		w := &world{T: t, listener: bufconn.Listen(1 << 20)}
		opts.Listener = w.listener
		w.node = xmtptest.Start(t, &opts)
		w.client = w.connect(api.Options{})
		test(w)
	})
}

func run(t *testing.T, test func(w *world)) { simulate(t, xmtptest.Options{}, test) }

type lossyConn struct {
	net.Conn
	lost func() bool
}

func (c lossyConn) Read(b []byte) (int, error) {
	for {
		if n, err := c.Conn.Read(b); err != nil || !c.lost() {
			return n, err
		}
	}
}

func (w *world) connect(opts api.Options) *api.GRPC {
	opts.Dial = func(ctx context.Context, _ string) (net.Conn, error) {
		number := w.dials.Add(1)
		conn, err := w.listener.DialContext(ctx)
		return lossyConn{conn, func() bool { return w.cut.Load() == number }}, err
	}
	client, err := api.NewGRPC("http://127.0.0.1:1", &opts)
	w.check(err)
	w.Cleanup(func() { _ = client.Close() })
	return client
}

func (w *world) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) wantCalls(method xmtptest.Method, want int) {
	w.Helper()
	if got := w.node.Calls(method); got != want {
		w.Errorf("%d calls of %s, want %d", got, method, want)
	}
}

// message has the form of a PrivateMessage, and ends in text.
func message(group, text string) api.Outgoing {
	return api.Outgoing{Data: slices.Concat([]byte{0, 1, 0, 2}, mls.Vector([]byte(group)), make([]byte, 8), []byte{1, 0, 0}, mls.Vector([]byte(text)))}
}

func (w *world) send(group string, texts ...string) {
	w.Helper()
	for _, text := range texts {
		w.check(w.client.SendGroupMessage(w.Context(), message(group, text)))
	}
}

func welcomes(installation string, texts ...string) (list []api.Welcome) {
	for _, text := range texts {
		list = append(list, api.Welcome{Installation: []byte(installation), RecipientKey: []byte("key"), Algorithm: wrap.X25519, Sealed: wrap.Welcome{Data: []byte(text)}})
	}
	return list
}

func numbers(n int) (list []string) {
	for i := range n {
		list = append(list, fmt.Sprint(i))
	}
	return list
}

func collect[T any](w *world, pages iter.Seq2[[]T, error]) (items []T) {
	w.Helper()
	for page, err := range pages {
		w.check(err)
		if len(page) == 0 {
			w.Error("a page is empty")
		}
		items = append(items, page...)
	}
	return items
}

// A listener gathers the last byte of each item of a subscription.
type listener struct {
	w     *world
	mu    sync.Mutex
	heard string
	err   error
}

func listen[T any](w *world, items iter.Seq2[T, error], data func(T) []byte) *listener {
	l := &listener{w: w}
	go func() {
		for item, err := range items {
			l.mu.Lock()
			if l.err = err; err == nil {
				l.heard += string(data(item)[len(data(item))-1:])
			}
			l.mu.Unlock()
		}
	}()
	synctest.Wait()
	return l
}

func (w *world) listenToGroups(groups ...api.Position) *listener {
	return listen(w, w.client.SubscribeGroups(w.Context(), groups), func(m api.GroupMessage) []byte { return m.Data })
}

func (w *world) listenToWelcomes(installation string) *listener {
	return listen(w, w.client.SubscribeWelcomes(w.Context(), []byte(installation), api.Cursor{}), func(m api.Welcome) []byte { return m.Sealed.Data })
}

func (l *listener) result() (string, error) {
	synctest.Wait()
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.heard, l.err
}

func (l *listener) want(heard string) {
	l.w.Helper()
	if got, err := l.result(); got != heard || err != nil {
		l.w.Errorf("heard %q, %v; want %q", got, err, heard)
	}
}
