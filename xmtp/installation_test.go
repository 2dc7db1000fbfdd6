package xmtp_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/store/sqlite"
	"github.com/souk/souk/xmtp"
	"github.com/souk/souk/xmtp/xmtptest"
)

type countingSigner struct {
	xmtp.Signer
	signatures int
}

func (s *countingSigner) SignMessage(ctx context.Context, msg []byte) ([]byte, error) {
	s.signatures++
	return s.Signer.SignMessage(ctx, msg)
}

func TestRestartKeepsTheInstallation(t *testing.T) {
	w := newWorld(t)
	signer, log := &countingSigner{Signer: wallet.GenerateEVMKey()}, new(bytes.Buffer)
	alice := w.device(signer)
	alice.config.Logger = slog.New(slog.NewTextHandler(log, nil))
	w.DropNextResponse(xmtptest.PublishIdentityUpdate)
	first := alice.open().Installation()
	lookups := w.Calls(xmtptest.GetIdentityUpdates) + w.Calls(xmtptest.GetInboxIDs)
	alice.restart()
	check(t, alice.Close())
	lookups = w.Calls(xmtptest.GetIdentityUpdates) + w.Calls(xmtptest.GetInboxIDs) - lookups
	if alice.Installation() != first || signer.signatures != 1 || lookups != 1 || w.Calls(xmtptest.UploadKeyPackage) != 1 {
		t.Errorf("%d signatures, %d lookups and %d uploads", signer.signatures, lookups, w.Calls(xmtptest.UploadKeyPackage))
	}
	if n := strings.Count(log.String(), "new installation"); n != 1 {
		t.Errorf("%d warnings in %s", n, log)
	}
	wantError(t, alice.Sync(t.Context()), xmtp.ErrClosed)
}

