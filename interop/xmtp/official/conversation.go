package official

// A Conversation is a DM or group, as one client has it.
type Conversation struct {
	ID     string
	client *Client
}

// State is what a client believes of a conversation. Its lists are sorted.
type State struct {
	Active      bool
	PausedFor   string // the version that the group demands
	Epoch       uint64 `json:",string"`
	Forked      bool
	ForkDetails string

	Members             map[string][]string // from inbox to installations
	Admins, SuperAdmins []string

	Peer                                 string // of a DM
	Name, Description, ImageURL, AppData string // of a group
}

// A Change is a method of the SDK's conversations, with its arguments.
type Change struct {
	Method string
	Args   []any
}

// Add adds members.
func Add(inboxIDs ...string) Change { return Change{"addMembers", []any{inboxIDs}} }

// Remove removes members.
func Remove(inboxIDs ...string) Change { return Change{"removeMembers", []any{inboxIDs}} }

// AddAdmin makes a member an admin.
func AddAdmin(inboxID string) Change { return Change{"addAdmin", []any{inboxID}} }

// RemoveAdmin undoes [AddAdmin].
func RemoveAdmin(inboxID string) Change { return Change{"removeAdmin", []any{inboxID}} }

// AddSuperAdmin makes a member a super admin.
func AddSuperAdmin(inboxID string) Change { return Change{"addSuperAdmin", []any{inboxID}} }

// RemoveSuperAdmin undoes [AddSuperAdmin].
func RemoveSuperAdmin(inboxID string) Change { return Change{"removeSuperAdmin", []any{inboxID}} }

// SetName renames a group.
func SetName(name string) Change { return Change{"updateName", []any{name}} }

// SetDescription changes its description.
func SetDescription(text string) Change { return Change{"updateDescription", []any{text}} }

// SetImageURL changes its image.
func SetImageURL(url string) Change { return Change{"updateImageUrl", []any{url}} }

// SetAppData changes its application data.
func SetAppData(data string) Change { return Change{"updateAppData", []any{data}} }

// Leave asks a super admin to remove the client.
func Leave() Change { return Change{Method: "requestRemoval"} }

// Text sends a message.
func Text(text string) Change { return Change{"sendText", []any{text}} }

func (c Conversation) args(change Change) args {
	return args{"conversation": c.ID, "method": change.Method, "args": change.Args}
}

// Try makes a change that may be refused. Any goroutine may call it.
func (c Conversation) Try(change Change) error {
	return c.client.process.call("call", c.args(change), nil)
}

// Do makes changes, in order.
func (c Conversation) Do(changes ...Change) {
	c.client.t.Helper()
	for _, change := range changes {
		c.client.check(c.Try(change))
	}
}

// Send sends text, and returns the message's id.
func (c Conversation) Send(text string) string {
	c.client.t.Helper()
	return ask[string](c.client, "call", c.args(Text(text)))
}

// SendContent sends data of a custom type, version 1.0, and returns the message's id.
func (c Conversation) SendContent(authority, typeID, fallback string, data []byte) string {
	c.client.t.Helper()
	return ask[string](c.client, "sendContent", args{"conversation": c.ID, "authority": authority, "type": typeID, "fallback": fallback, "data": data})
}

// Sync reads this conversation's messages.
func (c Conversation) Sync() {
	c.client.t.Helper()
	c.Do(Change{Method: "sync"})
}

// State describes the conversation, without syncing.
func (c Conversation) State() State {
	c.client.t.Helper()
	return ask[State](c.client, "describe", args{"conversation": c.ID})
}

// Joined reports whether the client has the conversation, without syncing.
func (c Conversation) Joined() bool {
	c.client.t.Helper()
	return ask[bool](c.client, "joined", args{"conversation": c.ID})
}

// Messages returns the stored messages, oldest first, without syncing.
func (c Conversation) Messages() []Message {
	c.client.t.Helper()
	return ask[[]Message](c.client, "messages", args{"conversation": c.ID})
}
