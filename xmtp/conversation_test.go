package xmtp_test

import (
	"testing"

	"github.com/souk/souk/xmtp"
)

func TestDM(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.user(), w.user()
	hers := alice.listen()
	dm := alice.dm(bob)
	id, err := dm.Send(t.Context(), xmtp.Text("hello"))
	check(t, err)

	m := bob.receives("hello")[0]
	if m.ID != id || m.Sender.Inbox != alice.Inbox() || m.Sender.Installation != alice.Installation() || !m.Sender.Has(alice.config.Signer.Address()) {
		t.Errorf("got %+v, want id %s from Alice", m, id)
	}
	if m.Conversation.ID() != dm.ID() || m.Conversation.Peer() != alice.Inbox() || dm.Peer() != bob.Inbox() || !m.Sent.Equal(w.now()) {
		t.Errorf("got conversation %s at %v", m.Conversation.ID(), m.Sent)
	}
	w.say(m.Conversation, "hi", "there")
	hers.hears("hi", "there")
	bob.receives()
	wantTexts(t, w.history(alice.view(dm)), "hello", "hi", "there")
	wantTexts(t, w.history(bob.view(dm)), "hello", "hi", "there")
	if alice.Stats() != (xmtp.Stats{}) || bob.Stats() != (xmtp.Stats{}) {
		t.Errorf("stats: %+v and %+v", alice.Stats(), bob.Stats())
	}
}
