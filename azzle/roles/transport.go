package roles

import (
	"context"

	"github.com/ethereum/go-ethereum/common"
)

// Transport carries delivery notices and evidence between wallets. Messages may
// be lost or repeated: roles send again while it matters, and ignore duplicates.
// Both methods must return when their context ends.
type Transport interface {
	// Send leaves a message for a wallet, which need not be listening.
	Send(ctx context.Context, to common.Address, body []byte) error
	// Receive hands over the messages that are waiting, and returns without
	// waiting for more. The transport vouches for from. A message stays waiting
	// until handle returns nil for it.
	Receive(ctx context.Context, handle func(from common.Address, body []byte) error) error
}
