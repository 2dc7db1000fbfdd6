package wallet

import (
	"fmt"
	"strings"

	"github.com/souk/souk/internal/secret"
	"github.com/souk/souk/internal/textfile"
)

// maxKeyText leaves room for a keypair with one indented number a line, in UTF-16.
const maxKeyText = 16 << 10

// A keyFormat is one chain's way of writing a key. Its methods do what the
// chains have in common.
type keyFormat[K any] struct {
	name   string
	decode func(text string) (K, error)
}

func (f keyFormat[K]) parse(raw []byte) (key K, err error) {
	if len(raw) > maxKeyText {
		return key, fmt.Errorf("wallet: %s: found %d bytes of text, far more than any key; give the key alone", f.name, len(raw))
	}
	text, err := textfile.Decode(raw)
	if err == nil {
		key, err = f.decode(unwrap(text))
	}
	if err != nil {
		return key, fmt.Errorf("wallet: %s: %w", f.name, err)
	}
	return key, nil
}

func (f keyFormat[K]) load(path string) (K, error) {
	return secret.Load("wallet: "+f.name, path, maxKeyText, func(text []byte) (K, error) { return f.decode(unwrap(text)) })
}

func (f keyFormat[K]) save(path string, text []byte) error {
	if err := secret.WriteNew(path, text); err != nil {
		return fmt.Errorf("wallet: save %s: %w", f.name, err)
	}
	return nil
}

// unwrap drops the white space and quotes that come along when a key is
// copied out of a terminal, a .env file or JSON.
func unwrap(text []byte) string {
	return strings.TrimSpace(strings.Trim(strings.TrimSpace(string(text)), `"'`))
}
