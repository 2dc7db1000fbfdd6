package pay

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"math/big"
	"strings"
	"time"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/store"
)

// Answer is the owner's reply to an [Approval]. It is empty until one is given.
type Answer string

// The owner's answers.
const (
	Approved Answer = "approved"
	Denied   Answer = "denied"
)

// Approval asks the owner about one operation. Once approved it serves a single
// reservation with the same key, terms and payee, for no more than Charges and MaxValue.
type Approval struct {
	ID      string        `json:"id"`
	Purpose string        `json:"purpose"`
	Network money.Network `json:"network"`
	Payee   string        `json:"payee"`
	Charges []Charge      `json:"charges"`
	// MaxValue is the most that the charges may be worth when the approval is used. It is
	// their value, plus a tenth of that of any token that is not priced at a dollar.
	MaxValue  money.USD `json:"maxValue"`
	Answer    Answer    `json:"answer,omitempty"`
	ExpiresAt time.Time `json:"expiresAt"`
	// Details is the intent's, if it has any.
	Details json.RawMessage `json:"details,omitempty"`
}

// ApprovalError is the refusal of an operation that waits for the owner. Repeat
// the call after [Gate.Approve]. It matches [ErrApprovalRequired] and [ErrRefused].
type ApprovalError struct {
	Approval Approval

	subject string
	stored  bool
}

func (e *ApprovalError) Error() string { return e.Unwrap().Error() }

func (e *ApprovalError) Unwrap() error {
	return refusal(ErrApprovalRequired, "%q is worth up to %s; approve request %s and try again",
		e.Approval.Purpose, e.Approval.MaxValue, e.Approval.ID)
}

// useApproval spends the approval that the charges need, if they need one.
func (p *Payment) useApproval(tx *store.Tx, e *entry, asked charges) error {
	policy, now := p.gate.policy, p.gate.now()
	if !e.AskOwner && (policy.ApproveAbove == 0 || asked.value() <= policy.ApproveAbove) {
		return nil
	}
	key := ""
	if p.keyed {
		key = e.Key
	}
	subject := digest(strings.Join([]string{key, e.Terms, e.Rail, string(e.Network), money.CanonicalAddress(e.Payee)}, "\n"))
	if e.AskOwner {
		subject = digest(subject + e.Purpose)
	}
	a, err := standingApproval(tx, subject, asked, now)
	switch {
	case err != nil:
		return err
	case a == nil:
		// New charges get a new id, so that an answer to the old ones cannot reach them.
		return &ApprovalError{subject: subject, Approval: Approval{
			ID: strings.ToLower(rand.Text()[:12]), Purpose: e.Purpose, Network: e.Network, Payee: e.Payee,
			Charges: asked, MaxValue: maxValue(asked), ExpiresAt: now.Add(policy.ApprovalLifetime).UTC(), Details: e.Details,
		}}
	case a.Answer == Denied:
		return refusal(ErrDenied, "%q", e.Purpose)
	case a.Answer != Approved:
		return &ApprovalError{Approval: *a, stored: true}
	}
	return tx.Exec(`DELETE FROM approvals WHERE subject = $1`, subject)
}

// maxValue leaves room for a price that drifts, without which an answer could always come too late.
func maxValue(cs charges) money.USD {
	total := cs.value()
	for _, c := range cs {
		token := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(c.Amount.Asset().Decimals)), nil)
		atPar := new(big.Int).Mul(c.Amount.Units(), money.Dollar.Units())
		if c.Value != money.USDFromUnits(atPar.Quo(atPar, token)) {
			total = addUSD(total, c.Value/10)
		}
	}
	return total
}

// standingApproval returns the subject's request if it is denied or covers the charges, and otherwise nil.
func standingApproval(tx *store.Tx, subject string, asked charges, now time.Time) (*Approval, error) {
	var a *Approval
	_, err := tx.Get(`SELECT record FROM approvals WHERE subject = $1 AND expires_at > $2`,
		[]any{subject, now.UnixMilli()}, store.JSON(&a))
	if a == nil || err != nil || a.Answer == Denied {
		return a, err
	}
	if _, _, uncovered := charges(a.Charges).take(asked); len(uncovered) > 0 || asked.value() > a.MaxValue {
		return nil, nil
	}
	return a, nil
}

// requestApproval shows a request to the owner. If a like one has come in since the
// refusal, the request becomes that one, whose id the owner may have seen or answered.
func (g *Gate) requestApproval(ctx context.Context, request *ApprovalError) error {
	if request.stored {
		return nil
	}
	a := &request.Approval
	err := g.store.Update(ctx, func(tx *store.Tx) error {
		earlier, err := standingApproval(tx, request.subject, a.Charges, g.now())
		if err != nil {
			return err
		}
		if request.stored = earlier != nil; request.stored {
			*a = *earlier
			return nil
		}
		if err := tx.Exec(`DELETE FROM approvals WHERE subject = $1 OR expires_at <= $2`, request.subject, g.now().UnixMilli()); err != nil {
			return err
		}
		return tx.Exec(`INSERT INTO approvals (subject, id, expires_at, record) VALUES ($1, $2, $3, $4)`,
			request.subject, a.ID, a.ExpiresAt.UnixMilli(), store.JSON(a))
	})
	if err == nil && !request.stored {
		g.log.ErrorContext(ctx, "an operation waits for the owner's approval",
			"request", a.ID, "purpose", a.Purpose, "value", a.MaxValue)
	}
	return err
}

// Approvals lists the requests that are neither used nor expired.
func (g *Gate) Approvals(ctx context.Context) (approvals []Approval, err error) {
	err = g.store.View(ctx, func(tx *store.Tx) error {
		approvals, err = store.All(tx, func(a *Approval) []any { return []any{store.JSON(a)} },
			`SELECT record FROM approvals WHERE expires_at > $1 ORDER BY expires_at, id`, g.now().UnixMilli())
		return err
	})
	return approvals, err
}

// Approve grants a request. Any process with the same store can do so.
func (g *Gate) Approve(ctx context.Context, id string) error { return g.answer(ctx, id, Approved) }

// Deny refuses a request, or withdraws an approval that is still unused.
func (g *Gate) Deny(ctx context.Context, id string) error { return g.answer(ctx, id, Denied) }

func (g *Gate) answer(ctx context.Context, id string, answer Answer) error {
	return g.store.Update(ctx, func(tx *store.Tx) error {
		var a Approval
		found, err := tx.Get(`SELECT record FROM approvals WHERE id = $1 AND expires_at > $2`,
			[]any{id, g.now().UnixMilli()}, store.JSON(&a))
		if err != nil {
			return err
		}
		if !found {
			return fmt.Errorf("pay: approval request %q: %w; it may have expired, been used or been replaced", id, ErrNotFound)
		}
		a.Answer, a.ExpiresAt = answer, g.now().Add(g.policy.ApprovalLifetime).UTC()
		return tx.Exec(`UPDATE approvals SET expires_at = $1, record = $2 WHERE id = $3`, a.ExpiresAt.UnixMilli(), store.JSON(&a), id)
	})
}
