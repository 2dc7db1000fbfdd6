package identity_test

import (
	"errors"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"google.golang.org/protobuf/proto"

	"github.com/souk/souk/internal/vectors"
	"github.com/souk/souk/xmtp/internal/identity"
	"github.com/souk/souk/xmtp/internal/pb"
)

type capturedUpdate struct {
	What     string
	Text     string      `json:"signature_text"`
	Sequence uint64      `json:"sequence_id"`
	InboxID  string      `json:"inbox_id"`
	Update   vectors.Hex `json:"identity_update"`
}

func (c capturedUpdate) parse(t *testing.T) *pb.IdentityUpdate {
	t.Helper()
	var update pb.IdentityUpdate
	if err := (proto.UnmarshalOptions{DiscardUnknown: true}).Unmarshal(c.Update, &update); err != nil || proto.Size(&update) != len(c.Update) {
		t.Fatalf("read %d of %d bytes: %v", proto.Size(&update), len(c.Update), err)
	}
	return &update
}

type installation struct {
	InboxID string      `json:"inbox_id"`
	Key     vectors.Hex `json:"installation_key"`
}

func TestIdentityVectors(t *testing.T) {
	var file struct {
		Identity struct {
			installation
			Address common.Address
			Nonce   uint64
			Updates []capturedUpdate
		}
		Log           []capturedUpdate `json:"identity_log"`
		Conversations map[string]struct{ Recipient installation }
	}
	vectors.Load(t, "xmtp/captured.json", &file)
	own := file.Identity
	if got := identity.Address(own.Address).InboxID(own.Nonce); got != own.InboxID || !identity.ValidInboxID(got) {
		t.Errorf("inbox id %s, want %s", got, own.InboxID)
	}

	log := identity.NewLog(own.InboxID)
	for i, c := range own.Updates {
		update := c.parse(t)
		if text, err := identity.SignatureText(update); err != nil || text != c.Text {
			t.Errorf("%s: got %q, %v; want %q", c.What, text, err, c.Text)
		}
		forged := proto.CloneOf(update)
		forged.ClientTimestampNs += 1e9
		if err := log.Extend(t.Context(), nil, &pb.IdentityLogEntry{SequenceId: uint64(i + 1), Update: forged}); !errors.Is(err, identity.ErrInvalid) {
			t.Fatalf("%s, a second later: %v", c.What, err)
		}
		if err := log.Extend(t.Context(), nil, &pb.IdentityLogEntry{SequenceId: uint64(i + 1), Update: update}); err != nil {
			t.Fatalf("%s: %v", c.What, err)
		}
		for _, action := range update.Actions {
			state, added, revoked := log.Latest(), action.GetAdd().GetMember().GetInstallationKey(), action.GetRevoke().GetMember().GetInstallationKey()
			if added != nil && !state.HasInstallation(added) || state.HasInstallation(revoked) {
				t.Errorf("%s: members are %v", c.What, state.Members())
			}
		}
	}
	if first, _ := log.At(1); !first.HasInstallation(own.Key) || first.Recovery != identity.Address(own.Address) {
		t.Errorf("the inbox began as %+v", first)
	}

	logs := map[string]*identity.Log{}
	for _, c := range file.Log {
		if logs[c.InboxID] == nil {
			logs[c.InboxID] = identity.NewLog(c.InboxID)
		}
		if err := logs[c.InboxID].Extend(t.Context(), nil, &pb.IdentityLogEntry{SequenceId: c.Sequence, Update: c.parse(t)}); err != nil {
			t.Error(err)
		}
	}
	for name, c := range file.Conversations {
		if log := logs[c.Recipient.InboxID]; log == nil || !log.Latest().HasInstallation(c.Recipient.Key) {
			t.Errorf("%s: the recipient is not in its inbox", name)
		}
	}
}
