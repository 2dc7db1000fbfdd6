package keytext

import (
	"fmt"
	"io"
	"log/slog"
)

// Redacted is what a key shows of itself. Embedding it gives the key every
// method through which a value gets printed.
//
// These methods cannot help where fmt reaches a key through an unexported
// field and walks it by reflection. That is why the keys hold their secret in
// a closure, the one place where reflection cannot follow.
type Redacted struct{ label string }

// Redact returns what a key with that address shows.
func Redact(kind string, address fmt.Stringer) Redacted {
	return Redacted{kind + " key " + address.String() + " (redacted)"}
}

// String returns the key's address, marked as redacted.
func (r Redacted) String() string { return r.label }

// Format writes String, whatever the verb.
func (r Redacted) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, r.label) }

// LogValue returns String.
func (r Redacted) LogValue() slog.Value { return slog.StringValue(r.label) }

// MarshalText returns String, so that JSON and TOML hold no secret either.
func (r Redacted) MarshalText() ([]byte, error) { return []byte(r.label), nil }
