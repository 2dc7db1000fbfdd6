package roles

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"golang.org/x/time/rate"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/settlement/money"
)

// Request is a poster's offer of a job. All of it is a stranger's word.
type Request struct {
	Poster common.Address
	Scope  string
	// Offer is the poster's first, in the market's [Prices.Currency].
	Offer    money.Amount
	Deadline time.Time
	// Capabilities are what the poster wants proof of.
	Capabilities []string
	Schedule     Schedule
}

// Quote is a worker's answer to a [Request].
type Quote struct {
	// Least is the lowest price to take, in the offer's token, whatever the poster then puts on chain. Asking, if set, is where to start.
	Least, Asking money.Amount
	Proofs        []*negotiation.CapabilityProof
}

// inbox is what a worker knows of proposals. It need not last, since their deals are stored.
type inbox struct {
	quotes *memo[negotiation.Thread, quoted]
	// named has the thread in which a wallet proposed a task that is on chain.
	named *memo[naming, negotiation.Thread]
	// expected has the posters who proposed a task that they will not name; see [unannounced].
	expected *memo[common.Address, struct{}]
	// quoting and searching bound what strangers, who pay nothing to ask, can make the author and the node do.
	quoting   ration
	searching *rate.Limiter
	// floors has the least that a poster was quoted for a scope, should it then list that openly.
	floors *memo[asking, money.Amount]
}

type quoted struct {
	*Quote
	Until time.Time
}

type asking struct {
	Poster common.Address
	Scope  common.Hash
}

func askingOf(poster common.Address, scope string) asking {
	return asking{poster, crypto.Keccak256Hash([]byte(scope))}
}

type naming struct {
	ID azzle.TaskID
	By common.Address
}

func newInbox(b *bot) inbox {
	return inbox{
		quotes:    newMemo[negotiation.Thread, quoted](b, "quotes", negotiation.MaxStrangerThreads),
		named:     newMemo[naming, negotiation.Thread](b, "named", negotiation.MaxStrangerThreads),
		expected:  newMemo[common.Address, struct{}](b, "expected", negotiation.MaxStrangerThreads),
		searching: rate.NewLimiter(rate.Every(time.Minute), 8),
		quoting:   newRation(b, "quoting"),
		floors:    newMemo[asking, money.Amount](b, "floors", negotiation.MaxStrangerThreads),
	}
}

// wakeUp finds the proposals that an earlier run heard. What that run declined is asked again, since the author may have changed Accept.
func (w *Worker) wakeUp(ctx context.Context) error {
	if err := w.answers.retain(ctx, func(azzle.TaskID) bool { return false }); err != nil {
		return err
	}
	threads, err := w.endpoint.Threads(ctx)
	for _, thread := range threads {
		w.loop.Poke(item{activity: answering, thread: thread})
	}
	return errors.Join(err, w.reseatHires(ctx))
}

func (w *Worker) hear(ctx context.Context, m *negotiation.Message) error {
	if isV1Matter(m.Payload) {
		return w.hearV1Matter(ctx, m)
	}
	switch payload := m.Payload.(type) {
	case *negotiation.TaskProposal, *negotiation.TaskAcceptance:
		w.loop.Poke(item{activity: answering, thread: m.Thread})
		return nil
	case *negotiation.RevisionRequest:
		v, err := w.ownSubject(ctx, m)
		if err != nil {
			return err
		}
		if err := m.CheckAuthor(onChain(v.Task)); err != nil {
			return unwantedError{err}
		}
		return w.hearRevision(ctx, v, payload)
	}
	return unwanted("in all else a worker goes by the chain")
}

