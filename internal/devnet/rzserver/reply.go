package rzserver

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strconv"

	"github.com/souk/souk/internal/httpx"
)

const maxBody = 64 << 10

// object is a JSON object in a reply.
type object = map[string]any

// A refusal is an error reply.
type refusal struct {
	status  int
	message string
}

func (r refusal) Error() string { return r.message }

func badRequest(message string) error { return refusal{http.StatusBadRequest, message} }

func writeError(w http.ResponseWriter, err error) {
	status := http.StatusInternalServerError
	if refused, ok := errors.AsType[refusal](err); ok {
		status = refused.status
	}
	httpx.WriteJSON(w, status, object{"error": err.Error()})
}

func readBody(r *http.Request) ([]byte, error) {
	body, err := httpx.ReadAll(r.Body, maxBody)
	if err != nil {
		return nil, badRequest("Unreadable body: " + err.Error())
	}
	return body, nil
}

func (c *call) decode(into any) error {
	if json.Unmarshal(c.body, into) != nil {
		return badRequest("Invalid JSON body")
	}
	return nil
}

// wholeParam reads a query parameter that must lie between least and most.
func wholeParam(query url.Values, name string, fallback, least, most int) (int, error) {
	if !query.Has(name) {
		return fallback, nil
	}
	n, err := strconv.Atoi(query.Get(name))
	if err != nil || n < least || n > most {
		return 0, badRequest("Invalid " + name)
	}
	return n, nil
}

// A page is the part of a list that a request asks for.
type page struct{ limit, offset int }

func readPage(query url.Values) (page, error) {
	limit, limitErr := wholeParam(query, "limit", 50, 1, 100)
	offset, offsetErr := wholeParam(query, "offset", 0, 0, 1<<30)
	return page{limit, offset}, cmp.Or(limitErr, offsetErr)
}

// cut returns the rows of the page, never nil so that it encodes as a list.
func cut[T any](rows []T, p page) []T {
	rows = rows[min(p.offset, len(rows)):]
	return append([]T{}, rows[:min(p.limit, len(rows))]...)
}
