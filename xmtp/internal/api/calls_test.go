package api_test

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"net"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"google.golang.org/grpc/codes"

	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/xmtp/internal/api"
	"github.com/souk/souk/xmtp/internal/identity"
	"github.com/souk/souk/xmtp/internal/mls"
	"github.com/souk/souk/xmtp/internal/pb"
	"github.com/souk/souk/xmtp/internal/wrap"
	"github.com/souk/souk/xmtp/xmtptest"
)

func TestURLs(t *testing.T) {
	for url, want := range map[string]string{
		"http://node.invalid:5556": "only on loopback", "node.invalid:443": "not a URL", "": "not a URL",
		"https://node.invalid/secret": "only a host", "https://secret@node.invalid": "only a host", "https://node.invalid?secret": "only a host",
	} {
		if _, err := api.NewGRPC(url, nil); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: got %v, want %q", url, err, want)
		}
	}
}

func TestHTTPSBeginsWithATLSHandshakeOnPort443(t *testing.T) {
	ours, theirs := net.Pipe()
	defer theirs.Close()
	ctx, cancel := context.WithCancelCause(t.Context())
	client, err := api.NewGRPC("https://node.invalid", &api.Options{Dial: func(_ context.Context, address string) (net.Conn, error) {
		if address != "node.invalid:443" {
			cancel(fmt.Errorf("dialled %s", address))
		}
		return ours, nil
	}})
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	go func() {
		start := make([]byte, 2)
		_, _ = io.ReadFull(theirs, start)
		cancel(fmt.Errorf("sent %x", start))
	}()
	if _, err := client.Cutover(ctx); err == nil || !strings.HasSuffix(err.Error(), "sent 1603") {
		t.Errorf("got %v", err)
	}
}

func TestPages(t *testing.T) {
	run(t, func(w *world) {
		texts := numbers(200)
		for _, text := range texts {
			w.send("g", text)
			w.send("other", text)
		}
		all := collect(w, w.client.GroupMessages(w.Context(), []byte("g"), api.Cursor{}))
		for i, text := range texts {
			if m := all[i]; !bytes.Equal(m.Data, message("g", text).Data) || !m.Time.Equal(time.Now()) {
				w.Fatalf("message %d is %+v", i, m)
			}
		}
		w.wantCalls(xmtptest.QueryGroupMessages, 3)
		if rest := collect(w, w.client.GroupMessages(w.Context(), []byte("g"), all[49].Cursor)); !reflect.DeepEqual(rest, all[50:]) {
			w.Errorf("%d messages follow the 50th of %d", len(rest), len(all))
		}
		ids := append(make([][]byte, 1500), []byte("g"))
		newest, err := w.client.Newest(w.Context(), ids)
		if err != nil || len(newest) != len(ids) || newest[0] != (api.Cursor{}) || newest[1500] != all[199].Cursor {
			w.Errorf("got %d cursors, %v", len(newest), err)
		}
	})
}

func TestLargeMessagesCannotBlockATopic(t *testing.T) {
	run(t, func(w *world) {
		const count = 55 // more bytes than a reply may hold
		for _, text := range numbers(count) {
			w.send("g", strings.Repeat("x", api.MaxPayload-100)+text)
		}
		if got := collect(w, w.client.GroupMessages(w.Context(), []byte("g"), api.Cursor{})); len(got) != count {
			w.Errorf("read %d of %d", len(got), count)
		}
		if err := w.client.SendGroupMessage(w.Context(), message("g", strings.Repeat("x", api.MaxPayload))); !errors.Is(err, api.ErrRefused) {
			w.Errorf("an oversized message: %v", err)
		}
		w.wantCalls(xmtptest.SendGroupMessages, count)
	})
}

