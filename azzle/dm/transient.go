package dm

import (
	"encoding/json"
	"strings"

	"github.com/souk/souk/xmtp"
)

// Transient is for [xmtp.Config]. It picks AZZLE's envelopes and identity links in DMs, since a role
// stores the terms, work and evidence that they carry with its task. Whatever else is said stays.
func Transient(m xmtp.Message) bool {
	text, _ := m.Content.Text()
	var tags struct{ SchemaVersion, Type string }
	if m.Conversation.Peer() == "" || json.Unmarshal([]byte(text), &tags) != nil {
		return false
	}
	return strings.HasPrefix(tags.SchemaVersion, "azzle-xmtp-") || strings.HasPrefix(tags.Type, "azzle/identity-link/")
}
