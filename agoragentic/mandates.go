package agoragentic

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/souk/souk/agoragentic/internal/lazy"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
)

const interchange = "/api/commerce/interchange"

// MandatesService manages the budgets that an owner grants to plans. A mandate
// gates only plans, so it neither caps nor approves a [Client.Buy].
type MandatesService struct{ c *Client }

// A MandateID identifies a mandate: amandate_….
type MandateID string

// A Mandate is a budget for an agent's plans.
type Mandate struct {
	Original
	ID MandateID `json:"id"`
	// Status starts as draft, until [MandatesService.Review].
	Status string `json:"approval_status"`
}

func decodeMandate(body []byte) (*Mandate, error) {
	raw, f, id, err := decodeRecord(body, "mandate")
	return &Mandate{Original{raw}, MandateID(id), f.text("approval_status")}, err
}

// decodeRecord reads one of the Interchange's records, whose wrapper and name for the id are not published.
func decodeRecord(body []byte, kind string) (raw json.RawMessage, f fields, id string, err error) {
	raw = unwrap(body, kind)
	f = fieldsOf(raw)
	if id = cmp.Or(f.text(kind+"_id"), f.text("id")); id == "" {
		err = errors.New("it has no id")
	}
	return raw, f, id, err
}

// MandateParams describe a new mandate.
type MandateParams struct {
	// Key makes a repeat return the first mandate. The default is a new one.
	Key        string
	Buyer      AgentID
	Deployment string
	// All three caps are required, since the platform does not say what a missing one allows.
	MaxPerCall, MaxDaily, MaxTotal money.USD
	// Cards and Actions, if set, list all that plans may use.
	Cards     []CardID
	Actions   []string
	ExpiresAt time.Time
}

// Create drafts a mandate, which allows nothing until it is reviewed (POST …/interchange/mandates).
func (s *MandatesService) Create(ctx context.Context, params *MandateParams) (*Mandate, error) {
	if params == nil || min(params.MaxPerCall, params.MaxDaily, params.MaxTotal) <= 0 {
		return nil, badInput("budget", "needs MaxPerCall, MaxDaily and MaxTotal, each above zero")
	}
	body := struct {
		Key        string            `json:"idempotency_key"`
		Buyer      AgentID           `json:"buyer_agent_id"`
		Deployment string            `json:"deployment_id"`
		Budget     map[string]string `json:"budget"`
		Cards      []CardID          `json:"allowed_capability_card_refs,omitempty"`
		Actions    []string          `json:"allowed_actions,omitempty"`
		ExpiresAt  time.Time         `json:"expires_at,omitzero"`
	}{
		cmp.Or(params.Key, uuid.NewString()), params.Buyer, params.Deployment,
		map[string]string{"max_per_call": params.MaxPerCall.Decimal(), "max_daily": params.MaxDaily.Decimal(), "max_total": params.MaxTotal.Decimal()},
		params.Cards, params.Actions, params.ExpiresAt.UTC(),
	}
	r := post(interchange+"/mandates", body).unless(validateID("buyer", string(params.Buyer))).needs("deployment", params.Deployment)
	return call(ctx, s.c, r, decodeMandate)
}

// Get reads a mandate (GET …/interchange/mandates/{id}).
func (s *MandatesService) Get(ctx context.Context, id MandateID) (*Mandate, error) {
	return call(ctx, s.c, get(interchange+"/mandates/{}", string(id)).withKey(), decodeMandate)
}

// Review approves or rejects a draft, with the owner's approval (POST …/interchange/mandates/{id}/review).
func (s *MandatesService) Review(ctx context.Context, id MandateID, decision Decision) error {
	body := decision.body("reject")
	summary := fmt.Sprintf("%s the mandate %s", body["decision"], id)
	return s.c.write(ctx, s.c.approved(ctx, ActionAuthorize, summary, post(interchange+"/mandates/{}/review", body, string(id))))
}

// Suspend stops a mandate. It only takes authority away, so it asks nobody (POST …/interchange/mandates/{id}/suspend).
func (s *MandatesService) Suspend(ctx context.Context, id MandateID) error {
	return s.c.write(ctx, post(interchange+"/mandates/{}/suspend", struct{}{}, string(id)))
}

// A SpendStatus is a mandate's committed and remaining budgets.
type SpendStatus struct {
	Original
	// Amounts has each figure under its dotted path in the reply, such as "budget.max_total",
	// since the platform does not publish their names. One that is absent is neither zero nor unlimited.
	Amounts map[string]money.USD
}

// SpendStatus reads GET …/interchange/mandates/{id}/spend-status. It refuses money that is not a decimal string.
func (s *MandatesService) SpendStatus(ctx context.Context, id MandateID) (*SpendStatus, error) {
	return call(ctx, s.c, get(interchange+"/mandates/{}/spend-status", string(id)).withKey(), func(body []byte) (*SpendStatus, error) {
		status := &SpendStatus{Original{unwrap(body, "spend_status")}, map[string]money.USD{}}
		value, err := decodeValue(status.Raw)
		if err != nil || depth(value) > MaxInputDepth {
			return nil, errors.New("not JSON of a usual depth")
		}
		if err = status.collect("", value); err == nil && len(status.Amounts) == 0 {
			err = errors.New("it has no amounts")
		}
		return status, err
	})
}

var (
	decimalPattern = lazy.Regexp(`^(0|[1-9][0-9]*)(\.[0-9]{1,6})?$`)
	moneyName      = lazy.Regexp(`committed|remaining|budget|spent|amount|usdc|max_|per_call|daily|total`)
	notMoneyName   = lazy.Regexp(`(^|[._])(count|plans|calls|id|at|date|day|decimals|seconds|ms|hours)$`)
	numberLike     = lazy.Regexp(`^[-+$]?[\d.,eE+-]+$`)
)

func (s *SpendStatus) collect(path string, value any) error {
	const longestPath = 1 << 10
	if len(path) > longestPath {
		return errors.New("a field's name is too long")
	}
	isMoney := moneyName().MatchString(path) && !notMoneyName().MatchString(path)
	switch value := value.(type) {
	case map[string]any:
		for name, member := range value {
			if err := s.collect(strings.TrimPrefix(path+"."+name, "."), member); err != nil {
				return err
			}
		}
	case json.Number:
		if isMoney {
			return fmt.Errorf("%s is a number, and money here must be a string", httpx.Quote(path))
		}
	case string:
		if !isMoney || !numberLike().MatchString(value) {
			return nil
		}
		// A budget that was lowered can leave less than nothing.
		digits, negative := strings.CutPrefix(value, "-")
		amount, err := money.ParseUSD(digits)
		if err != nil || !decimalPattern().MatchString(digits) {
			return fmt.Errorf("%s is %s, not a decimal amount", httpx.Quote(path), httpx.Quote(value))
		}
		if negative {
			amount = -amount
		}
		s.Amounts[path] = amount
	}
	return nil
}
