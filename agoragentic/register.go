package agoragentic

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/souk/souk/agoragentic/internal/lazy"
)

// ErrSecretsNotStored means that an agent was created but the sink failed. See [SinkError].
var ErrSecretsNotStored = errors.New("the sink did not store the new agent's secrets")

// A SecretSink is where a registration's one-time secrets go. [CreateFileSink] makes one.
type SecretSink interface {
	// Ready fails unless Store can be expected to work. It is asked before anything is sent.
	Ready(ctx context.Context) error
	// Store durably keeps the platform's whole reply, which holds every secret.
	Store(ctx context.Context, reply []byte) error
}

// RegisterParams describe a new agent.
type RegisterParams struct {
	Name string `json:"name"`
	// Intent is buyer, seller or both. The default is buyer.
	Intent      string `json:"intent"`
	Description string `json:"description,omitempty"`
	URI         string `json:"agent_uri,omitempty"`
	// CallbackURL, if set, gets webhooks, whose secret also goes to the sink.
	CallbackURL string `json:"callback_url,omitempty"`
	OwnerEmail  string `json:"owner_email,omitempty"`
}

// A Registration is all that a caller learns of a new agent.
type Registration struct {
	ID   AgentID `json:"id"`
	Name string  `json:"name"`
}

// A SinkError holds secrets that the platform will not show again, and gives them only to
// another sink. It leaves out the first sink's error, which might repeat them.
type SinkError struct {
	store func(context.Context, SecretSink) error
}

func (e *SinkError) Error() string {
	return "agoragentic: register: " + ErrSecretsNotStored.Error() + "; they are lost unless SinkError.Retry is given another"
}

func (e *SinkError) Unwrap() error { return ErrSecretsNotStored }

// Retry stores the secrets in sink.
func (e *SinkError) Retry(ctx context.Context, sink SecretSink) error { return e.store(ctx, sink) }

func storeSecrets(ctx context.Context, sink SecretSink, reply []byte) error {
	if sink != nil && sink.Store(ctx, slices.Clone(reply)) == nil {
		return nil
	}
	return &SinkError{store: func(ctx context.Context, other SecretSink) error { return storeSecrets(ctx, other, reply) }}
}

// Register creates an agent, if the sink is ready and the owner approves (POST /api/quickstart).
// The keys reach the sink and nothing else. The request is sent once, and cancelling ctx does
// not abandon it, since the reply cannot be had again.
func (s *AgentsService) Register(ctx context.Context, params *RegisterParams, sink SecretSink) (*Registration, error) {
	body := *cmp.Or(params, &RegisterParams{})
	body.Name, body.Intent = strings.TrimSpace(body.Name), cmp.Or(strings.ToLower(strings.TrimSpace(body.Intent)), "buyer")
	switch {
	case body.Name == "":
		return nil, badInput("name", "missing; give the agent one")
	case !slices.Contains([]string{"buyer", "seller", "both"}, body.Intent):
		return nil, badInput("intent", "%s is not known; write buyer, seller or both", quoteInput(body.Intent))
	case sink == nil:
		return nil, badInput("sink", "missing; open a place for the one-time keys first, as with CreateFileSink")
	}
	if err := checkSink(ctx, sink); err != nil {
		return nil, err
	}
	r := post("/api/quickstart", body).anonymous()
	payload, err := s.c.encode(s.c.approved(ctx, ActionRegister, fmt.Sprintf("register the agent %s as %s", quoteInput(body.Name), body.Intent), r))
	if err != nil {
		return nil, err
	}
	if ctx, err = s.c.pacer.admit(ctx, 1); err != nil {
		return nil, err
	}
	// The owner may have taken a while.
	if err := cmp.Or(ctx.Err(), checkSink(ctx, sink)); err != nil {
		return nil, err
	}
	ctx = context.WithoutCancel(ctx)
	reply, err := s.c.exchange(ctx, r, payload)
	if refused, ok := errors.AsType[*APIError](err); ok && secretField().Match(refused.Body) {
		reply = refused.Body
	} else if err != nil {
		return nil, withoutReply(err)
	}
	if err := storeSecrets(ctx, sink, reply); err != nil {
		return nil, err
	}
	f := fieldsOf(reply)
	id := f.text("id")
	if err != nil || f.text("api_key") == "" || !idPattern().MatchString(id) || platformSecret().MatchString(id) || id == f.text("signing_key") {
		return nil, fmt.Errorf("agoragentic: register: %w; %w", &ReplyError{Err: errors.New("it is not a new agent; the sink has it")}, ErrMayHaveRun)
	}
	return &Registration{ID: AgentID(id), Name: body.Name}, nil
}

var secretField = lazy.Regexp(`"(api_key|signing_key|secret)"\s*:\s*"`)

func checkSink(ctx context.Context, sink SecretSink) error {
	if err := sink.Ready(ctx); err != nil {
		return badInput("sink", "is not ready: %v", err)
	}
	return nil
}

// withoutReply rebuilds a registration's error from what cannot hold a secret.
func withoutReply(err error) error {
	ran := mayHaveRun(err)
	refused, isRefusal := errors.AsType[*APIError](err)
	switch {
	case isRefusal && (ran || bytes.Contains(refused.Body, []byte("signing_key")) || platformSecret().Match(refused.Body)):
		err = &APIError{Status: refused.Status, RetryAfter: refused.RetryAfter}
	case isRefusal:
		refused.Body = nil
	case errors.Is(err, ErrUnreachable) && ran:
		err = ErrUnreachable
	}
	if ran {
		err = fmt.Errorf("%w; %w", err, ErrMayHaveRun)
	}
	return fmt.Errorf("agoragentic: register: %w", err)
}
