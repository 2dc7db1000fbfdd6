package secret

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	// secretLike matches a good part of a key or seed phrase, even a mangled one:
	// a long unbroken run of digits and letters, a list of numbers or of words, or Agoragentic's prefix.
	secretLike = regexp.MustCompile(`[[:alnum:]+=]{24}|(\d+[\s,]+){7}|(\pL+[\s\p{Z},.\d]+){8}|\bamk_\w{4}`)
	extension  = regexp.MustCompile(`\.[[:alnum:]]{1,8}$`)

	quotedOrWord = regexp.MustCompile(`"(\\.|[^"])*"|\S+`)
)

const (
	maxQuoted = 60
	notShown  = "(not shown, in case it is a secret)"
)

// Quote returns text in quotes for an error, or a note in its place if it could be a secret.
func Quote(text string) string {
	if couldBe(text) {
		return notShown
	}
	return fmt.Sprintf("%q", text)
}

// Mask is for a library's message that repeats its input. It replaces each word,
// or stretch in double quotes, that could be a secret.
func Mask(message string) string {
	return quotedOrWord.ReplaceAllStringFunc(message, func(part string) string {
		if couldBe(part) {
			return notShown
		}
		return part
	})
}

func couldBe(text string) bool {
	return len(text) > maxQuoted || secretLike.MatchString(text) || strings.Contains(text, "://")
}

// InPath reports whether path may hold a secret. The part of it that exists is none, however it looks.
func InPath(path string) bool {
	if strings.Contains(path, "://") {
		return true
	}
	path = filepath.Clean(path)
	known := path
	for !exists(known) && known != filepath.Dir(known) {
		known = filepath.Dir(known)
	}
	return secretLike.MatchString(strings.TrimPrefix(path, known))
}

// InsteadOfPath is a narrower [InPath], sure enough to refuse the name of a file that is yet to be made.
func InsteadOfPath(path string) bool {
	return !extension.MatchString(path) && secretLike.MatchString(filepath.Base(path)) && InPath(path)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
