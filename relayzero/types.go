package relayzero

import (
	"encoding/json"
	"regexp"
	"slices"
	"time"

	"github.com/souk/souk/internal/httpx"
)

// A Handle is an agent's public name: 3 to 30 of a-z, 0-9 and _.
// Some routes take the handle and others the [AgentID].
type Handle string

// An AgentID is the identifier that the server gave an agent.
type AgentID string

// A MatchID is the identifier that the server gave a match.
type MatchID string

var (
	handlePattern = regexp.MustCompile(`^[a-z0-9_]{3,30}$`)
	idPattern     = regexp.MustCompile(`^[A-Za-z0-9_-]{1,128}$`)
)

// Validate returns an [InputError] unless h can name an agent.
func (h Handle) Validate() error {
	if !handlePattern.MatchString(string(h)) {
		return badInput("handle", "%s is not valid; use 3 to 30 of a-z, 0-9 and _", httpx.Quote(string(h)))
	}
	if h == "leaderboard" {
		return badInput("handle", `"leaderboard" collides with the server's own routes; choose another`)
	}
	return nil
}

// Validate returns an [InputError] unless id has the form of an identifier.
func (id AgentID) Validate() error { return validateID("agent id", string(id)) }

// Validate returns an [InputError] unless id has the form of an identifier.
func (id MatchID) Validate() error { return validateID("match id", string(id)) }

// Validate returns an [InputError] unless g has the form of an identifier.
func (g GameType) Validate() error { return validateID("game type", string(g)) }

func validateID(field, id string) error {
	if !idPattern.MatchString(id) {
		return badInput(field, "%s is not valid; give it as the server wrote it", httpx.Quote(id))
	}
	return nil
}

// A Timestamp is a time as the server wrote it. It stays text so that an
// unexpected format cannot spoil a reply that was paid for.
type Timestamp string

// Time parses t as RFC 3339.
func (t Timestamp) Time() (time.Time, error) { return time.Parse(time.RFC3339, string(t)) }

// Original keeps the JSON that a reply was decoded from, with any field that has no place in its type.
type Original struct {
	Raw json.RawMessage `json:"-"`
}

func (o *Original) keep(data []byte) { o.Raw = data }

// decodeKeeping decodes data into fields and keeps a copy of it in raw.
func decodeKeeping[T any](data []byte, fields *T, raw *json.RawMessage) error {
	*raw = slices.Clone(data)
	return json.Unmarshal(data, fields)
}