func TestOpenRefuses(t *testing.T) {
	w := newWorld(t)
	alice := w.user()
	open := func(change func(*xmtp.Config)) error {
		config := alice.config
		change(&config)
		_, err := xmtp.Open(t.Context(), config)
		return err
	}
	wantError(t, open(func(c *xmtp.Config) { c.Store = alice.db.Open() }), xmtp.ErrInUse)
	check(t, alice.Close())
	wantError(t, open(func(c *xmtp.Config) { c.SealingKey = xmtp.GenerateSealingKey() }), xmtp.ErrWrongKey)
	wantError(t, open(func(c *xmtp.Config) { c.Endpoint = xmtptest.Start(t, nil).URL() }), xmtp.ErrUnregistered)
	for want, change := range map[string]func(*xmtp.Config){
		"Config.Store":      func(c *xmtp.Config) { c.Store = nil },
		"Config.Signer":     func(c *xmtp.Config) { c.Signer = nil },
		"Config.SealingKey": func(c *xmtp.Config) { c.SealingKey = new(xmtp.SealingKey) },
		"endpoint is empty": func(c *xmtp.Config) { c.Endpoint = "" },
	} {
		if err := open(change); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	alice.open() // no refusal kept the lease
}

func TestTakeoverFencesTheOldHolder(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.user(), w.user()
	old := alice.dm(bob)
	stream := alice.listen()
	eventually(t, func() bool { return w.Streams() == 2 })
	// A holder on another machine leaves no lock file here.
	alice.db.Exec(`UPDATE xmtp_installations SET holder = 'elsewhere'`)
	impatient, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := xmtp.Open(impatient, alice.config)
	wantError(t, err, context.DeadlineExceeded)

	w.advance(time.Minute)
	alice.open()
	_, err = old.Send(t.Context(), xmtp.Text("from the old one"))
	wantError(t, err, xmtp.ErrInUse)
	wantError(t, <-stream.ended, xmtp.ErrInUse)
	w.say(alice.dm(bob), "from the new one")
	bob.receives("from the new one")
}

func TestDeadHolderIsReplacedAtOnce(t *testing.T) {
	w := newWorld(t)
	alice := w.user()
	check(t, alice.Close())
	// What a killed process leaves: a lease with time to run, and a file that nobody has locked.
	holder := rand.Text()
	lock := filepath.Join(os.TempDir(), "souk-xmtp-"+holder+".lock")
	check(t, os.WriteFile(lock, nil, 0o600))
	alice.db.Exec(`UPDATE xmtp_installations SET holder = '` + holder + `'`)
	ctx, cancel := context.WithTimeout(t.Context(), 14*time.Second) // less than the lease
	defer cancel()
	client, err := xmtp.Open(ctx, alice.config)
	check(t, err)
	check(t, client.Close())
	_, err = os.Stat(lock)
	wantError(t, err, os.ErrNotExist)
}

func TestWalletsShareAStore(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.user(), w.device(wallet.GenerateEVMKey())
	bob.config.Store = alice.config.Store
	w.say(alice.dm(bob.open()), "hello")
	alice.receives()
	bob.receives("hello")
}

func TestNewAndRevokedInstallations(t *testing.T) {
	w, ctx := newWorld(t), t.Context()
	alice, bob := w.user(), w.user()
	dm := alice.dm(bob)
	w.say(dm, "one")
	phone := w.device(bob.config.Signer).open()
	if phone.Inbox() != bob.Inbox() {
		t.Fatal("the wallet has two inboxes")
	}
	w.advance(6 * time.Second)
	w.say(dm, "two")
	bob.receives("one", "two")
	w.say(phone.receives("two")[0].Conversation, "three")
	if from := bob.receives("three")[0].Sender; from.Installation != phone.Installation() {
		t.Errorf("sent by %+v", from)
	}

	check(t, xmtp.RevokeInstallations(ctx, w.URL(), bob.config.Signer, phone.Installation()))
	w.advance(6 * time.Second)
	_, err := phone.view(dm).Send(ctx, xmtp.Text("still here"))
	wantError(t, err, xmtp.ErrRevoked)
	w.say(dm, "four")
	bob.receives("four")
	phone.receives()

	check(t, phone.Close())
	_, err = xmtp.Open(ctx, phone.config)
	wantError(t, err, xmtp.ErrRevoked)
	check(t, xmtp.Forget(ctx, phone.config.Store, bob.config.Signer.Address()))
	phone.config.SealingKey = xmtp.GenerateSealingKey()
	for v, err := range phone.open().Conversations(ctx) {
		check(t, err)
		t.Errorf("%s was not forgotten", v.ID())
	}
}

func TestUnreachableInstallationIsExcused(t *testing.T) {
	w := newWorld(t)
	alice, bob, carol := w.user(), w.user(), w.device(wallet.GenerateEVMKey()).open()
	check(t, carol.Close())
	w.advance(85 * 24 * time.Hour)
	check(t, bob.Sync(t.Context()))
	phone := w.device(carol.config.Signer).open()
	group := alice.group(bob, phone)
	w.agree(group, alice, bob, phone)
	check(t, group.RemoveMembers(t.Context(), carol.Inbox()))
	w.agree(group, alice, bob)
}

func TestInstallationLimit(t *testing.T) {
	w, signer := newWorld(t), wallet.GenerateEVMKey()
	u := w.device(signer)
	for range 10 {
		check(t, u.open().Close())
		check(t, xmtp.Forget(t.Context(), u.config.Store, signer.Address()))
	}
	_, err := xmtp.Open(t.Context(), u.config)
	wantError(t, err, xmtp.ErrTooManyInstallations)
	list, err := xmtp.ListInstallations(t.Context(), w.URL(), signer.Address())
	if len(list) != 10 || !list[0].Added.Equal(w.now()) {
		t.Fatalf("got %v, %v", list, err)
	}
	if xmtp.RevokeInstallations(t.Context(), w.URL(), signer, list[0].ID, "abcd") == nil {
		t.Error("revoked an installation that is not there")
	}
	check(t, xmtp.RevokeInstallations(t.Context(), w.URL(), signer, list[0].ID, list[1].ID))
	u.open()
}

func TestKeyPackagesRotate(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.user(), w.user()
	old := w.forger(alice).packageOf(bob)
	w.say(alice.dm(bob), "for the old package")
	check(t, bob.RotateKeyPackage(t.Context()))
	check(t, bob.Close())
	w.advance(3 * 24 * time.Hour)
	bob.open().receives("for the old package")

	w.forger(alice).welcome(old, nil, nil)
	if bob.receives(); bob.Stats().SkippedWelcomes != 1 {
		t.Errorf("the old package's keys still work: %+v", bob.Stats())
	}

	current := w.forger(alice).packageOf(bob)
	alice.group(bob)
	if bob.receives(); bytes.Equal(current.Bytes(), w.forger(alice).packageOf(bob).Bytes()) {
		t.Error("a package that was used is still on the node")
	}
}

func TestStoreHoldsNoSecrets(t *testing.T) {
	w, path := newWorld(t), filepath.Join(t.TempDir(), "agent.db")
	alice, bob := w.device(wallet.GenerateEVMKey()), w.user()
	alice.config.Store = must(sqlite.Open(t.Context(), path))
	group := alice.open().group(bob)
	check(t, group.SetAttribute(t.Context(), xmtp.AttributeName, "the plot"))
	w.say(group, "open sesame")
	w.say(bob.view(group), "close sesame")
	check(t, alice.Sync(t.Context()))
	seed := alice.SigningKey().Seed()
	check(t, alice.Close())
	check(t, alice.config.Store.Close())
	file, err := os.ReadFile(path)
	check(t, err)
	encoded, _ := json.Marshal(seed)
	for _, secret := range []string{"sesame", "the plot", "Envelope", "Seed", string(seed), string(encoded)} {
		if bytes.Contains(file, []byte(secret)) {
			t.Errorf("the store holds %q", secret)
		}
	}
	if !bytes.Contains(file, []byte(group.ID())) {
		t.Error("this is not the store")
	}
}

func TestSealingKeyFile(t *testing.T) {
	w, path := newWorld(t), filepath.Join(t.TempDir(), "keys", "xmtp.key")
	u := w.device(wallet.GenerateEVMKey())
	var err error
	u.config.SealingKey, err = xmtp.OpenSealingKey(path)
	check(t, err)
	u.open()
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v", info, err)
	}
	text, err := os.ReadFile(path)
	check(t, err)
	digits := strings.TrimSpace(string(text))
	check(t, os.WriteFile(path, []byte("\ufeff0x"+digits+"\r\n"), 0o600))
	u.config.SealingKey, err = xmtp.OpenSealingKey(path)
	check(t, err)
	u.restart()

	if shown := fmt.Sprintf("%v %#v %x", u.config.SealingKey, *u.config.SealingKey, u.config.SealingKey); strings.Count(shown, "redacted") != 3 {
		t.Errorf("the key prints as %s", shown)
	}
	check(t, os.WriteFile(path, []byte(digits[1:]), 0o600))
	if _, err := xmtp.OpenSealingKey(path); err == nil || strings.Contains(err.Error(), digits[1:9]) {
		t.Errorf("a short key gave %v", err)
	}
}

func TestAFleetReplacesAFrozenHolderOnThisMachine(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.user(), w.user()
	old, config := alice.dm(bob), alice.config
	// To a clock that is ahead, the holder has missed its renewals.
	config.Now = func() time.Time { return alice.config.Now().Add(time.Minute) }
	next, err := xmtp.Open(t.Context(), config)
	if !config.Store.Fleet() {
		wantError(t, err, xmtp.ErrInUse)
		return
	}
	check(t, err)
	defer next.Close()
	_, err = old.Send(t.Context(), xmtp.Text("from the frozen one"))
	wantError(t, err, xmtp.ErrInUse)
}
