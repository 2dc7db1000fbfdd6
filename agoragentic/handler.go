package agoragentic

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"

	"github.com/souk/souk/internal/httpx"
)

// HandlerOptions configure [NewHandler]. Nil means the defaults.
type HandlerOptions struct {
	// InputSchema is the listing's. Input that does not fit it never reaches the work.
	InputSchema json.RawMessage
	// ProbeOutput answers a call with no input, which is the platform's default probe.
	// Set it if the listing has an output schema. The default is {"status":"ok"}.
	ProbeOutput any
	// Logger hears why work failed, which the caller is not told. The default discards.
	Logger *slog.Logger
}

// NewHandler returns the endpoint of a listing. It answers the platform's probe, reads the
// input bare or as {"input": …}, and replies with what work returns, as JSON.
//
// An empty input reaches work only if there is a schema that it fits. Work can return an
// [InputError] to tell the caller what is wrong. The platform's calls carry no published
// proof, so anyone who knows the URL can call it, and a call is no sign of payment.
func NewHandler[In, Out any](work func(context.Context, In) (Out, error), opts *HandlerOptions) (http.Handler, error) {
	opts = cmp.Or(opts, &HandlerOptions{})
	againstEmpty := checkInput(opts.InputSchema, json.RawMessage("{}"))
	if errors.Is(againstEmpty, ErrUnfit) {
		return nil, badInput("HandlerOptions.InputSchema", "%v", againstEmpty)
	}
	h := &handler{
		emptyIsProbe: againstEmpty != nil || len(opts.InputSchema) == 0,
		ownsInput:    fieldsOf(fieldsOf(opts.InputSchema)["properties"])["input"] != nil,
		schema:       opts.InputSchema, probeOutput: opts.ProbeOutput, log: cmp.Or(opts.Logger, slog.New(slog.DiscardHandler)),
		work: func(ctx context.Context, input json.RawMessage) (any, error) {
			var in In
			if err := json.Unmarshal(input, &in); err != nil {
				return nil, badInput("input", "has a field of the wrong type")
			}
			return work(ctx, in)
		},
	}
	if h.probeOutput == nil {
		h.probeOutput = map[string]string{"status": "ok"}
	}
	return h, nil
}

type handler struct {
	work         func(context.Context, json.RawMessage) (any, error)
	schema       json.RawMessage
	probeOutput  any
	log          *slog.Logger
	emptyIsProbe bool
	// ownsInput says that "input" is a field of the listing's own, and so no wrapper.
	ownsInput bool
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch r.Method {
	case http.MethodHead, http.MethodGet:
		httpx.WriteJSON(w, http.StatusOK, map[string]string{"status": "ok"})
		return
	case http.MethodPost:
	default:
		w.Header().Set("Allow", "GET, HEAD, POST")
		writeRefusal(w, http.StatusMethodNotAllowed, "method_not_allowed", "Use POST.")
		return
	}
	body, err := httpx.ReadAll(r.Body, MaxRequestBytes)
	if err != nil {
		writeRefusal(w, http.StatusRequestEntityTooLarge, "too_large", "The body was cut short or is over 1 MiB.")
		return
	}
	output, err := h.answer(r.Context(), body)
	var encoded json.RawMessage
	if err == nil {
		encoded, err = marshal(output)
	}
	if bad, ok := errors.AsType[*InputError](err); ok {
		writeRefusal(w, http.StatusUnprocessableEntity, "invalid_input", bad.Field+": "+bad.Problem)
	} else if err != nil {
		h.log.ErrorContext(r.Context(), "a call to a listing failed", "error", err)
		writeRefusal(w, http.StatusInternalServerError, "failed", "The work failed.")
	} else {
		httpx.WriteJSON(w, http.StatusOK, encoded)
	}
}

func (h *handler) answer(ctx context.Context, body []byte) (any, error) {
	if len(bytes.TrimSpace(body)) == 0 {
		body = []byte("{}")
	}
	if !h.ownsInput {
		body = unwrap(body, "input")
	}
	input, err := canonicalInput(json.RawMessage(body))
	if err != nil {
		return nil, err
	}
	if h.emptyIsProbe && string(input) == "{}" {
		return h.probeOutput, nil
	}
	if err := checkInput(h.schema, input); err != nil {
		return nil, badInput("input", "%v", err)
	}
	return h.work(ctx, input)
}

func writeRefusal(w http.ResponseWriter, status int, code, message string) {
	httpx.WriteJSON(w, status, map[string]string{"error": code, "message": message})
}
