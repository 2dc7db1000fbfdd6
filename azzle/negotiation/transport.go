package negotiation

import (
	"context"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
)

// Transport carries text between wallets, and may lose or repeat it. It must be
// safe for concurrent use, also from inside handle, and return when a context ends.
type Transport interface {
	// Installation returns our own. The first call may have to register it.
	Installation(ctx context.Context) (Installation, error)
	// Send leaves a message for a wallet, which need not be listening.
	Send(ctx context.Context, to common.Address, text []byte) error
	// Receive hands over the messages that are waiting, and returns without
	// waiting for more. A message stays waiting until handle returns nil for it.
	Receive(ctx context.Context, handle func(from Sender, text []byte) error) error
}

// An Installation is the public key of one device of an XMTP inbox.
type Installation [32]byte

// String returns 0x and lower-case hex, as links and envelopes have it.
func (i Installation) String() string { return hexutil.Encode(i[:]) }

// Sender is the origin of a message, as the transport has verified it.
type Sender struct {
	// Addresses are the wallets that the sending inbox owns.
	Addresses []common.Address
	// Installation sent the message.
	Installation Installation
	// Installations are all that the inbox has.
	Installations []Installation
}

// vouch checks that a claimed wallet and key are the sender's own.
func (s Sender) vouch(address common.Address, key string) error {
	isKey := func(i Installation) bool { return strings.EqualFold(i.String(), key) }
	switch {
	case !slices.Contains(s.Addresses, address):
		return refuse(ErrImpostor, "the sending inbox does not own %s", address)
	case !isKey(s.Installation) && !slices.ContainsFunc(s.Installations, isKey):
		return refuse(ErrImpostor, "xmtpPublicKey %.70q is no installation of the sending inbox", key)
	}
	return nil
}
