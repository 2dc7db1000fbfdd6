package federation

import (
	"errors"

	"github.com/souk/souk/agoragentic/internal/jsonrpc"
	"github.com/souk/souk/internal/httpx"
)

// Reasons why a change was not made. Nothing was signed.
var (
	ErrNotApproved = errors.New("the owner has not approved the change")
	ErrNotExposed  = errors.New("the contract does not expose the method")
	ErrTrapped     = errors.New("the evidence holds a trap")
	ErrStale       = errors.New("the evidence is stale")
	ErrChanged     = errors.New("the evidence has changed")
	// ErrMismatch reports a card, a challenge or evidence that belongs to another key, relationship or origin.
	ErrMismatch = errors.New("the evidence is not ours")
)

var (
	// ErrUnknownOutcome reports a change that was signed and may have been made. It is never sent again unasked.
	// The platform's refusal is instead an a2a.Error or an a2a.StatusError.
	ErrUnknownOutcome = errors.New("the change may have been made")
	// ErrUnexpectedResult reports a result that the contract does not allow, such as an introduction that claims to grant trust.
	ErrUnexpectedResult = errors.New("unexpected result")
	// ErrMalformed reports a document or reply that cannot be read.
	ErrMalformed = jsonrpc.ErrMalformed
	// ErrTooLarge reports a document of more than 1 MiB, or a reply of more than 16 MiB.
	ErrTooLarge = httpx.ErrTooLarge
)