// answer takes a proposal's next step.
func (w *Worker) answer(ctx context.Context, it item) (time.Time, error) {
	if it.id.Number != 0 {
		return w.consult(ctx, it.id)
	}
	deal, err := w.endpoint.Deal(ctx, it.thread)
	switch {
	case errors.Is(err, negotiation.ErrNoDeal):
		return time.Time{}, nil
	case err != nil || deal.Side != negotiation.Worker:
		return time.Time{}, err
	}
	id, _ := w.taskNamed(deal.TaskID) // zero unless it names a task
	ours, err := w.book.has(ctx, id)
	switch ended := stage(deal) == negotiation.Ended; {
	case err != nil:
		return time.Time{}, err
	case ended && deal.TaskID != "" && !ours:
		return time.Time{}, w.endpoint.Forget(ctx, it.thread)
	case ended:
		return time.Time{}, nil
	case w.posterHasSigned(deal) && (deal.TaskID == "" || deal.OurSignature != "" && !ours):
		return time.Time{}, w.hearHire(ctx, deal)
	case deal.TaskID == "":
		unsearched := w.expect(ctx, deal)
		wake, err := w.bargain(ctx, deal)
		return wake, errors.Join(unsearched, err)
	case id.Number == 0:
		return time.Time{}, nil
	}
	if err := w.inbox.named.put(ctx, naming{id, deal.Poster}, it.thread); err != nil {
		return time.Time{}, err
	}
	if ours, err := w.book.has(ctx, id); !ours {
		return time.Time{}, errors.Join(err, w.lineUp(ctx, id, deal.Poster))
	}
	// A poster on AZZLE's SDK proposes and signs after the claim, and wants the notice in that thread.
	v, err := w.view(ctx, id)
	if err != nil || deal.Poster != v.Poster {
		return time.Time{}, err
	}
	if v.deal == nil {
		// Signing terms now would change the scope of a task that is already ours.
		if a := w.readProposal(ctx, deal); a == nil || a.Terms != "" {
			return time.Time{}, nil
		}
		if agreed, err := w.agree(ctx, deal, v.Task); !agreed || err != nil {
			return time.Time{}, err
		}
		return time.Time{}, w.note(ctx, id, func(n *notes) { n.Thread, n.Mailed = it.thread, nil })
	}
	w.loop.Poke(item{activity: acting, id: id})
	return time.Time{}, nil
}

// lineUp has a task considered that a message names. Naming one is free, so it waits for a seat only if its sender has posted it.
func (w *Worker) lineUp(ctx context.Context, id azzle.TaskID, sender common.Address) error {
	if w.book.lastCount().free() <= 0 {
		task, err := w.read(ctx, id)
		if errors.Is(err, azzle.ErrNoTask) {
			return nil // If it is yet to come, its event will tell.
		}
		if err != nil || task.Poster != sender || task.State.Ended() {
			return err
		}
	}
	w.loop.Poke(item{activity: considering, id: id})
	return nil
}

