package relayzero

import (
	"cmp"
	"encoding/json"
	"net/url"
	"strconv"
	"strings"

	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
)

// route returns the request for a pattern such as "POST /v1/jobs/{job_id}/bid", with value
// checked and put in place of the braces. Like the methods that add to it, it keeps the
// first fault for the call to return.
func route[S ~string](pattern string, value S) *Request {
	r := &Request{pattern: pattern, Query: url.Values{}}
	r.Method, r.Path, _ = strings.Cut(pattern, " ")
	before, rest, found := strings.Cut(r.Path, "{")
	if !found {
		return r
	}
	name, after, _ := strings.Cut(rest, "}")
	r.Path = before + url.PathEscape(string(value)) + after
	switch name {
	case "handle":
		return r.unless(Handle(value).Validate())
	case "wallet", "address":
		return r.unless(validateAddress(name, string(value)))
	}
	return r.unless(validateID(strings.ReplaceAll(name, "_", " "), string(value)))
}

// fixed is route for a pattern without braces.
func fixed(pattern string) *Request { return route(pattern, "") }

func (r *Request) unless(faults ...error) *Request {
	r.fault = cmp.Or(r.fault, cmp.Or(faults...))
	return r
}

// signed marks a request that is useless without a wallet.
func (r *Request) signed() *Request {
	r.needsSigner = true
	return r
}

func (r *Request) with(body any) *Request {
	r.Body = body
	return r
}

// withParams checks params and makes them the body.
func (r *Request) withParams(params interface{ validate() error }) *Request {
	return r.with(params).unless(params.validate())
}

func (r *Request) committing(amount money.USD, key string) *Request {
	r.Commits, r.Key = amount, key
	return r
}

// counting adds a whole number to the query, unless it is zero.
func (r *Request) counting(name string, n int) *Request {
	if n < 0 {
		return r.unless(badInput(name, "is negative; leave it zero for the server's default"))
	}
	if n > 0 {
		r.Query.Set(name, strconv.Itoa(n))
	}
	return r
}

var errNoParams = badInput("params", "missing; give the required fields")

func required[S ~string](field string, text S) error {
	if strings.TrimSpace(string(text)) == "" {
		return badInput(field, "missing; give it as text")
	}
	return nil
}

func positive(field string, amount money.USD) error {
	if amount <= 0 {
		return badInput(field, "is %v; give more than zero", amount)
	}
	return nil
}

func notNegative(field string, amount *money.USD) error {
	if amount != nil && *amount < 0 {
		return badInput(field, "is negative; give zero or more")
	}
	return nil
}

func within[N int | float64](field string, n, least, most N) error {
	if n >= least && n <= most {
		return nil
	}
	return badInput(field, "is %v; give %v to %v", n, least, most)
}

func validateAddress(field, address string) error {
	const longest = 44
	if len(address) <= longest {
		if _, err := solana.PublicKeyFromBase58(address); err == nil {
			return nil
		}
	}
	return badInput(field, "%s is not a Solana address; give it in base58", httpx.Quote(address))
}

// withJSON makes the body one whose shape only the caller knows.
func (r *Request) withJSON(body json.RawMessage) *Request {
	return r.with(body).unless(validateJSON("body", body))
}

func validateJSON(field string, data json.RawMessage) error {
	if !json.Valid(data) {
		return badInput(field, "is missing or malformed; give it as JSON")
	}
	return nil
}
