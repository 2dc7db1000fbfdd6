package roles

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/settlement/money"
)

// requests are a worker's requests for payment.
type requests struct {
	Heard int `json:"heard"`
	// Latest is the id of the last message, and Pending its request until that is weighed.
	Latest  common.Hash                 `json:"latest"`
	Pending *negotiation.PaymentRequest `json:"pending,omitempty"`
	// Granted is the total to release.
	Granted money.Amount `json:"granted,omitzero"`
}

func (p *Poster) validateRequests(j *Job) error {
	switch {
	case j.Requests == 0:
	case j.Requests < 0 || j.Requests > maxParts || p.funcs.Earned == nil:
		return fmt.Errorf("a job's Requests may be up to %d, and needs PosterFuncs.Earned", maxParts)
	case j.Quorum.Need > 0 || j.Supervisor != common.Address{} || j.schedule().count() > 1:
		return errors.New("a job's Requests would pay past its Quorum, Supervisor or Schedule; set one or the other")
	}
	return nil
}

func (p *Poster) hearRequest(ctx context.Context, v *view, m *negotiation.Message, request *negotiation.PaymentRequest) error {
	switch {
	case m.Thread.Peer != v.Worker || v.State != azzle.Active || v.Requests.Latest == m.ID():
		return unwanted("it is no new request by the worker of an active task")
	case v.Requests.Heard >= v.Job.Requests || p.funcs.Earned == nil:
		return unwanted("the job takes no more requests; work that is approved is paid unasked")
	}
	return p.note(ctx, v.ID, func(n *notes) {
		n.Requests.Heard, n.Requests.Latest, n.Requests.Pending = n.Requests.Heard+1, m.ID(), request
	})
}

// weighRequest takes a failure for a refusal, so that requests cannot use up Check's tries or time.
func (p *Poster) weighRequest(ctx context.Context, v *view) func(*notes) {
	total, err := callAuthor(ctx, askTimeout, func(ctx context.Context) (*big.Int, error) { return p.grant(ctx, v) })
	if ctx.Err() != nil {
		return func(*notes) {}
	}
	if err != nil {
		p.log.InfoContext(ctx, "a request for payment is refused", "task", v.ID, "reason", err)
	}
	return func(n *notes) {
		if err == nil {
			n.Requests.Granted = p.client.Currency().Units(total)
		}
		if n.Requests.Latest == v.Requests.Latest {
			n.Requests.Pending = nil
		}
	}
}

func (p *Poster) grant(ctx context.Context, v *view) (total *big.Int, err error) {
	earned, err := p.funcs.Earned(ctx, v.Task)
	if err != nil {
		return nil, err
	}
	if !earned.IsZero() && (!earned.Asset().Is(v.Total.Asset()) || earned.Cmp(v.Total) > 0) {
		return nil, fmt.Errorf("the amount earned is %s; it must be AZL, and no more than the reward of %s", earned, v.Total)
	}
	return v.Requests.Pending.Grant(earned.Units(), v.Released.Units())
}
