//go:build unix

package xmtp_test

import (
	"bufio"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/xmtp"
	"github.com/souk/souk/xmtp/internal/api"
	"github.com/souk/souk/xmtp/internal/identity"
	"github.com/souk/souk/xmtp/internal/mls"
	"github.com/souk/souk/xmtp/internal/vault"
)

const lifeVariable = "SOUK_TEST_XMTP_LIFE"

// killKey serves as the victim's wallet and as a sealing key.
var killKey = strings.Repeat("5e", 32)

// A life is one process of the victim. It dies at the given moment of its work, counting one before
// and one after each write to the store. Every request to the node falls between two of these.
type life struct {
	Store, Node, Group, Work, Object string
	Moment                           int32
}

func (l life) live(t *testing.T) {
	var left atomic.Int32
	tick := func() {
		if left.Add(-1) == 0 {
			_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
			select {}
		}
	}
	db := storetest.New(t)
	db.Source = l.Store
	ctx := t.Context()
	client := must(xmtp.Open(ctx, xmtp.Config{
		Store:  db.OpenWithCommits(func(commit func() error) error { tick(); defer tick(); return commit() }),
		Signer: must(wallet.ParseEVMKey([]byte(killKey))), SealingKey: must(xmtp.ParseSealingKey([]byte(killKey))),
		Endpoint: l.Node, Logger: slog.New(slog.DiscardHandler),
	}))
	defer client.Close()
	group := must(client.Conversation(ctx, l.Group))
	handle := func(m xmtp.Message) error {
		_, err := fmt.Printf("handled %s\n", m.Content.Data)
		return err
	}
	send := func(text string) {
		must(group.Send(ctx, xmtp.Text(text)))
		fmt.Println("sent", text)
	}
	if l.Work != "receive" {
		check(t, client.Sync(ctx))
	}
	left.Store(l.Moment)
	defer left.Store(0)
	switch l.Work {
	case "receive":
		check(t, client.Receive(ctx, handle))
	case "send":
		send(l.Object)
	case "add":
		check(t, group.AddMembers(ctx, xmtp.InboxID(l.Object)))
	case "all at once":
		go func() { _ = client.Stream(ctx, handle) }()
		for i := 0; ; i++ {
			if send(fmt.Sprint(l.Object, " ", i)); i%3 == 1 {
				check(t, group.UpdateKeys(ctx))
			}
		}
	}
}

type victim struct {
	*user
	group         string
	sent, handled []string
}

// live runs a process, and reports whether it was killed. After lastWords, if it says them, it is killed from outside.
func (v *victim) live(work, object string, moment int32, lastWords string) (killed bool) {
	cmd := exec.CommandContext(v.w.Context(), os.Args[0], "-test.run=^TestSIGKILL$")
	l := must(json.Marshal(life{v.db.Source, v.w.URL(), v.group, work, object, moment}))
	// A killed process leaves its temporary files behind.
	cmd.Env, cmd.Stderr = append(os.Environ(), lifeVariable+"="+string(l), "GOTMPDIR="+v.w.TempDir()), v.w.Output()
	lines := bufio.NewScanner(must(cmd.StdoutPipe()))
	check(v.w, cmd.Start())
	for lines.Scan() {
		switch verb, text, _ := strings.Cut(lines.Text(), " "); verb {
		case "sent":
			if v.sent = append(v.sent, text); text == lastWords {
				check(v.w, cmd.Process.Kill())
			}
		case "handled":
			// A kill may repeat what was handled just before it.
			if !slices.Contains(v.handled, text) {
				v.handled = append(v.handled, text)
			}
		case "PASS":
		default:
			v.w.Log(lines.Text())
		}
	}
	err := cmd.Wait()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Sys().(syscall.WaitStatus).Signal() == syscall.SIGKILL {
		return true
	}
	check(v.w, err)
	return false
}

