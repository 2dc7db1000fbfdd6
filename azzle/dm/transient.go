package dm

import (
	"encoding/json"
	"strings"

	"github.com/souk/souk/xmtp"
)

// Transient is for [xmtp.Config]. It picks AZZLE's envelopes and identity links in DMs, since a role
// stores the terms, work and evidence that they carry with its task. Whatever else is said stays, and so
// does a delivery that was received: for a task that no role follows, it is the only copy of paid work.
func Transient(m xmtp.Message) bool {
	text, _ := m.Content.Text()
	var tags struct{ SchemaVersion, Type string }
	if m.Conversation.Peer() == "" || json.Unmarshal([]byte(text), &tags) != nil {
		return false
	}
	if tags.Type == "DeliveryNotice" && m.Sender.Inbox == m.Conversation.Peer() {
		return false
	}
	return strings.HasPrefix(tags.SchemaVersion, "azzle-xmtp-") || strings.HasPrefix(tags.Type, "azzle/identity-link/")
}
