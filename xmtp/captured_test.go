package xmtp_test

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"maps"
	"slices"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/souk/souk/internal/vectors"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/xmtp"
	"github.com/souk/souk/xmtp/internal/api"
	"github.com/souk/souk/xmtp/internal/mls"
	"github.com/souk/souk/xmtp/internal/pb"
	"github.com/souk/souk/xmtp/internal/wrap"
)

type capturedWelcome struct {
	Kind         string
	Installation vectors.Hex `json:"installation_key"`
	Data         vectors.Hex
	Key          vectors.Hex    `json:"hpke_public_key"`
	Algorithm    wrap.Algorithm `json:"wrapper_algorithm"`
	Metadata     vectors.Hex    `json:"welcome_metadata"`
}

type capturedConversation struct {
	ID        vectors.Hex `json:"group_id"`
	Recipient struct {
		Inbox   string      `json:"inbox_id"`
		Seed    vectors.Hex `json:"installation_seed"`
		Init    vectors.Hex `json:"init_private"`
		Leaf    vectors.Hex `json:"leaf_private"`
		Package vectors.Hex `json:"key_package"`
		XWing   vectors.Hex `json:"xwing_seed"`
	}
	Welcome  *capturedWelcome
	Pointee  *capturedWelcome
	Context  vectors.Hex `json:"group_context"`
	Messages []struct {
		ID     uint64
		Data   vectors.Hex
		Expect struct {
			Sender  xmtp.InboxID   `json:"sender_inbox_id"`
			ID      xmtp.MessageID `json:"message_id"`
			Text    string
			Context vectors.Hex `json:"group_context"`
		}
	}
}

type capturedUpdate struct {
	Sequence uint64      `json:"sequence_id"`
	Update   vectors.Hex `json:"identity_update"`
}

// Each of the official SDK's conversations is put on a node, under its original ids, for its recipient to read.
func TestCapturedConversationVectors(t *testing.T) {
	var file struct {
		At            int64            `json:"captured_at_unix"`
		Log           []capturedUpdate `json:"identity_log"`
		Conversations map[string]capturedConversation
	}
	vectors.Load(t, "xmtp/captured.json", &file)
	if len(file.Conversations) == 0 {
		t.Fatal("no conversations")
	}
	slices.SortFunc(file.Log, func(a, b capturedUpdate) int { return cmp.Compare(a.Sequence, b.Sequence) })
	for name, c := range file.Conversations {
		t.Run(name, func(t *testing.T) {
			w, ctx := newWorld(t), t.Context()
			w.clock.Store(time.Unix(file.At, 0).UnixNano())
			node, next := w.transport(), uint64(1)
			for _, entry := range file.Log {
				for ; next < entry.Sequence; next++ {
					w.user()
				}
				update := new(pb.IdentityUpdate)
				check(t, proto.Unmarshal(entry.Update, update))
				check(t, node.PublishIdentityUpdate(ctx, update))
				next++
			}
			next = 1
			for _, m := range c.Messages {
				for ; next < m.ID; next++ {
					check(t, node.SendGroupMessage(ctx, api.Outgoing{Data: garbage(make([]byte, 16), 0, 1, 40)}))
				}
				check(t, node.SendGroupMessage(ctx, api.Outgoing{Data: m.Data}))
				next++
			}
			for _, sent := range []*capturedWelcome{c.Welcome, c.Pointee} {
				if sent != nil {
					check(t, node.SendWelcomes(ctx, []api.Welcome{{
						Installation: sent.Installation, Pointer: sent.Kind == "pointer", RecipientKey: sent.Key,
						Algorithm: sent.Algorithm, Sealed: wrap.Welcome{Data: sent.Data, Metadata: sent.Metadata},
					}}))
				}
			}

			u, r := w.device(wallet.GenerateEVMKey()), c.Recipient
			keys := must(mls.NewPackageKeys(must(mls.ParseKeyPackage(r.Package)), r.Init, r.Leaf))
			check(t, xmtp.Import(ctx, u.config, r.Inbox, r.Seed, keys, r.XWing))
			var got []xmtp.Message
			check(t, u.open().Receive(ctx, func(m xmtp.Message) error { got = append(got, m); return nil }))

			context := c.Context
			for _, m := range c.Messages {
				if want := m.Expect; want.Context != nil {
					context = want.Context
				} else if want.ID != "" {
					if len(got) == 0 {
						t.Fatalf("message %d is missing: %+v", m.ID, u.Stats())
					}
					if text, _ := got[0].Content.Text(); text != want.Text || got[0].ID != want.ID || got[0].Sender.Inbox != want.Sender || len(got[0].Sender.Addresses) == 0 {
						t.Errorf("message %d is %+v", m.ID, got[0])
					}
					got = got[1:]
				}
			}
			joined := slices.Collect(maps.Keys(maps.Collect(u.Conversations(ctx))))
			if len(got) > 0 || len(joined) != 1 || u.Stats() != (xmtp.Stats{}) {
				t.Fatalf("%d more messages, %d conversations, %+v", len(got), len(joined), u.Stats())
			}
			if v := joined[0]; !bytes.Equal(must(v.Context(ctx)), context) || v.Peer() == "" && v.ID() != hex.EncodeToString(c.ID) {
				t.Errorf("conversation %s ends in another state than the official SDK's", v.ID())
			}
		})
	}
}
