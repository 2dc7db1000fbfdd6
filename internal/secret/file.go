package secret

import (
	"errors"
	"fmt"
	"io/fs"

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

// WithoutPath drops the path from an error of package os.
func WithoutPath(err error) error {
	if opening, ok := errors.AsType[*fs.PathError](err); ok {
		return opening.Err
	}
	return err
}
