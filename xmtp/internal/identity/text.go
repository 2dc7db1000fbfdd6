package identity

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/souk/souk/xmtp/internal/pb"
)

var wording = map[Kind]struct{ add, revoke, label string }{
	KindAddress:      {"Link address to inbox", "Unlink address from inbox", "Address"},
	KindInstallation: {"Grant messaging access to app", "Revoke messaging access from app", "ID"},
	KindPasskey:      {"Link passkey to inbox", "Unlink passkey from inbox", "Passkey"},
}

// SignatureText returns the text that each signer of an update signs.
func SignatureText(update *pb.IdentityUpdate) (string, error) {
	var text strings.Builder
	at := time.Unix(0, int64(update.GetClientTimestampNs())).UTC()
	fmt.Fprintf(&text, "XMTP : Authenticate to inbox\n\nInbox ID: %s\nCurrent time: %s\n\n", update.GetInboxId(), at.Format(time.RFC3339))
	for i, action := range update.GetActions() {
		m, err := subject(action)
		if err != nil {
			return "", fmt.Errorf("action %d: %w", i+1, err)
		}
		title, label := "Change inbox recovery address", "Address"
		switch action.GetKind().(type) {
		case *pb.Action_Create:
			title, label = "Create inbox", "Owner"
		case *pb.Action_Add:
			title, label = wording[m.Kind].add, wording[m.Kind].label
		case *pb.Action_Revoke:
			title, label = wording[m.Kind].revoke, wording[m.Kind].label
		}
		fmt.Fprintf(&text, "- %s\n  (%s: %s)\n", title, label, m.ID)
	}
	text.WriteString("\nFor more info: https://xmtp.org/signatures")
	return text.String(), nil
}

// subject returns the member that an action is about.
func subject(action *pb.Action) (Member, error) {
	switch a := action.GetKind().(type) {
	case *pb.Action_Create:
		return parseIdentifier(a.Create.GetIdentifier(), a.Create.GetKind())
	case *pb.Action_Add:
		return parseMember(a.Add.GetMember())
	case *pb.Action_Revoke:
		return parseMember(a.Revoke.GetMember())
	case *pb.Action_ChangeRecovery:
		return parseIdentifier(a.ChangeRecovery.GetIdentifier(), a.ChangeRecovery.GetKind())
	}
	return Member{}, errors.New("it is of no known kind")
}
