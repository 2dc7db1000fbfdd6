package official

import (
	"cmp"
	"crypto/ecdsa"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
)

// Config says who a client is.
type Config struct {
	// URL is the node's, on 127.0.0.1.
	URL string
	// Key is the wallet's, by default a new one. The same key with another DB is another installation.
	Key *ecdsa.PrivateKey
	// DB is the database file, by default a new one.
	DB string
	// ChainID makes the wallet pose as a smart contract on that chain, whose signature of a hash is the hash.
	ChainID uint64
}

// A Client is one installation.
type Client struct {
	Config                  Config
	Address                 common.Address
	InboxID, InstallationID string

	t       testing.TB
	process *process

	mu       sync.Mutex
	streamed []Message
	news     chan struct{}
}

// A Message is one that a member sent. Notices of changes to a group are left out.
type Message struct {
	ID, Conversation, Sender string
	Type                     string // such as xmtp.org/text:1.0
	Text, Fallback           string
}

// An Inbox is the SDK's reading of an identity log. Its lists are sorted.
type Inbox struct {
	Recovery      common.Address
	Addresses     []common.Address
	Installations []string
}

// Start starts a client, registers it if it is new, and closes it when the test ends.
func Start(t testing.TB, config Config) *Client {
	t.Helper()
	c := &Client{Config: config, t: t, news: make(chan struct{}, 1)}
	if config.Key == nil {
		key, err := crypto.GenerateKey()
		c.check(err)
		c.Config.Key = key
	}
	c.Config.DB = cmp.Or(config.DB, filepath.Join(t.TempDir(), "xmtp.db3"))
	c.Address = crypto.PubkeyToAddress(c.Config.Key.PublicKey)
	c.Restart()
	return c
}

// Restart closes the client if it is running, and starts it again from its database, with no stream open.
func (c *Client) Restart() {
	c.t.Helper()
	if c.process != nil {
		c.Close()
	}
	p, err := startProcess(c.t.Output(), c.receive)
	c.check(err)
	c.process = p
	c.t.Cleanup(p.close)
	ids := ask[struct{ InboxID, InstallationID string }](c, "create",
		args{"url": c.Config.URL, "key": hexKey(c.Config.Key), "db": c.Config.DB, "chainId": c.Config.ChainID})
	c.InboxID, c.InstallationID = ids.InboxID, ids.InstallationID
}

// Close ends the client's process.
func (c *Client) Close() { c.process.close() }

// Kill ends it with SIGKILL.
func (c *Client) Kill() { c.process.kill() }

func hexKey(key *ecdsa.PrivateKey) string { return hexutil.Encode(crypto.FromECDSA(key)) }

func (c *Client) check(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatalf("official client %.8s: %v", c.InboxID, err)
	}
}

func (c *Client) do(op string, a args) {
	c.t.Helper()
	c.check(c.process.call(op, a, nil))
}

func ask[T any](c *Client, op string, a args) (result T) {
	c.t.Helper()
	c.check(c.process.call(op, a, &result))
	return result
}

// Inbox fetches and verifies an inbox's log.
func (c *Client) Inbox(inboxID string) Inbox {
	c.t.Helper()
	return ask[Inbox](c, "inbox", args{"inboxId": inboxID})
}

// InboxOf returns the inbox of an address, or "".
func (c *Client) InboxOf(address common.Address) string {
	c.t.Helper()
	return ask[string](c, "inboxOf", args{"address": address})
}

// Revoke removes installations from the client's inbox.
func (c *Client) Revoke(installationIDs ...string) {
	c.t.Helper()
	c.do("revoke", args{"installations": installationIDs})
}

// Link adds a wallet to the client's inbox.
func (c *Client) Link(key *ecdsa.PrivateKey) {
	c.t.Helper()
	c.do("link", args{"key": hexKey(key)})
}

// Unlink removes one.
func (c *Client) Unlink(address common.Address) {
	c.t.Helper()
	c.do("unlink", args{"address": address})
}

// ChangeRecovery hands the right to revoke to an address.
func (c *Client) ChangeRecovery(address common.Address) {
	c.t.Helper()
	c.do("changeRecovery", args{"address": address})
}

// DM finds or creates the DM with an inbox.
func (c *Client) DM(inboxID string) Conversation {
	c.t.Helper()
	return c.Conversation(ask[string](c, "dm", args{"inboxId": inboxID}))
}

// GroupParams describe a new group.
type GroupParams struct {
	Members   []string
	Name      string
	AdminOnly bool
}

// Group creates a group.
func (c *Client) Group(p GroupParams) Conversation {
	c.t.Helper()
	return c.Conversation(ask[string](c, "group", args{"inboxIds": p.Members, "name": p.Name, "adminOnly": p.AdminOnly}))
}

// Conversation names a conversation, which the client need not have joined yet.
func (c *Client) Conversation(id string) Conversation { return Conversation{id, c} }

// Conversations lists the ids of those that the client knows, with one for each stitched DM.
func (c *Client) Conversations() []string {
	c.t.Helper()
	return ask[[]string](c, "conversations", nil)
}

// Sync reads all welcomes and messages.
func (c *Client) Sync() {
	c.t.Helper()
	c.do("sync", nil)
}

// Stream opens a stream of all messages, for [Client.Next]. It yields the client's own too.
func (c *Client) Stream() {
	c.t.Helper()
	c.do("stream", nil)
}

// EndStream closes it.
func (c *Client) EndStream() {
	c.t.Helper()
	c.do("endStream", nil)
}

func (c *Client) receive(m Message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.streamed = append(c.streamed, m)
	select {
	case c.news <- struct{}{}:
	default:
	}
}

// Next waits for the stream's next message.
func (c *Client) Next() Message {
	c.t.Helper()
	for timeout := time.After(patience); ; {
		c.mu.Lock()
		if queue := c.streamed; len(queue) > 0 {
			c.streamed = queue[1:]
			c.mu.Unlock()
			return queue[0]
		}
		c.mu.Unlock()
		select {
		case <-c.news:
		case <-timeout:
			c.t.Fatalf("official client %.8s: nothing streamed in %v", c.InboxID, patience)
		}
	}
}
