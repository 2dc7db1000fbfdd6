package agoragentic

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/souk/souk/agoragentic/a2a"
	"github.com/souk/souk/agoragentic/internal/jsonrpc"
	"github.com/souk/souk/settlement/money"
)

// ErrUncapped means that nothing would keep an invocation over A2A within the order's MaxCost. Nothing was sent.
var ErrUncapped = errors.New("an A2A message cannot cap its cost")

// Invoke is [Client.Buy] for one chosen listing, with message/send in place of POST /api/execute.
// Every check, state and error is the same, and [Order.Listing] is required.
//
// Prefer Buy. A message has no place for a quote, so a seller can raise the price until it arrives. The only
// limit is [WalletPolicy.PerCallCap], which must be set and within the order's MaxCost, and is what the owner
// approves and the gate reserves. Only free work during a freeze needs none.
func (s *A2AService) Invoke(ctx context.Context, order *Order) (*Purchase, error) {
	if order == nil || order.Listing == "" {
		return newPurchase(), badInput("listing", "missing; A2A invokes a listing that was chosen beforehand, and Buy lets the router choose")
	}
	if err := checkPlainTask(order.Task); err != nil {
		return newPurchase(), err
	}
	return s.c.buy(ctx, order, carrier{name: "a2a", send: s.invoke})
}

// ceiling returns the most that the platform can charge for a call without a quote, if that is within limit.
func (c *Client) ceiling(ctx context.Context, price, limit money.USD) (money.USD, error) {
	if price == 0 {
		market, err := c.Discovery.Market(ctx)
		if err != nil || errors.Is(market.Check(WalletRail), ErrFrozen) {
			return 0, err
		}
	}
	policy, err := c.Wallet.Policy(ctx)
	switch {
	case err != nil:
		return 0, err
	// The platform does not say whether a cap of zero allows nothing or everything.
	case policy.PerCallCap == nil || *policy.PerCallCap <= 0:
		return 0, fmt.Errorf("%w; use Buy, or give the wallet's policy a PerCallCap", ErrUncapped)
	case *policy.PerCallCap > limit:
		return 0, fmt.Errorf("%w: the wallet's PerCallCap is %v, and the most allowed is %v; use Buy, or lower it", ErrUncapped, *policy.PerCallCap, limit)
	}
	return *policy.PerCallCap, nil
}

func (s *A2AService) invoke(ctx context.Context, d *dispatch) (*report, error) {
	// Even an empty input is sent, or the gateway might make one up from the text.
	message := a2a.NewMessage(a2a.Text(d.task), a2a.Data(d.input))
	message.Metadata = a2a.Metadata{"listingId": d.listing}
	params, err := s.dialect.Params(message)
	if err != nil {
		return nil, notRun(err)
	}
	rpc := jsonrpc.NewRequest("message/send", params)
	body, err := s.c.sendWork(ctx, d, a2aPath, rpc)
	result, err := readRPC(rpc, body, err)
	if err != nil {
		return reportOfFailure(err)
	}
	return reportOfResult(result), nil
}

// refusedUnrun has the errors that the gateway gives before it runs anything.
var refusedUnrun = []error{a2a.ErrParse, a2a.ErrInvalidRequest, a2a.ErrMethodNotFound, a2a.ErrInvalidParams, a2a.ErrAuthRequired}

func reportOfFailure(err error) (*report, error) {
	var details fields
	var unrun bool
	if refused, ok := errors.AsType[*a2a.Error](err); ok {
		details = fieldsOf(refused.Data)
		unrun = refused.Is(a2a.ErrInvocationDisabled) || refused.Status < http.StatusInternalServerError && slices.ContainsFunc(refusedUnrun, refused.Is)
	} else if refused, ok := errors.AsType[*APIError](err); ok {
		details, unrun = fieldsOf(refused.Body), chargesNothing(refused)
	}
	id := readReport(details).id
	switch {
	case id != "" || details.doubted():
	case details.held():
		return nil, notRun(details.supervisorError())
	case unrun:
		return nil, notRun(err)
	}
	return &report{id: id}, err
}

// reportOfResult takes the outcome from the task's state and the money from its metadata.
// The parts are the seller's, and have no say in either. A bare message states no outcome.
func reportOfResult(result *a2a.Result) *report {
	metadata := fieldsOf(fieldsOf(result.Raw)["metadata"])
	rep := readReport(metadata)
	rep.invocation, rep.output = InvocationUnknown, nil
	id := cmp.Or(string(rep.id), strings.TrimPrefix(metadata.text("receipt_id"), "rcpt_"))
	if task := result.Task; task != nil {
		id = cmp.Or(id, task.ID)
		switch state := task.Status.State; {
		case metadata.doubted():
		case state == a2a.Completed:
			rep.invocation, rep.output = InvocationSucceeded, outputOf(result.Parts())
		case state.Active():
			rep.invocation = InvocationRunning
		case state == a2a.Failed || state == a2a.Rejected || state == a2a.Canceled:
			rep.invocation, rep.failure = InvocationFailed, cmp.Or(result.Text(), rep.failure, string(state))
		}
	}
	if idPattern().MatchString(id) {
		rep.id = InvocationID(id)
	}
	return rep
}

// outputOf returns a lone data part as it is, like an output over REST, and anything else as the list of parts.
func outputOf(parts []a2a.Part) json.RawMessage {
	switch {
	case len(parts) == 0:
		return nil
	case len(parts) == 1 && parts[0].Data != nil:
		return parts[0].Data
	}
	output, _ := marshal(parts) // What came as JSON always encodes.
	return output
}
