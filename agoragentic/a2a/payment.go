package a2a

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/x402"
)

const paymentExtension = "https://github.com/google-a2a/a2a-x402/v0.1"

// The extension's metadata keys.
const (
	metaStatus   = paymentPrefix + "status"
	metaRequired = paymentPrefix + "required"
	metaPayload  = paymentPrefix + "payload"
	metaReceipts = paymentPrefix + "receipts"
	metaError    = paymentPrefix + "error"
)

// The values of metaStatus.
const (
	paymentRequired  = "payment-required"
	paymentSubmitted = "payment-submitted"
	paymentRejected  = "payment-rejected"
	paymentFailed    = "payment-failed"
)

const (
	// maxRecordedBytes bounds a result that the journal keeps for a key.
	maxRecordedBytes = 1 << 20
	// maxNoteBytes bounds the ids that it keeps with a payment.
	maxNoteBytes   = 4096
	declineTimeout = 5 * time.Second
)

var errUnanswered = errors.New("the task has the payment, and has not answered it")

func (c *Client) buy(ctx context.Context, message *Message) (*Result, error) {
	order := &order{client: c, message: message}
	receipt, err := c.buyer.Buy(ctx, order)
	if err != nil {
		if order.unpaid != nil && final(err) {
			order.decline(ctx)
		}
		return nil, err
	}
	order.result.Receipt = receipt
	return order.result, nil
}

// final reports whether err refuses the price, so that the task need not wait for a payment.
func final(err error) bool {
	return !errors.Is(err, pay.ErrApprovalRequired) &&
		(errors.Is(err, pay.ErrRefused) || errors.Is(err, x402.ErrNoOffer) || errors.Is(err, x402.ErrPriceTooHigh))
}

// order is the [x402.Carrier] for A2A.
type order struct {
	client  *Client
	message *Message
	result  *Result
	// unpaid is a task that has just asked for a payment, until one is sent.
	unpaid *taskRef
}

// taskRef is the journal's note of where a payment goes.
type taskRef struct {
	TaskID    string `json:"taskId"`
	ContextID string `json:"contextId,omitempty"`
}

func (r *taskRef) message(text string, metadata Metadata) *Message {
	return &Message{TaskID: r.TaskID, ContextID: r.ContextID, Parts: []Part{Text(text)}, Metadata: metadata}
}

func (o *order) Terms() (string, error) {
	message := *o.message
	message.ID, message.Role = "", cmp.Or(message.Role, RoleUser)
	content, err := json.Marshal(message)
	return fmt.Sprintf("x402 a2a %q %s", o.client.endpoint().URL, content), err
}

func (o *order) Purpose() string { return "A2A task at " + o.client.origin }

// Harmless is true because Pay reads the task before it sends a payment again.
func (o *order) Harmless() bool { return true }

func (o *order) Ask(ctx context.Context) (_ *x402.Challenge, note string, err error) {
	if o.result, err = o.client.send(ctx, o.message); err != nil {
		return nil, "", err
	}
	task := o.result.Task
	if !asksForPayment(task) {
		return nil, "", nil
	}
	ref := &taskRef{task.ID, task.ContextID}
	note = string(encode(ref))
	challenge, err := x402.DecodeChallenge(encode(statusMetadata(task)[metaRequired]))
	if err == nil && len(note) > maxNoteBytes {
		err = fmt.Errorf("%w: the task's ids pass the limit of %d bytes", ErrMalformed, maxNoteBytes)
	}
	if err != nil {
		return nil, "", fmt.Errorf("a2a: %w (no payment was sent)", err)
	}
	o.unpaid = ref
	return challenge, note, nil
}

