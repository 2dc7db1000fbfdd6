package secret

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/souk/souk/internal/textfile"
)

// Load reads a text file of at most limit bytes that holds a secret, and decodes it.
// Its errors start with kind and the path, unless the secret was pasted in place of that.
func Load[T any](kind, path string, limit int64, decode func(text []byte) (T, error)) (value T, err error) {
	text, err := textfile.Read(path, limit)
	if err != nil && InPath(path) {
		return value, fmt.Errorf("%s: %w, and its path is not shown because it looks like a key or seed phrase, or a URL; "+
			"put the key in a file and give that file's path", kind, fs.ErrNotExist)
	}
	if err == nil {
		value, err = decode(text)
	}
	if err != nil {
		return value, fmt.Errorf("%s file %.200q: %w", kind, path, WithoutPath(err))
	}
	return value, nil
}

// WriteNew writes a new file that only its owner can read, and syncs it. It never replaces one.
func WriteNew(path string, text []byte) error {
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

// WithoutPath drops the path from an error of package os.
func WithoutPath(err error) error {
	if opening, ok := errors.AsType[*fs.PathError](err); ok {
		return opening.Err
	}
	return err
}
