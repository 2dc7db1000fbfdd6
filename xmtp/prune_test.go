package xmtp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/xmtp"
)

const day = 24 * time.Hour

// pruner returns a user to whom texts that begin with "bot" are transient.
func (w *world) pruner() *user {
	u := w.device(wallet.GenerateEVMKey())
	u.config.Transient = func(m xmtp.Message) bool { return strings.HasPrefix(string(m.Content.Data), "bot") }
	return u.open()
}

func TestOnlyHandledTransientMessagesArePrunedAndNoneComesAgain(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.user(), w.pruner()
	dm := alice.dm(bob)
	w.say(dm, "bot handled", "chat")
	bob.receives("bot handled", "chat")
	bobs := bob.view(dm)
	w.say(bobs, "bot sent")
	w.say(dm, "bot waiting")
	remain := func(after time.Duration, want ...string) {
		t.Helper()
		check(t, bobs.Sync(t.Context()))
		w.advance(after)
		check(t, bob.Prune(t.Context()))
		wantTexts(t, w.history(bobs), want...)
	}
	remain(89*day, "bot handled", "chat", "bot sent", "bot waiting")
	w.say(bobs, "bot recent")
	remain(2*day, "chat", "bot waiting", "bot recent")

	check(t, alice.view(dm).Repeat(t.Context()))
	w.say(dm, "more chat")
	bob.receives("bot waiting", "more chat")
	remain(0, "chat", "bot recent", "more chat")
	if skipped := bob.Stats().SkippedMessages; skipped != 0 {
		t.Errorf("%d messages were unreadable, so the repeat proves nothing", skipped)
	}
	wantTexts(t, w.history(alice.view(dm)), "bot handled", "chat", "bot sent", "bot waiting", "bot recent", "more chat")
}

func TestALongHistoryIsReadFromEitherEndAndPrunedUnasked(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.user(), w.pruner()
	dm, texts := alice.dm(bob), []string{"chat"}
	for i := range 130 { // more than a page of either kind
		texts = append(texts, fmt.Sprint("bot ", i))
	}
	w.say(dm, texts...)
	bob.receives(texts...)
	var latest []xmtp.Message
	for m, err := range bob.view(dm).Latest(t.Context()) {
		check(t, err)
		latest = append(latest, m)
	}
	slices.Reverse(latest)
	wantTexts(t, latest, texts...)

	w.advance(2 * time.Hour)
	bob.config.Retention = time.Hour
	bob.restart()
	bobs := bob.view(dm)
	eventually(t, func() bool { return len(w.history(bobs)) == 1 })
	wantTexts(t, w.history(bobs), "chat")
}
