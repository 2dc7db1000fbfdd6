package mls_test

import (
	"bytes"
	"errors"
	"testing"
	"time"

	"github.com/souk/souk/internal/vectors"
	"github.com/souk/souk/xmtp/internal/mls"
)

// Package wrap's tests take each conversation from the wrapped welcome to the one that is used here.
type captured struct {
	At       int64 `json:"captured_at_unix"`
	Identity struct {
		Key     vectors.Hex `json:"installation_key"`
		Package vectors.Hex `json:"key_package"`
	}
	Conversations map[string]struct {
		ID        vectors.Hex `json:"group_id"`
		Recipient struct {
			Init    vectors.Hex `json:"init_private"`
			Leaf    vectors.Hex `json:"leaf_private"`
			Package vectors.Hex `json:"key_package"`
		}
		Welcome  vectors.Hex `json:"mls_welcome"`
		Cursor   uint64      `json:"welcome_cursor"`
		Epoch    uint64      `json:"joined_epoch"`
		Context  vectors.Hex `json:"group_context"`
		Messages []struct {
			ID, Epoch uint64
			Kind      string
			Data      vectors.Hex
			Expect    struct {
				Sender    string      `json:"sender_inbox_id"`
				Plaintext vectors.Hex `json:"plaintext_envelope"`
				Context   vectors.Hex `json:"group_context"`
			}
		}
	}
}

func TestCapturedConversationVectors(t *testing.T) {
	var file captured
	vectors.Load(t, "xmtp/captured.json", &file)
	if len(file.Conversations) == 0 {
		t.Fatal("no conversations")
	}
	for name, c := range file.Conversations {
		t.Run(name, func(t *testing.T) {
			m := &member{t: t, keys: must(mls.NewPackageKeys(must(mls.ParseKeyPackage(c.Recipient.Package)), c.Recipient.Init, c.Recipient.Leaf))}
			m.join(c.Welcome)
			if m.group.Epoch() != c.Epoch || !bytes.Equal(m.group.Context(), c.Context) {
				t.Fatalf("joined at epoch %d with context %x", m.group.Epoch(), m.group.Context())
			}
			for _, message := range c.Messages {
				h := must(mls.PeekHeader(message.Data))
				if !bytes.Equal(h.GroupID, c.ID) || h.Epoch != message.Epoch || (h.Type == mls.ContentCommit) != (message.Kind == "commit") {
					t.Fatalf("message %d has header %+v", message.ID, h)
				}
				got, err := m.receive(message.Data)
				switch {
				case message.ID <= c.Cursor:
					wantError(t, err, mls.ErrPastEpoch)
				case err != nil:
					t.Fatalf("message %d: %v", message.ID, err)
				case got.Commit != nil:
					if !bytes.Equal(m.group.Context(), message.Expect.Context) {
						t.Fatalf("commit %d gave context %x", message.ID, m.group.Context())
					}
				case !bytes.Equal(got.Data, message.Expect.Plaintext) || string(got.Sender.Identity) != "\x0a\x40"+message.Expect.Sender:
					t.Fatalf("message %d is %x from %q", message.ID, got.Data, got.Sender.Identity)
				}
			}
		})
	}
}

func TestCapturedKeyPackageVectors(t *testing.T) {
	var file captured
	vectors.Load(t, "xmtp/captured.json", &file)
	kp := must(mls.ParseKeyPackage(file.Identity.Package))
	if !bytes.Equal(kp.SignatureKey(), file.Identity.Key) {
		t.Errorf("signature key = %x", kp.SignatureKey())
	}
	for offset, want := range map[time.Duration]error{0: nil, -2 * time.Hour: mls.ErrInvalid, 85 * 24 * time.Hour: mls.ErrInvalid} {
		wantError(t, kp.CheckLifetime(time.Unix(file.At, 0).Add(offset)), want)
	}
	for i := range file.Identity.Package {
		if _, err := mls.ParseKeyPackage(flipped(file.Identity.Package, i)); !errors.Is(err, mls.ErrInvalid) {
			t.Fatalf("with byte %d changed: %v", i, err)
		}
	}
}
