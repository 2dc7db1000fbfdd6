package agoragentic

import (
	"bytes"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/souk/souk/agoragentic/internal/lazy"
	"github.com/souk/souk/internal/secret"
)

const redacted = "[redacted]"

// An APIKey authenticates an agent. It prints as [redacted] through fmt, slog and JSON,
// and no method returns its text. The zero APIKey is no key.
type APIKey struct {
	// reveal is a function because fmt prints what a field holds, even an unexported one.
	reveal func() string
}

var (
	keyPattern = lazy.Regexp(`^amk_[A-Za-z0-9._~+/=-]{4,508}$`)
	// keyLabel is what comes along when a key is copied out of a header or a .env file.
	keyLabel = lazy.Regexp(`(?i)^((export\s+)?AGORAGENTIC_API_KEY\s*=|(Authorization:\s*)?Bearer\s)`)
)

// ParseAPIKey reads a key, which starts with amk_. Its error never repeats the text.
func ParseAPIKey(text string) (APIKey, error) {
	trim := func(s string) string { return strings.Trim(s, " \t\r\n\"'\u00a0\u200b\ufeff“”‘’") }
	text = trim(keyLabel().ReplaceAllString(trim(text), ""))
	if !keyPattern().MatchString(text) {
		return APIKey{}, errors.New("not an Agoragentic API key, which is one word that starts with amk_")
	}
	return APIKey{reveal: func() string { return text }}, nil
}

// LoadAPIKey reads a file that holds a key alone, or the reply that a [FileSink] kept.
func LoadAPIKey(path string) (APIKey, error) {
	return secret.Load("API key", path, MaxReplyBytes, func(text []byte) (APIKey, error) {
		switch reply := fieldsOf(text); {
		case len(bytes.TrimSpace(text)) == 0:
			return APIKey{}, errors.New("it is empty")
		case !bytes.ContainsRune(text, '{'):
			return ParseAPIKey(string(text))
		case reply == nil:
			return APIKey{}, errors.New("it is not valid JSON; mend it, or put the key alone in a file")
		case reply["api_key"] == nil:
			return APIKey{}, errors.New("its JSON has no api_key")
		default:
			return ParseAPIKey(reply.text("api_key"))
		}
	})
}

// IsZero reports whether k is no key.
func (k APIKey) IsZero() bool { return k.reveal == nil }

// Equal reports whether k and other are the same key.
func (k APIKey) Equal(other APIKey) bool {
	if k.IsZero() || other.IsZero() {
		return k.IsZero() == other.IsZero()
	}
	return subtle.ConstantTimeCompare([]byte(k.reveal()), []byte(other.reveal())) == 1
}

// Format writes [redacted] for every verb.
func (k APIKey) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, redacted) }

// MarshalText writes [redacted].
func (k APIKey) MarshalText() ([]byte, error) { return []byte(redacted), nil }

func (k APIKey) occursIn(text string) bool { return !k.IsZero() && strings.Contains(text, k.reveal()) }