func TestSIGKILL(t *testing.T) {
	if l := (life{}); json.Unmarshal([]byte(os.Getenv(lifeVariable)), &l) == nil {
		l.live(t)
		return
	}
	w := newWorld(t)
	peer, auditor := w.user(), w.device(wallet.GenerateEVMKey())
	v := &victim{user: w.device(must(wallet.ParseEVMKey([]byte(killKey))))}
	v.config.SealingKey = must(xmtp.ParseSealingKey([]byte(killKey)))
	auditor.config.SealingKey = v.config.SealingKey
	group := peer.group(v.open(), auditor.open())
	v.group = auditor.view(group).ID()
	// A first message comes with a key update, which would take the moments that are meant for the send.
	w.say(v.view(group), "hello")
	check(t, errors.Join(v.Close(), auditor.Close()))

	var said []string
	chat := func(text string) {
		check(t, group.UpdateKeys(t.Context()))
		w.say(group, text)
		said = append(said, text)
	}
	members := []*user{peer, v.user}
	for _, work := range []string{"send", "receive", "add"} {
		for moment := int32(1); ; moment++ {
			object := fmt.Sprint(work, " ", moment)
			switch work {
			case "receive":
				chat(object)
			case "add":
				members = append(members, w.user())
				object = string(members[len(members)-1].Inbox())
			}
			if !v.live(work, object, moment, "") {
				if t.Logf("%s: killed at %d moments", work, moment-1); moment < 3 {
					t.Fatal("the work wrote nothing")
				}
				break
			}
			// The next process must not find this one's work still to do, or its moments would shift.
			if work == "receive" {
				v.live(work, "", 0, "")
			}
		}
	}
	// These die wherever they happen to be, inside a write included.
	for i := range 4 {
		chat(fmt.Sprint("meanwhile ", i))
		v.live("all at once", fmt.Sprint("burst ", i), 0, fmt.Sprint("burst ", i, " ", i+1))
	}
	v.live("receive", "", 0, "")

	v.open()
	if !slices.Equal(v.handled, said) {
		t.Errorf("handled %q, want %q", v.handled, said)
	}
	var texts []string
	for _, m := range w.history(peer.view(group)) {
		texts = append(texts, string(m.Content.Data))
	}
	if read := auditKeys(w, auditor, must(hex.DecodeString(group.ID()))); read < len(texts) {
		t.Errorf("the audit read %d messages of %d", read, len(texts))
	}
	wantTexts(t, w.history(v.view(group)), texts...)
	if len(slices.Compact(slices.Sorted(slices.Values(texts)))) < len(texts) {
		t.Errorf("a message arrived twice: %q", texts)
	}
	for _, text := range v.sent {
		if !slices.Contains(texts, text) {
			t.Errorf("%q was sent and never arrived", text)
		}
	}
	// Whoever was added must have been welcomed.
	added := w.info(group).Members
	w.agree(group, slices.DeleteFunc(members, func(u *user) bool { return added[u.Inbox()] == 0 })...)
}

// auditKeys reads a group's whole topic with the keys of a member who has read none
// of it, and fails if two messages share a key. It returns how many it read.
func auditKeys(w *world, auditor *user, groupID []byte) int {
	ctx := w.Context()
	store := must(vault.Open(ctx, auditor.config.Store, identity.Address(auditor.config.Signer.Address()).ID, must(hex.DecodeString(killKey)), time.Now))
	defer store.Close(ctx)
	var record struct{ MLS []byte }
	must(store.Record(ctx, vault.KindGroup, groupID, &record))

	// No update is applied to an epoch's ratchets, so that a key that was used can be used again.
	type epoch struct {
		*mls.Group
		fresh mls.Ratchets
	}
	latest := epoch{must(mls.UnmarshalGroup(record.MLS)), mls.RatchetFunc(func(id mls.RatchetID) ([]byte, error) { return store.Ratchet(ctx, groupID, id) })}
	epochs := map[uint64]epoch{latest.Epoch(): latest}
	used := map[string]bool{}
	for page, err := range w.transport().GroupMessages(ctx, groupID, api.Cursor{}) {
		check(w, err)
		for _, m := range page {
			e, joined := epochs[must(mls.PeekHeader(m.Data)).Epoch]
			if !joined {
				continue
			}
			r, _, err := e.Process(e.fresh, m.Data)
			check(w, err)
			key := fmt.Sprintf("epoch %d, leaf %d, type %d, generation %d", r.Epoch, r.Sender.Index, r.Type, r.Generation)
			if used[key] {
				w.Errorf("two messages have the key of %s", key)
			}
			if used[key] = true; r.Commit != nil && e.Group == latest.Group {
				next, update, err := e.Merge(e.fresh, r.Commit)
				check(w, err)
				fresh := new(mls.MemoryRatchets)
				fresh.Apply(update)
				latest = epoch{next, fresh}
				epochs[next.Epoch()] = latest
			}
		}
	}
	return len(used)
}
