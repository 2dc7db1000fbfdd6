package faults

import (
	"context"
	"maps"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/souk/souk/internal/httpx"
)

// Counted is effect, counted as a fault of the given kind.
func (s *Set) Counted(kind string, effect Effect) Effect {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		s.Count(kind)
		effect(w, r, next)
	}
}

// DropRequest breaks the connection before the part sees the request.
func DropRequest(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) }

// DropResponse breaks the connection after the part has acted.
func DropResponse(_ http.ResponseWriter, r *http.Request, next http.Handler) {
	next.ServeHTTP(httptest.NewRecorder(), r)
	panic(http.ErrAbortHandler)
}

// Before calls f and then lets the request through.
func Before(f func()) Effect {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		f()
		next.ServeHTTP(w, r)
	}
}

// After lets the part act, and shows f the response's body before the client gets it.
func After(f func(body []byte)) Effect {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		held := httptest.NewRecorder()
		next.ServeHTTP(held, r)
		f(held.Body.Bytes())
		maps.Copy(w.Header(), held.Header())
		w.WriteHeader(held.Code)
		_, _ = held.Body.WriteTo(w) // the client may have given up
	}
}

// DelayRequest holds a request back. It still arrives if its client has given up meanwhile.
func (s *Set) DelayRequest(d time.Duration) Effect {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		s.sleep(d)
		next.ServeHTTP(w, r.WithContext(context.WithoutCancel(r.Context())))
	}
}

// DelayResponse lets the part act, and holds its response back.
func (s *Set) DelayResponse(d time.Duration) Effect {
	return After(func([]byte) { s.sleep(d) })
}

func (s *Set) sleep(d time.Duration) {
	select {
	case <-time.After(d):
	case <-s.closed:
		panic(http.ErrAbortHandler)
	}
}

// Refuse answers with status, as a gateway would, and the part never sees the request.
func Refuse(status int) Effect {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		httpx.WriteJSON(w, status, map[string]string{"error": http.StatusText(status)})
	}
}

// RefuseCalls answers each JSON-RPC call of a request with an error.
func RefuseCalls(status, code int, message string) Effect {
	return func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		d := descriptionOf(r)
		refusal := func(c call) any {
			return map[string]any{"jsonrpc": "2.0", "id": c.ID, "error": map[string]any{"code": code, "message": message}}
		}
		replies := make([]any, len(d.calls))
		for i, c := range d.calls {
			replies[i] = refusal(c)
		}
		switch {
		case len(replies) == 0:
			httpx.WriteJSON(w, status, refusal(call{}))
		case d.batch:
			httpx.WriteJSON(w, status, replies)
		default:
			httpx.WriteJSON(w, status, replies[0])
		}
	}
}
