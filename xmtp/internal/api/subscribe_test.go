package api_test

import (
	"context"
	"errors"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"

	"github.com/souk/souk/xmtp/internal/api"
	"github.com/souk/souk/xmtp/internal/pb"
	"github.com/souk/souk/xmtp/xmtptest"
)

var fromStart = api.Position{GroupID: []byte("g")}

func TestSubscriptionReplaysThenGoesLive(t *testing.T) {
	run(t, func(w *world) {
		w.send("g", "a", "b")
		first := collect(w, w.client.GroupMessages(w.Context(), []byte("g"), api.Cursor{}))[0]
		l := w.listenToGroups(api.Position{GroupID: []byte("g"), After: first.Cursor}, api.Position{GroupID: []byte("h")})
		l.want("b")
		w.send("unwatched", "x")
		w.send("h", "c")
		l.want("bc")
	})
}

func TestSubscriptionsRecover(t *testing.T) {
	const groups, invitations = xmtptest.SubscribeGroupMessages, xmtptest.SubscribeWelcomeMessages
	for name, fault := range map[string]func(*world){
		"broken": func(w *world) { w.node.BreakStreams() },
		"silent": func(w *world) { w.node.SilenceStreams() },
		"refused for a while": func(w *world) {
			w.node.Outage(groups, invitations)
			w.node.BreakStreams()
			time.AfterFunc(time.Minute, w.node.Heal)
		},
		"rate limited": func(w *world) {
			w.node.RefuseNext(groups, codes.ResourceExhausted)
			w.node.BreakStreams()
		},
		"dead connection": func(w *world) { w.cut.Store(1) },
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(w *world) {
				listeners := []*listener{w.listenToGroups(fromStart), w.listenToWelcomes("me")}
				peer := w.connect(api.Options{})
				publish := func(text string) {
					w.check(errors.Join(peer.SendGroupMessage(w.Context(), message("g", text)), peer.SendWelcomes(w.Context(), welcomes("me", text))))
					synctest.Wait()
				}
				publish("a")
				fault(w)
				publish("b")
				listeners[0].want("a")
				time.Sleep(80 * time.Second)
				publish("c")
				for _, l := range listeners {
					l.want("abc")
				}
				if got := w.node.Streams(); got != 2 {
					w.Errorf("%d streams are open", got)
				}
			})
		})
	}
}

func TestIdleSubscriptionsKeepTheirConnection(t *testing.T) {
	run(t, func(w *world) {
		w.client = w.connect(api.Options{Quiet: 24 * time.Hour}) // nothing but pings
		pinging, none := w.listenToGroups(fromStart), w.listenToGroups()
		w.client = w.connect(api.Options{})
		probing := w.listenToGroups(fromStart)
		time.Sleep(time.Hour)
		w.send("g", "a")
		pinging.want("a")
		probing.want("a")
		none.want("")
		w.wantCalls(xmtptest.SubscribeGroupMessages, 3)
		if got := w.dials.Load(); got != 2 {
			w.Errorf("two clients dialled %d times", got)
		}
	})
}

func TestTheNodeDropsAClientThatPingsTooOften(t *testing.T) {
	for period, dropped := range map[time.Duration]bool{10 * time.Second: true, 16 * time.Second: false} {
		run(t, func(w *world) {
			conn, err := grpc.NewClient("passthrough:///node",
				grpc.WithTransportCredentials(insecure.NewCredentials()),
				grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return w.listener.DialContext(ctx) }),
				grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: period}))
			w.check(err)
			defer conn.Close()
			ctx, cancel := context.WithTimeout(w.Context(), time.Hour)
			defer cancel()
			start := time.Now()
			err = conn.Invoke(ctx, pb.SubscribeGroupMessages, &pb.Empty{}, &pb.Empty{})
			if lasted := time.Since(start); (lasted < time.Hour) != dropped {
				w.Errorf("pinging every %v lasted %v: %v", period, lasted, err)
			}
		})
	}
}

func TestASlowReaderHoldsNobodyUp(t *testing.T) {
	run(t, func(w *world) {
		const count = 300
		fast, next := w.listenToGroups(fromStart), 0
		w.send("g", "first")
		for _, err := range w.connect(api.Options{}).SubscribeGroups(w.Context(), []api.Position{fromStart}) {
			w.check(err)
			if next++; next == 1 {
				for _, text := range numbers(count - 1) {
					w.send("g", string(make([]byte, 64<<10))+text) // far past any flow-control window
				}
				if heard, _ := fast.result(); len(heard) != count {
					w.Errorf("the fast reader has %d of %d", len(heard), count)
				}
			}
			if next == count {
				break
			}
		}
		synctest.Wait()
		if got := w.node.Streams(); got != 1 {
			w.Errorf("%d streams are open after one of two loops was left", got)
		}
	})
}

func TestSubscriptionsEnd(t *testing.T) {
	for want, end := range map[error]func(*world, context.CancelFunc){
		context.Canceled: func(_ *world, cancel context.CancelFunc) { cancel() },
		api.ErrClosed:    func(w *world, _ context.CancelFunc) { w.check(w.client.Close()) },
		api.ErrCutover:   func(w *world, _ context.CancelFunc) { w.node.CutOver() },
		api.ErrRefused: func(w *world, _ context.CancelFunc) {
			w.node.RefuseNext(xmtptest.SubscribeGroupMessages, codes.PermissionDenied)
			w.node.BreakStreams()
		},
	} {
		run(t, func(w *world) {
			ctx, cancel := context.WithCancel(w.Context())
			defer cancel()
			l := listen(w, w.client.SubscribeGroups(ctx, []api.Position{fromStart}), func(m api.GroupMessage) []byte { return m.Data })
			end(w, cancel)
			time.Sleep(time.Second)
			if _, err := l.result(); !errors.Is(err, want) {
				w.Errorf("got %v, want %v", err, want)
			}
		})
	}
}

func TestCutover(t *testing.T) {
	run(t, func(w *world) {
		w.send("g", "a")
		if at, err := w.client.Cutover(w.Context()); err != nil || !at.IsZero() {
			w.Errorf("before: %v, %v", at, err)
		}
		w.node.CutOver()
		if at, err := w.client.Cutover(w.Context()); err != nil || !at.Equal(time.Now()) {
			w.Errorf("after: %v, %v", at, err)
		}
		if err := w.client.SendGroupMessage(w.Context(), message("g", "b")); !errors.Is(err, api.ErrCutover) {
			w.Errorf("send: %v", err)
		}
		w.wantCalls(xmtptest.SendGroupMessages, 2)
		if _, err := w.listenToWelcomes("me").result(); !errors.Is(err, api.ErrCutover) {
			w.Errorf("subscribe: %v", err)
		}
		if got := collect(w, w.client.GroupMessages(w.Context(), []byte("g"), api.Cursor{})); len(got) != 1 {
			w.Errorf("history has %d messages", len(got))
		}
	})
}
