package agserver

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/big"
	"net/http"
	"strconv"
	"time"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
)

const maxBody = 1 << 20

// object is a JSON object in a reply.
type object = map[string]any

// An answer is a reply whose status is not 200.
type answer struct {
	status int
	body   any
}

func created(body any) (any, error) { return answer{http.StatusCreated, body}, nil }

// A document is a reply that is not JSON.
type document struct{ contentType, text string }

func writeReply(w http.ResponseWriter, reply any) {
	switch reply := reply.(type) {
	case answer:
		httpx.WriteJSON(w, reply.status, reply.body)
	case document:
		w.Header().Set("Content-Type", reply.contentType)
		_, _ = io.WriteString(w, reply.text) // the client may have given up
	default:
		httpx.WriteJSON(w, http.StatusOK, reply)
	}
}

// A refusal is an error reply.
type refusal struct {
	status        int
	code, message string
	extra         object
}

func refuse(status int, code, message string) refusal {
	return refusal{status: status, code: code, message: message}
}

func (r refusal) with(extra object) refusal {
	r.extra = extra
	return r
}

func (r refusal) Error() string { return r.message }

func badRequest(message string) error {
	return refuse(http.StatusBadRequest, "validation_error", message)
}
func notFound(what string) error     { return refuse(http.StatusNotFound, "not_found", what+" not found.") }
func forbidden(message string) error { return refuse(http.StatusForbidden, "forbidden", message) }
func conflict(message string) error  { return refuse(http.StatusConflict, "conflict", message) }

func writeError(w http.ResponseWriter, err error) {
	refused, ok := errors.AsType[refusal](err)
	if !ok {
		refused = refuse(http.StatusInternalServerError, "internal_error", err.Error())
	}
	body := object{"error": refused.code, "message": refused.message}
	maps.Copy(body, refused.extra)
	httpx.WriteJSON(w, refused.status, body)
}

func (c *call) decode(into any) error {
	if err := json.Unmarshal(c.body, into); err != nil {
		return badRequest("Invalid JSON body: " + err.Error())
	}
	return nil
}

// A number is money on a marketplace route, where it is a JSON number.
type number money.USD

func (n number) MarshalJSON() ([]byte, error) {
	return json.Marshal(float64(n) / float64(money.Dollar)) // as the platform's JavaScript writes it
}

func (n *number) UnmarshalJSON(text []byte) error {
	var dollars float64
	if err := json.Unmarshal(text, &dollars); err != nil || dollars < 0 {
		return errors.New("an amount must be a number, and not negative")
	}
	units, _ := new(big.Float).SetFloat64(min(dollars, 1e12)*float64(money.Dollar) + 0.5).Int(nil)
	*n = number(money.USDFromUnits(units))
	return nil
}

// maxPrice reads a query parameter that caps a price. It is nil if there is none.
func (c *call) maxPrice(name string) (*number, error) {
	if !c.URL.Query().Has(name) {
		return nil, nil //nolint:nilnil // no cap
	}
	var limit number
	if json.Unmarshal([]byte(c.URL.Query().Get(name)), &limit) != nil {
		return nil, badRequest("Invalid " + name + ".")
	}
	return &limit, nil
}

// A page is the part of a list that a request asks for.
type page struct{ limit, offset int }

// page clamps a limit that is too large, and ignores what is not a number.
func (c *call) page() page {
	limit, _ := strconv.Atoi(c.URL.Query().Get("limit"))
	offset, _ := strconv.Atoi(c.URL.Query().Get("offset"))
	return page{min(cmp.Or(max(limit, 0), 100), 200), max(offset, 0)}
}

// paged returns the page's rows under name, with the members that describe the page.
func paged[T any](name string, rows []T, p page, view func(T) object) object {
	rest := rows[min(p.offset, len(rows)):]
	return object{
		name: views(rest[:min(p.limit, len(rest))], view), "total": len(rows), "limit": p.limit, "offset": p.offset, "has_more": len(rest) > p.limit,
	}
}

// views is never nil, so that it encodes as a list.
func views[T any](rows []T, view func(T) object) []object {
	out := make([]object, len(rows))
	for i, row := range rows {
		out[i] = view(row)
	}
	return out
}

// where returns the rows that pass, in a list of their own.
func where[T any](rows []T, pass func(T) bool) []T {
	out := []T{}
	for _, row := range rows {
		if pass(row) {
			out = append(out, row)
		}
	}
	return out
}

// orNull encodes an empty string as null.
func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func iso(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }

func hashRef(data []byte) string { return fmt.Sprintf("sha256:%x", sha256.Sum256(data)) }
