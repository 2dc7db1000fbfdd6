package xmtp_test

import (
	"crypto/ecdsa"
	"errors"
	"fmt"
	"log/slog"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/store/sqlite"
	"github.com/souk/souk/xmtp"
)

var sealingKey = strings.Repeat("5e", 32)

type soukParty struct {
	*xmtp.Client
	w      world
	key    *ecdsa.PrivateKey
	path   string
	config xmtp.Config
}

func startSouk(w world, key *ecdsa.PrivateKey) *soukParty {
	w.Helper()
	p := &soukParty{w: w, key: key, path: filepath.Join(w.TempDir(), "agent.db")}
	signer, signerErr := wallet.NewEVMKey(key)
	sealing, sealingErr := xmtp.ParseSealingKey([]byte(sealingKey))
	w.check(errors.Join(signerErr, sealingErr))
	p.config = xmtp.Config{Signer: signer, SealingKey: sealing, Endpoint: w.URL(), Logger: slog.New(slog.DiscardHandler), Unthrottled: true}
	p.restart()
	w.Cleanup(p.stop)
	return p
}

func (p *soukParty) String() string {
	return fmt.Sprintf("souk %.6s/%.6s", p.Inbox(), p.Installation())
}
func (p *soukParty) wallet() *ecdsa.PrivateKey { return p.key }
func (p *soukParty) inbox() string             { return string(p.Inbox()) }
func (p *soukParty) installation() string      { return string(p.Installation()) }

func (p *soukParty) stop() {
	if db := p.config.Store; db != nil {
		p.config.Store = nil
		p.w.check(errors.Join(p.Close(), db.Close()))
	}
}

func (p *soukParty) restart() {
	p.w.Helper()
	p.stop()
	config := p.config
	var err error
	config.Store, err = sqlite.Open(p.w.Context(), p.path)
	p.w.check(err)
	client, err := xmtp.Open(p.w.Context(), config)
	p.w.check(err)
	p.Client, p.config = client, config
}

// rogue stops the client, and runs xmtp/internal/rogue with its keys.
func (p *soukParty) rogue(args ...string) string {
	p.w.Helper()
	p.stop()
	command := []string{"run", "github.com/souk/souk/xmtp/internal/rogue", p.w.URL(), p.path, sealingKey, p.config.Signer.Address().Hex()}
	cmd := exec.CommandContext(p.w.Context(), "go", append(command, args...)...)
	cmd.Stderr = p.w.Output()
	output, err := cmd.Output()
	p.w.check(err)
	return strings.TrimSpace(string(output))
}

func (p *soukParty) sync() {
	p.w.Helper()
	p.w.check(p.Sync(p.w.Context()))
}

func (p *soukParty) startDM(peer string) {
	p.w.Helper()
	_, err := p.DMWithInbox(p.w.Context(), xmtp.InboxID(peer))
	p.w.check(err)
}

func (p *soukParty) startGroup(members ...string) string {
	p.w.Helper()
	var inboxes []xmtp.InboxID
	for _, m := range members {
		inboxes = append(inboxes, xmtp.InboxID(m))
	}
	v, err := p.NewGroup(p.w.Context(), inboxes, nil)
	p.w.check(err)
	return v.ID()
}

func (p *soukParty) revoke(other party) {
	p.w.Helper()
	p.w.check(xmtp.RevokeInstallations(p.w.Context(), p.w.URL(), p.config.Signer, xmtp.InstallationID(other.installation())))
}

func (p *soukParty) try(conversation string, a act) error {
	ctx, inbox := p.w.Context(), xmtp.InboxID(a.object)
	v, err := p.Conversation(ctx, conversation)
	if err != nil {
		return err
	}
	switch a.verb {
	case say:
		_, err = v.Send(ctx, xmtp.Text(a.object))
	case add:
		err = v.AddMembers(ctx, inbox)
	case remove:
		err = v.RemoveMembers(ctx, inbox)
	case promote:
		err = v.SetRole(ctx, inbox, xmtp.RoleAdmin)
	case demote:
		err = v.SetRole(ctx, inbox, xmtp.RoleMember)
	case rename:
		err = v.SetAttribute(ctx, xmtp.AttributeName, a.object)
	case rekey:
		err = v.UpdateKeys(ctx)
	case leave:
		err = v.Leave(ctx)
	}
	return err
}

func (p *soukParty) find(conversation string) *xmtp.Conversation {
	p.w.Helper()
	v, err := p.Conversation(p.w.Context(), conversation)
	if !errors.Is(err, xmtp.ErrNotFound) {
		p.w.check(err)
	}
	return v
}

func (p *soukParty) view(conversation string) view {
	p.w.Helper()
	v := p.find(conversation)
	if v == nil {
		return view{}
	}
	info, err := v.Info(p.w.Context())
	if p.w.check(err); !info.Active {
		return view{}
	}
	members := map[string]xmtp.Role{}
	for inbox, role := range info.Members {
		members[string(inbox)] = role
	}
	return view{info.Epoch, info.Attributes[xmtp.AttributeName], members}
}

func (p *soukParty) history(conversation string) (lines []line) {
	p.w.Helper()
	v := p.find(conversation)
	if v == nil {
		return nil
	}
	for m, err := range v.History(p.w.Context()) {
		p.w.check(err)
		if text, ok := m.Content.Text(); ok {
			lines = append(lines, line{string(m.ID), string(m.Sender.Inbox), text})
		}
	}
	return lines
}
