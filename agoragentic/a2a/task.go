package a2a

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/x402"
)

// State is how far a task has come. A peer may send others than these.
type State string

// The states of A2A 0.3.
const (
	Submitted     State = "submitted"
	Working       State = "working"
	InputRequired State = "input-required"
	AuthRequired  State = "auth-required"
	Completed     State = "completed"
	Canceled      State = "canceled"
	Failed        State = "failed"
	Rejected      State = "rejected"
)

// Active reports whether the peer is still at work, and needs nothing from us.
func (s State) Active() bool { return s == Submitted || s == Working }

// Task is work that a peer has taken on.
type Task struct {
	ID        string     `json:"id"`
	ContextID string     `json:"contextId,omitempty"`
	Status    Status     `json:"status"`
	Artifacts []Artifact `json:"artifacts,omitempty"`
	History   []Message  `json:"history,omitempty"`
	Metadata  Metadata   `json:"metadata,omitempty"`
}

// Status is a task's state, and the peer's latest word on it.
type Status struct {
	State     State    `json:"state"`
	Message   *Message `json:"message,omitempty"`
	Timestamp string   `json:"timestamp,omitempty"`
}

// Artifact is something that a task produced.
type Artifact struct {
	ID          string   `json:"artifactId,omitempty"`
	Name        string   `json:"name,omitempty"`
	Description string   `json:"description,omitempty"`
	Parts       []Part   `json:"parts"`
	Metadata    Metadata `json:"metadata,omitempty"`
}

// Result is a peer's answer: a Task or a Message, never both. All of it is a stranger's data.
type Result struct {
	Task    *Task
	Message *Message
	// Raw is the answer as it came, with any fields that A2A does not define.
	Raw json.RawMessage
	// Receipt is set if a payment was sent. A failed task can have been charged for.
	Receipt *x402.Receipt
}

// Parts returns the content: a message's parts, a task's artifacts, or failing those its status message.
func (r *Result) Parts() []Part {
	switch {
	case r.Message != nil:
		return r.Message.Parts
	case r.Task == nil:
		return nil
	case len(r.Task.Artifacts) == 0 && r.Task.Status.Message != nil:
		return r.Task.Status.Message.Parts
	}
	var parts []Part
	for _, artifact := range r.Task.Artifacts {
		parts = append(parts, artifact.Parts...)
	}
	return parts
}

// Text returns the text among [Result.Parts], a line for each.
func (r *Result) Text() string { return textOf(r.Parts()) }

// ParseResult reads the result of message/send. Where "kind" is missing, as it may be
// from Agoragentic, the other fields show which it is.
func ParseResult(raw json.RawMessage) (*Result, error) {
	var shape struct {
		Kind          string
		Status, Parts json.RawMessage
	}
	result := &Result{Raw: slices.Clone(raw)}
	err := json.Unmarshal(raw, &shape)
	switch {
	case err != nil:
	case shape.Kind == "task" || (shape.Kind == "" && shape.Status != nil):
		if err = json.Unmarshal(raw, &result.Task); err == nil && (result.Task.ID == "" || result.Task.Status.State == "") {
			err = errors.New("the task has no id or no state")
		}
	case (shape.Kind == "message" || shape.Kind == "") && shape.Parts != nil:
		err = json.Unmarshal(raw, &result.Message)
	default:
		err = errors.New("it is neither a task nor a message")
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %s", ErrMalformed, httpx.Quote(err.Error()))
	}
	return result, nil
}
