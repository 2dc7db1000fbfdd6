package keytext

import (
	"fmt"
	"strings"

	"github.com/souk/souk/internal/secret"
	"github.com/souk/souk/internal/textfile"
)

// maxKeyText leaves room for a keypair with one indented number a line, in UTF-16.
const maxKeyText = 16 << 10

// A Format is one chain's way of writing a key. Its methods do what the
// chains have in common.
type Format[K any] struct {
	Name   string
	Decode func(text string) (K, error)
}

// Parse reads a key as it was typed or pasted.
func (f Format[K]) Parse(raw []byte) (key K, err error) {
	if len(raw) > maxKeyText {
		return key, fmt.Errorf("wallet: %s: found %d bytes of text, far more than any key; give the key alone", f.Name, len(raw))
	}
	text, err := textfile.Decode(raw)
	if err == nil {
		key, err = f.Decode(unwrap(text))
	}
	if err != nil {
		return key, fmt.Errorf("wallet: %s: %w", f.Name, err)
	}
	return key, nil
}

// Load reads a key's file.
func (f Format[K]) Load(path string) (K, error) {
	return secret.Load("wallet: "+f.Name, path, maxKeyText, func(text []byte) (K, error) { return f.Decode(unwrap(text)) })
}

// Save writes a new file that only its owner can read.
func (f Format[K]) Save(path string, text []byte) error {
	if err := secret.WriteNew(path, text); err != nil {
		return fmt.Errorf("wallet: save %s: %w", f.Name, err)
	}
	return nil
}

// unwrap drops the white space and quotes that come along when a key is
// copied out of a terminal, a .env file or JSON.
func unwrap(text []byte) string {
	return strings.TrimSpace(strings.Trim(strings.TrimSpace(string(text)), `"'`))
}
