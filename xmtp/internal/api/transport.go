package api

import (
	"context"
	"crypto/ed25519"
	"errors"
	"iter"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/xmtp/internal/identity"
	"github.com/souk/souk/xmtp/internal/pb"
	"github.com/souk/souk/xmtp/internal/wrap"
)

// MaxPayload bounds the data of a message or welcome that is sent, in bytes.
const MaxPayload = 1_000_000

var (
	// ErrCutover means that the network has moved on. It is permanent.
	ErrCutover = errors.New("this XMTP network has moved to its decentralised protocol, which this version cannot speak; upgrade Souk")
	// ErrRefused means that a call had no effect and would be refused again.
	ErrRefused = errors.New("refused")
	// ErrRateLimited means that the node's allowance for this IP address is spent. It returns within about a minute.
	ErrRateLimited = errors.New("over the node's rate limit")
	// ErrClosed means that the transport has been closed.
	ErrClosed = errors.New("the connection to the XMTP node is closed")
)

// Transport is an XMTP network. It is safe for concurrent use, and takes lists of any length.
// Nothing that it returns is authenticated.
type Transport interface {
	identity.ContractVerifier

	// InboxIDs returns the inbox of each address, or "" for one that has none.
	InboxIDs(ctx context.Context, addresses []common.Address) ([]string, error)
	PublishIdentityUpdate(ctx context.Context, update *pb.IdentityUpdate) error
	// IdentityUpdates returns, for each inbox id in after, the entries that follow the given sequence id.
	IdentityUpdates(ctx context.Context, after map[string]uint64) (map[string][]*pb.IdentityLogEntry, error)

	// UploadKeyPackage replaces the package of the installation that signed it.
	UploadKeyPackage(ctx context.Context, keyPackage []byte) error
	// KeyPackages returns the package of each installation, or nil for one that has none.
	KeyPackages(ctx context.Context, installations []ed25519.PublicKey) ([][]byte, error)

	SendGroupMessage(ctx context.Context, message Outgoing) error
	// SendWelcomes ignores each welcome's Cursor and Time. After an error, some may have been sent.
	SendWelcomes(ctx context.Context, welcomes []Welcome) error

	// GroupMessages yields what follows the cursor, in order, a page at a time. No page is empty.
	GroupMessages(ctx context.Context, groupID []byte, after Cursor) iter.Seq2[[]GroupMessage, error]
	// Welcomes is GroupMessages for an installation's welcomes, or for a pointer's destination.
	Welcomes(ctx context.Context, installation []byte, after Cursor) iter.Seq2[[]Welcome, error]
	// Newest returns the cursor of each group's last message, or zero for a group that has none.
	Newest(ctx context.Context, groupIDs [][]byte) ([]Cursor, error)

	// SubscribeGroups yields each message that follows its group's cursor once, in order within the
	// group, and waits for more. It reconnects by itself when the stream breaks or falls silent,
	// and ends only with ctx's error, [ErrCutover], [ErrRefused] or [ErrClosed].
	SubscribeGroups(ctx context.Context, groups []Position) iter.Seq2[GroupMessage, error]
	// SubscribeWelcomes is SubscribeGroups for an installation's welcomes.
	SubscribeWelcomes(ctx context.Context, installation []byte, after Cursor) iter.Seq2[Welcome, error]

	// Cutover returns the announced time after which writes and subscriptions fail with
	// [ErrCutover], or the zero time if there is none.
	Cutover(ctx context.Context) (time.Time, error)

	// Close ends all calls with [ErrClosed].
	Close() error
}

// A Position is how far a group has been read.
type Position struct {
	GroupID []byte
	After   Cursor
}

// Outgoing is an MLS message to publish. Its header names the group.
type Outgoing struct {
	Data, SenderHMAC []byte
	ShouldPush       bool
}

// A GroupMessage is what somebody wrote to a group's topic.
type GroupMessage struct {
	Cursor  Cursor
	Time    time.Time // when the node received it
	GroupID []byte
	Data    []byte
}

// A Welcome is what somebody wrote to an installation's topic.
type Welcome struct {
	Cursor       Cursor
	Time         time.Time // when the node received it
	Installation []byte
	Pointer      bool   // whether Sealed holds a pb.WelcomePointer
	RecipientKey []byte // the public key to which it is sealed
	Algorithm    wrap.Algorithm
	Sealed       wrap.Welcome
}