func TestWelcomes(t *testing.T) {
	run(t, func(w *world) {
		sent := welcomes("me", numbers(120)...)
		sent[0].Sealed.Metadata = []byte("metadata")
		sent[1].Pointer, sent[1].Algorithm = true, wrap.XWing
		w.check(w.client.SendWelcomes(w.Context(), sent))
		w.wantCalls(xmtptest.SendWelcomeMessages, 3)
		got := collect(w, w.client.Welcomes(w.Context(), []byte("me"), api.Cursor{}))
		for i := range got {
			got[i].Cursor, got[i].Time = api.Cursor{}, time.Time{}
		}
		if !reflect.DeepEqual(got, sent) {
			w.Errorf("got %d welcomes, beginning %+v", len(got), got[:2])
		}
	})
}

func TestRegistration(t *testing.T) {
	run(t, func(w *world) {
		ctx, owner := w.Context(), wallet.GenerateEVMKey()
		public, private, _ := ed25519.GenerateKey(nil)
		keys, err := mls.NewKeyPackage(private, mls.LeafParams{NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour)}, nil)
		w.check(err)
		w.check(w.client.UploadKeyPackage(ctx, keys.Package().Bytes()))
		packages, err := w.client.KeyPackages(ctx, append(make([]ed25519.PublicKey, 60), public))
		if err != nil || packages[0] != nil || !bytes.Equal(packages[60], keys.Package().Bytes()) {
			w.Errorf("got %d packages, %v", len(packages), err)
		}

		// The reply is lost, and the update is not sent again: the log tells.
		update, err := identity.CreateInbox(ctx, owner, 1, private, time.Now())
		w.check(err)
		w.node.DropNextResponse(xmtptest.PublishIdentityUpdate)
		if err := w.client.PublishIdentityUpdate(ctx, update); err == nil || errors.Is(err, api.ErrRefused) {
			w.Errorf("got %v, want an unknown outcome", err)
		}
		w.wantCalls(xmtptest.PublishIdentityUpdate, 1)
		id := update.InboxId
		if ids, err := w.client.InboxIDs(ctx, []common.Address{{}, owner.Address()}); err != nil || ids[0] != "" || ids[1] != id {
			w.Errorf("got %q, %v", ids, err)
		}
		logs, err := w.client.IdentityUpdates(ctx, map[string]uint64{id: 0, "not hex": 0})
		w.check(err)
		log := identity.NewLog(id)
		if err := log.Extend(ctx, w.client, logs[id]...); err != nil || !log.Latest().HasInstallation(public) {
			w.Errorf("members are %v, %v", log.Latest().Members(), err)
		}
		if logs, err := w.client.IdentityUpdates(ctx, map[string]uint64{id: log.Sequence()}); err != nil || len(logs[id]) != 0 {
			w.Errorf("after the last update: %v, %v", logs, err)
		}
	})
}

func TestContractVerdicts(t *testing.T) {
	simulate(t, xmtptest.Options{VerifyContract: func(account string, _, _ []byte) (bool, error) {
		if account == "unreachable" {
			return false, errors.New("no provider")
		}
		return account == "good", nil
	}}, func(w *world) {
		for _, account := range []string{"good", "bad", "unreachable"} {
			valid, err := w.client.VerifyContractSignature(w.Context(), &pb.ContractCheck{AccountId: account})
			if valid != (account == "good") || (err != nil) != (account == "unreachable") {
				w.Errorf("%s: got %v, %v", account, valid, err)
			}
		}
	})
}