func (o *order) Pay(ctx context.Context, d *x402.Delivery) (_ *x402.Answer, err error) {
	var ref taskRef
	if err := json.Unmarshal([]byte(d.Note), &ref); err != nil {
		return nil, fmt.Errorf("the journal names no task for the payment: %w", err)
	}
	payment := ref.message("Here is the payment.", Metadata{metaStatus: paymentSubmitted, metaPayload: d.Payment})
	payment.ID = fmt.Sprintf("%.16x", sha256.Sum256(d.Payment))
	if err := o.deliver(ctx, payment); err != nil {
		return nil, err
	}
	if task := o.result.Task; task != nil && !decided(task) {
		if o.result, err = o.client.poll(ctx, ref.TaskID, decided); err != nil {
			return nil, err
		}
	}
	return answerOf(o.result), nil
}

// deliver sends the payment unless the task may have it already, and keeps the peer's answer.
func (o *order) deliver(ctx context.Context, payment *Message) (err error) {
	if o.unpaid == nil {
		if o.result, err = o.client.callTask(ctx, "tasks/get", payment.TaskID); err != nil || !asksForPayment(o.result.Task) {
			return err
		}
		if slices.ContainsFunc(o.result.Task.History, func(m Message) bool { return m.ID == payment.ID }) {
			return errUnanswered
		}
	}
	o.unpaid = nil
	if o.result, err = o.client.send(ctx, payment); err == nil && o.result.Task != nil && o.result.Task.ID != payment.TaskID {
		return fmt.Errorf("%w: the payment was answered with task %s", ErrMalformed, httpx.Quote(o.result.Task.ID))
	}
	return err
}

func (o *order) decline(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, declineTimeout)
	defer cancel()
	// It is a courtesy: the caller needs the gate's reason, whatever becomes of this.
	_, _ = o.client.send(ctx, o.unpaid.message("The payment is declined.", Metadata{metaStatus: paymentRejected}))
}

func (o *order) Record() ([]byte, error) {
	if len(o.result.Raw) > maxRecordedBytes {
		return nil, nil
	}
	return o.result.Raw, nil
}

func (o *order) Replay(recorded []byte) (err error) {
	o.result, err = ParseResult(recorded)
	return err
}

func statusMetadata(task *Task) Metadata {
	if task == nil || task.Status.Message == nil {
		return nil
	}
	return task.Status.Message.Metadata
}

func asksForPayment(task *Task) bool {
	return statusMetadata(task)[metaStatus] == paymentRequired && task.Status.State == InputRequired
}

// decided reports whether waiting for a paid task would tell no more about the payment.
func decided(task *Task) bool {
	settlement := settlementIn(statusMetadata(task))
	return !task.Status.State.Active() || (settlement != nil && settlement.Success)
}

// settlementIn returns the receipt that succeeded, or else the last: the list is the task's whole history.
func settlementIn(metadata Metadata) *x402.Settlement {
	var receipts []x402.Settlement
	if json.Unmarshal(encode(metadata[metaReceipts]), &receipts) != nil || len(receipts) == 0 {
		return nil
	}
	if i := slices.IndexFunc(receipts, func(s x402.Settlement) bool { return s.Success }); i >= 0 {
		return &receipts[i]
	}
	return &receipts[len(receipts)-1]
}

func answerOf(result *Result) *x402.Answer {
	task, metadata := result.Task, statusMetadata(result.Task)
	if task == nil {
		metadata = result.Message.Metadata
	}
	answer := &x402.Answer{Settlement: settlementIn(metadata)}
	if answer.Settlement != nil && answer.Settlement.Success {
		return answer
	}
	switch metadata[metaStatus] {
	case paymentFailed, paymentRejected, paymentRequired:
		reason, _ := metadata[metaError].(string)
		answer.Failed, answer.Settlement = true, cmp.Or(answer.Settlement, &x402.Settlement{})
		answer.Settlement.Reason = cmp.Or(answer.Settlement.Reason, reason, fmt.Sprint(metadata[metaStatus]))
	default:
		answer.Failed = answer.Settlement != nil || (task != nil && slices.Contains([]State{Failed, Canceled, Rejected}, task.Status.State))
	}
	return answer
}

func encode(decoded any) []byte {
	text, _ := json.Marshal(decoded) // What came as JSON always encodes.
	return text
}