func (w *Worker) bargain(ctx context.Context, deal *negotiation.Deal) (time.Time, error) {
	now, ourTurn := w.watch.now(), stage(deal) == negotiation.OurTurn
	q, known, err := w.inbox.quotes.get(ctx, deal.Thread)
	if err != nil {
		return time.Time{}, err
	}
	if !known && ourTurn && w.funcs.Quote != nil && w.book.lastCount().free() > 0 {
		if taken, err := w.inbox.quoting.take(ctx, deal.Poster, now); !taken {
			return now.Add(time.Minute), err
		}
		q = quoted{w.quoteOffer(ctx, deal), now.Add(negotiation.OfferLifetime)}
		if err := w.inbox.quotes.put(ctx, deal.Thread, q); err != nil {
			return time.Time{}, err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, transportTimeout)
	defer cancel()
	switch {
	case !known && !ourTurn:
		return time.Time{}, w.endpoint.Resend(ctx, deal.Thread) // An earlier run may have stopped before its answer left.
	case q.Quote == nil || now.After(q.Until):
		return time.Time{}, nil
	case !ourTurn:
		return now.Add(nudgeAfter), w.endpoint.Resend(ctx, deal.Thread)
	}
	for _, proof := range q.Proofs {
		if err := w.endpoint.Send(ctx, deal.Thread, "", proof); err != nil {
			return time.Time{}, err
		}
	}
	deal, err = w.endpoint.Respond(ctx, deal.Thread, func(d *negotiation.Deal) *big.Int {
		if d.TaskID != "" && d.Theirs.Price.Cmp(q.Least.Units()) >= 0 {
			// It was matched to its task meanwhile, and a counter-offer would end it.
			return d.Theirs.Price
		}
		return negotiation.Concede(q.Asking.Units(), q.Least.Units())(d)
	})
	if deal != nil && w.posterHasSigned(deal) {
		w.loop.Poke(item{activity: answering, thread: deal.Thread})
	}
	return now.Add(nudgeAfter), err
}

// quoteOffer asks the author once, and returns nil to stay silent.
func (w *Worker) quoteOffer(ctx context.Context, deal *negotiation.Deal) *Quote {
	a := w.readProposal(ctx, deal)
	if a == nil || a.Scope == "" {
		return nil
	}
	schedule, _ := scheduleOffered(deal.Proposed, a) // The proposal has been read.
	q, err := callAuthor(ctx, askTimeout, func(ctx context.Context) (*Quote, error) {
		return w.quote(ctx, &Request{
			Poster: deal.Poster, Scope: a.Scope, Offer: w.client.Currency().Units(deal.Theirs.Price), Deadline: deal.Proposed.Deadline,
			Capabilities: deal.Proposed.RequiredCapabilities, Schedule: schedule,
		})
	})
	if err != nil {
		w.log.WarnContext(ctx, "no quote was made", "poster", deal.Poster, "error", err)
		return nil
	}
	return q
}

func (w *Worker) quote(ctx context.Context, r *Request) (*Quote, error) {
	key := askingOf(r.Poster, r.Scope)
	q, err := w.funcs.Quote(ctx, r)
	if q == nil || err != nil {
		return nil, err
	}
	if currency := w.client.Currency(); q.Least.Sign() <= 0 || !q.Least.Asset().Is(currency) || !q.Asking.IsZero() && !q.Asking.Asset().Is(currency) {
		return nil, fmt.Errorf("a quote's Least must be more than nothing, and its prices in the market's %s", currency.Symbol)
	}
	return q, w.inbox.floors.put(ctx, key, q.Least)
}

// underpays says why a task on chain falls short of the author's quote, or nothing if it does not.
func (w *Worker) underpays(ctx context.Context, task *azzle.Task, o offer) (objection string, err error) {
	if w.funcs.Quote == nil {
		return "", nil
	}
	least, known, err := w.inbox.floors.get(ctx, askingOf(task.Poster, task.Scope))
	var q quoted
	if o.deal != nil && err == nil {
		q, _, err = w.inbox.quotes.get(ctx, o.deal.Thread)
	}
	switch {
	case err != nil:
		return "", err
	case o.deal == nil:
	case q.Quote != nil:
		least, known = q.Least, true
	case o.deal.CheckPosted(onChain(task)) == nil:
		return "", nil // An earlier run agreed to this very price.
	default:
		q, err := w.quote(ctx, &Request{
			Poster: task.Poster, Scope: task.Scope, Offer: task.Total, Deadline: task.Deadline,
			Capabilities: o.deal.Proposed.RequiredCapabilities, Schedule: o.agreement.schedule(),
		})
		if q == nil || err != nil {
			return "Quote passed", err
		}
		least, known = q.Least, true
	}
	if known && task.Total.Cmp(least) < 0 {
		return fmt.Sprintf("it pays %s, and the quote was for at least %s", task.Total, least), nil
	}
	return "", nil
}

// readProposal returns nil for a proposal that this worker cannot take.
func (w *Worker) readProposal(ctx context.Context, deal *negotiation.Deal) *agreement {
	a, err := agreementOf(deal.Proposed)
	var schedule Schedule
	if err == nil {
		schedule, err = scheduleOffered(deal.Proposed, a)
	}
	if err == nil && schedule.count() > 1 && w.funcs.WorkPart == nil {
		err = errors.New("it is paid in parts, and the worker has no WorkPart")
	}
	if err != nil {
		w.log.DebugContext(ctx, "proposal ignored", "from", deal.Poster, "reason", err)
		return nil
	}
	return a
}

// offer is a poster's proposal of its own task. The agreement is nil if the scope on chain is the one to go by.
type offer struct {
	deal      *negotiation.Deal
	agreement *agreement
}

// offerOf returns the zero offer unless the task's poster has proposed it.
func (w *Worker) offerOf(ctx context.Context, task *azzle.Task) (offer, error) {
	deal, err := w.dealOf(ctx, task)
	if errors.Is(err, negotiation.ErrNoDeal) {
		return offer{}, nil
	}
	if err != nil {
		return offer{}, err
	}
	a := w.readProposal(ctx, deal)
	switch {
	case a == nil:
		return offer{}, nil
	case task.Scope != "" && a.Terms == "":
		return offer{deal: deal}, nil
	}
	return offer{deal, a}, nil
}

// agree takes the price of a task on chain, and reports whether the deal then is that task.
func (w *Worker) agree(ctx context.Context, deal *negotiation.Deal, task *azzle.Task) (_ bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, transportTimeout)
	defer cancel()
	if stage(deal) == negotiation.OurTurn {
		// If only the sending fails, our signature will tell the poster the same.
		if deal, err = w.endpoint.Respond(ctx, deal.Thread, func(*negotiation.Deal) *big.Int { return task.Total.Units() }); deal == nil {
			return false, err
		}
	}
	if err = deal.CheckPosted(onChain(task)); err == nil {
		if err = w.endpoint.Keep(ctx, deal.Thread); !errors.Is(err, negotiation.ErrSpent) {
			return err == nil, err
		}
	}
	w.log.InfoContext(ctx, "the task is not as its poster proposed it", "task", task.ID, "reason", err)
	return false, nil
}