func TestRetries(t *testing.T) {
	const send = xmtptest.SendGroupMessages
	for name, c := range map[string]struct {
		fault           func(*xmtptest.Node)
		calls, stored   int
		failed, refused bool
	}{
		"lost request": {fault: func(n *xmtptest.Node) { n.DropNextRequest(send) }, calls: 2, stored: 1},
		"lost reply":   {fault: func(n *xmtptest.Node) { n.DropNextResponse(send) }, calls: 2, stored: 1},
		"node's error": {fault: func(n *xmtptest.Node) { n.RefuseNext(send, codes.Internal) }, calls: 2, stored: 1},
		"hang":         {fault: func(n *xmtptest.Node) { n.AfterNext(send, func() { time.Sleep(90 * time.Second) }) }, calls: 2, stored: 1},
		"outage":       {fault: func(n *xmtptest.Node) { n.Outage(send) }, calls: 6, failed: true},
		"refusal":      {fault: func(n *xmtptest.Node) { n.RefuseNext(send, codes.InvalidArgument) }, calls: 1, failed: true, refused: true},
		"lost reply, then refusal": {
			fault: func(n *xmtptest.Node) { n.DropNextResponse(send); n.RefuseNext(send, codes.PermissionDenied) }, calls: 2, stored: 1, failed: true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(w *world) {
				c.fault(w.node)
				if err := w.client.SendGroupMessage(w.Context(), message("g", "a")); (err != nil) != c.failed || errors.Is(err, api.ErrRefused) != c.refused {
					w.Errorf("got %v", err)
				}
				w.wantCalls(send, c.calls)
				if got := collect(w, w.client.GroupMessages(w.Context(), []byte("g"), api.Cursor{})); len(got) != c.stored {
					w.Errorf("%d stored, want %d", len(got), c.stored)
				}
			})
		})
	}
}

func TestClientStaysUnderTheRateLimit(t *testing.T) {
	run(t, func(w *world) {
		w.node.LimitRate()
		start := time.Now()
		w.check(w.client.SendWelcomes(w.Context(), welcomes("a", numbers(3000)...)))
		if took := time.Since(start); took != 0 {
			w.Errorf("the burst took %v", took)
		}
		hurried, cancel := context.WithTimeout(w.Context(), time.Minute)
		defer cancel()
		if err := w.client.SendGroupMessage(hurried, message("g", "a")); !errors.Is(err, api.ErrRateLimited) || time.Since(start) != 0 {
			w.Errorf("with no time to wait: %v after %v", err, time.Since(start))
		}
		// A trickle earns nothing on the node.
		for _, text := range numbers(1300) {
			w.send("g", text)
			time.Sleep(time.Second)
		}
		w.wantCalls(xmtptest.SendWelcomeMessages, 60)
		w.wantCalls(xmtptest.SendGroupMessages, 1300)
	})
}

func TestClientPausesWhenANeighbourSpentTheAllowance(t *testing.T) {
	run(t, func(w *world) {
		w.node.LimitRate()
		neighbour := w.connect(api.Options{Unthrottled: true})
		w.check(neighbour.SendWelcomes(w.Context(), welcomes("a", numbers(3000)...)))
		if err := neighbour.SendWelcomes(w.Context(), welcomes("a", "more")); !errors.Is(err, api.ErrRateLimited) {
			w.Errorf("unthrottled: %v", err)
		}
		w.send("g", "a")
		w.wantCalls(xmtptest.SendGroupMessages, 2)
	})
}

func TestCursors(t *testing.T) {
	var c, back api.Cursor
	if err := c.Scan([]byte("300")); err != nil || !c.After(back) || back.After(c) || c.After(c) {
		t.Fatalf("got %v, %v", c, err)
	}
	if value, _ := c.Value(); back.Scan(value) != nil || back != c {
		t.Errorf("stored %v, read %v", c, back)
	}
	if got := c.WelcomeMetadata(); !bytes.Equal(got, []byte{0x08, 0xac, 0x02}) {
		t.Errorf("metadata is %x", got)
	}
	for _, bad := range []any{nil, "-1", "x", "9223372036854775808"} {
		if c.Scan(bad) == nil {
			t.Errorf("%v was read as %v", bad, c)
		}
	}
}

func FuzzWelcomeMetadata(f *testing.F) {
	for _, seed := range []string{"", "\x08\xac\x02", "\x08", "\x08\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := api.ParseWelcomeMetadata(data)
		if err != nil {
			return
		}
		var stored api.Cursor
		if again, err := api.ParseWelcomeMetadata(c.WelcomeMetadata()); err != nil || again != c || stored.Scan(c.String()) != nil || stored != c {
			t.Errorf("%v came back as %v and %v", c, again, stored)
		}
	})
}
