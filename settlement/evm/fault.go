package evm

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/souk/souk/internal/httpx"
)

// A fault is what a node's error means. Codes alone do not tell (-32005 stands for
// both size and rate), so this file, and no other, reads the nodes' words.
type fault int

const (
	other        fault = iota
	unavailable        // busy, rate-limited or down
	behind             // lacks a block that exists
	denied             // will not serve this client
	batchRefused       // takes only smaller batches, or none
	tooLarge           // the query covers or returns too much
	outOfGas
	reverted
	poor      // the account cannot pay
	contested // the nonce is used, the pool has this transaction or a rival, or the fee is too low for now
)

// passes reports whether the same request may succeed a moment later.
func (f fault) passes() bool { return f == unavailable || f == behind }

// wordings is in order: a revert's reason may hold any of the later phrases.
var wordings = []struct {
	fault   fault
	pattern *regexp.Regexp
}{
	{reverted, regexp.MustCompile(`revert|invalid opcode|invalid jump|invalidfeopcode`)},
	{unavailable, regexp.MustCompile(`rate.?limit|too many requests|request (rate|limit|count)|per second|compute units`)},
	{batchRefused, regexp.MustCompile(`\bbatch`)},
	{behind, regexp.MustCompile(`(header|block)( for hash)? not found|unknown block|beyond (the )?(current |latest )?head|` +
		`indexing is in progress|out of range|blockoutofrange`)},
	{tooLarge, regexp.MustCompile(`blocks? range|range (is )?too|range \d+ exceeds|exceeds the range|max range|` +
		`limited to (a )?[\d,]+ (block|range)|at most [\d,]+ blocks|too many (blocks|logs|results)|requested blocks|blocks distance|` +
		`max results|more than [\d,]+ (results|logs)|logs matched|response size|response (is )?too (large|big)|query time(d )?out`)},
	{outOfGas, regexp.MustCompile(`out ?of ?gas|gas required exceeds`)},
	{poor, regexp.MustCompile(`insufficient (funds|balance)|outoffunds`)},
	{contested, regexp.MustCompile(`already (known|imported)|known transaction|nonce too (low|high)|underpriced|less than block base fee`)},
	{unavailable, regexp.MustCompile(`time(d )?out|try again|temporar|unavailable|no backend|pool is full|internal (server )?error`)},
}

func classify(e *nodeError) fault {
	if e.code == 3 {
		return reverted
	}
	// Without a code the text is a gateway's page, not a node's verdict on a call.
	if e.code != 0 || e.status == http.StatusBadRequest {
		text := strings.ToLower(e.message)
		for _, w := range wordings {
			if w.pattern.MatchString(text) {
				return w.fault
			}
		}
	}
	switch {
	case e.status == http.StatusRequestEntityTooLarge:
		return tooLarge
	case e.status == http.StatusTooManyRequests, e.status == http.StatusRequestTimeout, e.status >= 500,
		e.code == http.StatusTooManyRequests, e.code == -32005, e.code == -32016:
		return unavailable
	case e.status >= 300 && e.status != http.StatusBadRequest, e.code == -32601:
		return denied
	case e.code == 0:
		return unavailable
	}
	return other
}

func faultOf(err error) fault {
	if _, ok := errors.AsType[*passingError](err); ok {
		return unavailable
	}
	if refusal, ok := errors.AsType[*nodeError](err); ok {
		return refusal.fault
	}
	if _, ok := errors.AsType[*unansweredError](err); ok {
		return unavailable
	}
	if errors.Is(err, ErrBehind) {
		return behind
	}
	return other
}

// passingError is the failure of every node, where at least one may soon do better.
type passingError struct{ error }

func (e *passingError) Unwrap() error { return e.error }

// unansweredError is a request that may or may not have reached its node.
type unansweredError struct {
	text string
	err  error
}

func (e *unansweredError) Error() string { return e.text }
func (e *unansweredError) Unwrap() error { return e.err }

// nodeError is a node's refusal, in its own words.
type nodeError struct {
	node         string
	fault        fault
	status, code int
	message      string
	data         json.RawMessage
	retryAfter   time.Duration
}

func (e *nodeError) Error() string {
	text := e.node + ": " + httpx.Quote(e.message)
	if e.code != 0 {
		text += fmt.Sprintf(" (code %d)", e.code)
	}
	if e.status > http.StatusOK {
		text += fmt.Sprintf(" (HTTP %d)", e.status)
	}
	return text
}

func (e *nodeError) Is(target error) bool { return target == ErrBehind && e.fault == behind }

// retryAfter returns how long a node asked to be left alone, or zero.
func retryAfter(err error) time.Duration {
	if refusal, ok := errors.AsType[*nodeError](err); ok {
		return refusal.retryAfter
	}
	return 0
}

var revertData = regexp.MustCompile(`0x(?:[0-9a-fA-F]{2})*`)

// revertOf returns the revert that a node's error reports, or nil.
func revertOf(err error) *RevertError {
	refusal, ok := errors.AsType[*nodeError](err)
	if !ok || refusal.fault != reverted {
		return nil
	}
	// Nodes give the data bare, after a word, or inside an object.
	data, _ := hexutil.Decode(string(revertData.Find(refusal.data)))
	revert := newRevertError(data)
	if len(data) == 0 {
		_, revert.Reason, _ = strings.Cut(refusal.message, "reverted: ")
	}
	return revert
}

var (
	statedLimit = regexp.MustCompile(`(?i)(?:limited to(?: a)?|up to a|at most) (\d[\d,]*) (?:block|range)|` +
		`(?:range \d+ exceeds limit of|max(?:imum)?(?: block)? range:?|maximum is set to) (\d[\d,]*)\b`)
	suggestedRange = regexp.MustCompile(`range[^\d\[]{0,20}\[?(0x[0-9a-fA-F]+|\d+)(?:, ?|-)(0x[0-9a-fA-F]+|\d+)`)
)

// spanHints reads a refusal of a log query for the most blocks that the node ever
// allows, and for the number that it suggests this time. Zero means not given.
func spanHints(err error) (limit, suggested uint64) {
	refusal, ok := errors.AsType[*nodeError](err)
	if !ok {
		return 0, 0
	}
	if m := statedLimit.FindStringSubmatch(refusal.message); m != nil {
		limit, _ = strconv.ParseUint(strings.ReplaceAll(m[1]+m[2], ",", ""), 10, 64)
	}
	if m := suggestedRange.FindStringSubmatch(refusal.message); m != nil {
		from, fromErr := strconv.ParseUint(m[1], 0, 63)
		to, toErr := strconv.ParseUint(m[2], 0, 63)
		if fromErr == nil && toErr == nil && from <= to {
			suggested = to - from + 1
		}
	}
	return limit, suggested
}
