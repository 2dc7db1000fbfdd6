package xmtp_test

import (
	"crypto/ecdsa"
	"crypto/rand"
	"fmt"

	"github.com/souk/souk/interop/xmtp/official"
	"github.com/souk/souk/xmtp"
)

type sdkParty struct {
	*official.Client
	w world
}

func startSDK(w world, key *ecdsa.PrivateKey) *sdkParty {
	w.Helper()
	return &sdkParty{official.Start(w.T, official.Config{URL: w.URL(), Key: key}), w}
}

func (p *sdkParty) String() string {
	return fmt.Sprintf("official %.6s/%.6s", p.InboxID, p.InstallationID)
}

func (p *sdkParty) wallet() *ecdsa.PrivateKey { return p.Config.Key }
func (p *sdkParty) inbox() string             { return p.InboxID }
func (p *sdkParty) installation() string      { return p.InstallationID }
func (p *sdkParty) stop()                     { p.Close() }
func (p *sdkParty) restart()                  { p.Restart() }
func (p *sdkParty) sync()                     { p.Sync() }
func (p *sdkParty) startDM(peer string)       { p.DM(peer) }
func (p *sdkParty) revoke(other party)        { p.Revoke(other.installation()) }

func (p *sdkParty) startGroup(members ...string) string {
	return p.Group(official.GroupParams{Members: members}).ID
}

func (p *sdkParty) try(conversation string, a act) error {
	return p.Conversation(conversation).Try(map[verb]official.Change{
		say:     official.Text(a.object),
		add:     official.Add(a.object),
		remove:  official.Remove(a.object),
		promote: official.AddAdmin(a.object),
		demote:  official.RemoveAdmin(a.object),
		rename:  official.SetName(a.object),
		rekey:   official.SetDescription(rand.Text()), // The SDK has no call for it, but each of its commits does it.
		leave:   official.Leave(),
	}[a.verb])
}

func (p *sdkParty) view(conversation string) view {
	p.w.Helper()
	c := p.Conversation(conversation)
	if !c.Joined() {
		return view{}
	}
	state := c.State()
	if state.Forked {
		p.w.Fatalf("%v reports a fork: %s", p, state.ForkDetails)
	}
	if !state.Active {
		return view{}
	}
	members := map[string]xmtp.Role{}
	for inbox := range state.Members {
		members[inbox] = xmtp.RoleMember
	}
	for _, inbox := range state.Admins {
		members[inbox] = xmtp.RoleAdmin
	}
	for _, inbox := range state.SuperAdmins {
		members[inbox] = xmtp.RoleSuperAdmin
	}
	return view{state.Epoch, state.Name, members}
}

func (p *sdkParty) history(conversation string) (lines []line) {
	p.w.Helper()
	c := p.Conversation(conversation)
	if !c.Joined() {
		return nil
	}
	for _, m := range c.Messages() {
		if m.Type == "xmtp.org/text:1.0" {
			lines = append(lines, line{m.ID, m.Sender, m.Text})
		}
	}
	return lines
}
