package negotiation

import (
	"errors"
	"fmt"
	"strings"
)

// The reasons to refuse a message, or a call that would send one. A refused message changes no state.
var (
	// ErrInvalid means too large, malformed, or of another version or market.
	ErrInvalid = errors.New("negotiation: invalid message")
	// ErrPlainText means no JSON object, like the reference worker's status lines.
	ErrPlainText = errors.New("negotiation: plain text")
	// ErrImpostor means that the author is not who the message says or requires.
	ErrImpostor = errors.New("negotiation: wrong author")
	// ErrRepeated means handled before, or our own.
	ErrRepeated = errors.New("negotiation: repeated message")
	// ErrExpired means that an offer or its task's deadline has passed.
	ErrExpired = errors.New("negotiation: expired")
	// ErrOutOfPlace means the wrong direction, task, order or stage for its negotiation.
	ErrOutOfPlace = errors.New("negotiation: out of place")
	// ErrTerms means terms that are unsound, or differ from their digest, the deal or the chain.
	ErrTerms = errors.New("negotiation: wrong terms")
	// ErrSpent means that another negotiation has used the same settlement digest.
	ErrSpent = errors.New("negotiation: digest already used")
)

// A refusalError is a fault of the message, as opposed to a failure to handle it.
type refusalError struct{ error }

func (r refusalError) Unwrap() error { return r.error }

func refuse(reason error, format string, args ...any) error {
	return refusalError{fmt.Errorf("%w: %w", reason, fmt.Errorf(format, args...))}
}

func isRefusal(err error) bool {
	_, is := errors.AsType[refusalError](err)
	return is
}

// isPlainText reports whether text does not even try to be a JSON object.
func isPlainText(text []byte) bool {
	for _, b := range text {
		if strings.IndexByte(" \t\r\n", b) < 0 {
			return b != '{'
		}
	}
	return true
}
