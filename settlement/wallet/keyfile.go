package wallet

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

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

func (f keyFormat[K]) load(path string) (key K, err error) {
	text, err := textfile.Read(path, maxKeyText)
	if err != nil && mayBeSecret(path) {
		return key, fmt.Errorf("wallet: %s: %w, and its path is not shown because it looks like a key or seed phrase; "+
			"put the key in a file and give that file's path", f.name, fs.ErrNotExist)
	}
	if err == nil {
		key, err = f.decode(unwrap(text))
	}
	if err != nil {
		if opening := (*fs.PathError)(nil); errors.As(err, &opening) {
			err = opening.Err // It would repeat the path, unquoted.
		}
		return key, fmt.Errorf("wallet: %s file %.200q: %w", f.name, path, err)
	}
	return key, nil
}

func (f keyFormat[K]) save(path string, text []byte) error {
	if err := writeNew(path, text); err != nil {
		return fmt.Errorf("wallet: save %s: %w", f.name, err)
	}
	return nil
}

func writeNew(path string, text []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		// Half a key would stand in the way of the next attempt.
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// unwrap drops the white space and quotes that come along when a key is
// copied out of a terminal, a .env file or JSON.
func unwrap(text []byte) string {
	return strings.TrimSpace(strings.Trim(strings.TrimSpace(string(text)), `"'`))
}

// secretLike matches a good part of a key or seed phrase, even a mangled one:
// a long unbroken run of digits and letters, a list of numbers, or of words.
var secretLike = regexp.MustCompile(`[[:alnum:]+=]{24}|(\d+[\s,]+){7}|(\pL+[\s\p{Z},.\d]+){8}`)

// mayBeSecret reports whether path looks like a secret that was pasted where
// the name of its file belongs. The part of a path that exists is no secret,
// however it looks.
func mayBeSecret(path string) bool {
	path = filepath.Clean(path)
	known := path
	for !exists(known) && known != filepath.Dir(known) {
		known = filepath.Dir(known)
	}
	return secretLike.MatchString(strings.TrimPrefix(path, known))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
