package xmtp

import (
	"errors"
	"fmt"

	"github.com/souk/souk/xmtp/internal/api"
	"github.com/souk/souk/xmtp/internal/identity"
	"github.com/souk/souk/xmtp/internal/rules"
	"github.com/souk/souk/xmtp/internal/vault"
)

// Errors about the installation.
var (
	// ErrWrongKey means that the store's installation was sealed under another key.
	ErrWrongKey = vault.ErrWrongKey
	// ErrInUse means that another process holds the installation, or has taken it over.
	ErrInUse = vault.ErrInUse
	// ErrRevoked means that the inbox has revoked this installation.
	ErrRevoked = errors.New("this installation has been revoked; call xmtp.Forget, and the next Open makes a new one")
	// ErrUnregistered means that the node has no record of an installation that was registered.
	ErrUnregistered = errors.New("the node does not know this store's installation; give each network a store of its own, or call xmtp.Forget")
	// ErrTooManyInstallations means that the inbox has no room for another installation.
	ErrTooManyInstallations = fmt.Errorf("the inbox has reached XMTP's limit of %d installations; "+
		"free one with xmtp.ListInstallations and xmtp.RevokeInstallations", identity.MaxInstallations)
	// ErrClosed means that the client has been closed.
	ErrClosed = api.ErrClosed
)

// Errors about the network.
var (
	// ErrCutover means that the network has moved to a protocol that this version cannot speak. It is permanent.
	ErrCutover = api.ErrCutover
	// ErrRateLimited means that this IP address has spent its allowance, and the context would end before it returns.
	ErrRateLimited = api.ErrRateLimited
)

// Errors about a conversation.
var (
	// ErrNoInbox means that a peer has not joined XMTP, or has no installation that can be reached.
	ErrNoInbox = errors.New("no reachable XMTP inbox")
	// ErrNotFound means that this installation has no such conversation.
	ErrNotFound = errors.New("no such conversation")
	// ErrRemoved means that we are no longer in the group.
	ErrRemoved = errors.New("no longer a member of the group")
	// ErrForbidden means that the group's permissions do not let us make a change.
	ErrForbidden = rules.ErrForbidden
	// ErrPaused means that the group demands a newer protocol version. Its messages wait on the network.
	ErrPaused = errors.New("the conversation is paused until Souk is upgraded")
	// ErrQueued means that a message or change may not have reached the network, but is in the store and
	// will be published when it can be, even after a restart. Sending the message again would send it twice.
	ErrQueued = errors.New("saved, and will be published later")
)

// explain names the operation in a public method's error.
func explain(err *error, operation string) {
	if *err != nil {
		*err = fmt.Errorf("xmtp: %s: %w", operation, *err)
	}
}
