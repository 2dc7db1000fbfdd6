package negotiation_test

import (
	"bytes"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	n "github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/wallet"
)

var (
	notice  = &n.DeliveryNotice{TaskID: taskID, ReceiptHash: "0x1"}
	partial = &n.PaymentRequest{TaskID: taskID, Release: n.ReleasePartial, Amount: "30"}
)

func edit(text []byte, from, to string) []byte {
	return bytes.Replace(text, []byte(from), []byte(to), 1)
}

func proposal(poster, worker *party, task n.Task) *n.TaskProposal {
	return &n.TaskProposal{Task: task, Digest: must(poster.w.market.Digest(&task, poster.address(), worker.address())).Hex()}
}

func link(p *party, issued time.Time) []byte {
	l := n.IdentityLink{Key: p.device.String(), IssuedAt: issued.Format(time.RFC3339)}
	return must(l.Sign(p.w.t.Context(), p.key, p.w.market.Version()))
}

func TestW1SwappedWorkIsCaught(t *testing.T) {
	worker, work := common.Address{9}, must(settlement.InlineOutput([]byte("real"), ""))
	receipt := must(settlement.NewReceipt(settlement.Work{TaskID: taskID, Worker: worker, CompletedAt: start, Artifacts: []settlement.Artifact{work}}))
	notice := n.NewDeliveryNotice(receipt)
	equal(t, "bound", must(notice.Receipt(worker)).Bound, true)
	_, err := notice.CheckReceipt(edit(receipt.JSON(), work.Hash.Hex(), common.Hash{1}.Hex()), worker)
	want(t, err, settlement.ErrReceiptHash)
	_, err = notice.Receipt(common.Address{8})
	want(t, err, n.ErrInvalid)
}

func TestW2MessagesWithOneHashAreToldApart(t *testing.T) {
	_, poster, worker := newWorld(t, micro)
	text := worker.first(&n.CapabilityProof{Evidence: n.CapabilityEvidence{BenchmarkHash: "one"}})
	a, b := poster.takes(worker, text), poster.takes(worker, edit(text, `"one"`, `"two"`))
	equal(t, "hash", a.Hash, b.Hash)
}

func TestW3TheTransportNamesTheAuthor(t *testing.T) {
	w, poster, worker := newWorld(t, micro)
	other := w.join(wallet.GenerateEVMKey())
	poster.refuses(other, worker.first(notice), n.ErrImpostor)
	poster.refuses(worker, edit(worker.first(notice), worker.device.String(), other.device.String()), n.ErrImpostor)
	poster.takes(worker, worker.first(notice))
	poster.refuses(worker, worker.first(&n.AcceptDelivery{TaskID: taskID}), n.ErrOutOfPlace)
	poster.refuses(worker, worker.first(&n.DeliveryNotice{TaskID: "v2:micro:8"}), n.ErrOutOfPlace)
	equal(t, "another's use of the same id", poster.takes(other, other.first(notice)).Thread, other.thread())
}

func TestW4LinksAreTheirSendersOwnAndNewer(t *testing.T) {
	w, poster, worker := newWorld(t, micro)
	poster.refuses(w.join(wallet.GenerateEVMKey()), link(worker, start), n.ErrImpostor)
	poster.refuses(worker, link(worker, start.Add(time.Hour)), n.ErrInvalid)
	poster.refuses(worker, link(worker, start), nil) // A sound link is neither refused nor handed over.
	poster.refuses(worker, link(worker, start.Add(-time.Second)), n.ErrRepeated)
	equal(t, "answers", len(worker.inbox), 1)
	equal(t, "answer", must(n.ParseLink(worker.inbox[0].text, settlement.V2)).Key, poster.device.String())
}

func TestW5ReplaysAreDroppedAndOdditiesSurfaced(t *testing.T) {
	w, poster, worker := newWorld(t, micro)
	one := worker.write(1, common.Hash{}, partial)
	gap := worker.write(3, one.Hash, notice)
	equal(t, "first", poster.takes(worker, one.Text).Order, n.InOrder)
	equal(t, "after a failed send", poster.takes(worker, gap.Text).Order, n.Gap)
	equal(t, "overlapping", poster.takes(worker, worker.write(4, one.Hash, notice).Text).Order, n.Fork)
	poster.restart()
	poster.refuses(worker, one.Text, n.ErrRepeated)
	poster.refuses(worker, worker.first(partial), n.ErrRepeated)
	last := poster.takes(worker, worker.first(notice))
	equal(t, "restarted", last.Order, n.Restart)
	for range 40 {
		last = poster.takes(worker, worker.write(last.Sequence+1, last.Hash, partial).Text)
	}
	poster.refuses(worker, gap.Text, n.ErrRepeated)
	poster.strict = true
	poster.restart()
	poster.refuses(worker, worker.first(notice), n.ErrOutOfPlace)

	stale := proposal(poster, worker, job(100))
	stale.ExpiresAt = w.now
	worker.refuses(poster, poster.first(stale), n.ErrExpired)
}

func TestW6NothingCostlyIsSentTwice(t *testing.T) {
	w, poster, worker := newWorld(t, marketV1)
	poster.refuses(poster, poster.first(&n.CapabilityProof{}), n.ErrRepeated)
	agree(poster, worker, jobV1(30, 70))
	must(poster.Sign(t.Context(), worker.thread()))
	worker.read()
	poster.inbox = nil
	for range 2 {
		must(worker.Sign(t.Context(), poster.thread()))
		want(t, worker.Resend(t.Context(), poster.thread()), nil)
		want(t, worker.Send(t.Context(), poster.thread(), "", &n.PaymentRequest{TaskID: "7", Release: n.ReleaseStream}), nil)
		worker.restart()
	}
	equal(t, "envelopes", len(w.envelopesTo(poster)), 2)
	equal(t, "stage", poster.read()[0].Deal.Stage(w.now), n.Signed)
}

func TestW7ADigestServesOneDeal(t *testing.T) {
	w, poster, worker := newWorld(t, marketV1)
	task, ctx := jobV1(30, 70), t.Context()
	agree(poster, worker, task)
	signed := must(poster.Sign(ctx, worker.thread()))
	worker.read()
	must(worker.Sign(ctx, poster.thread()))
	want(t, poster.Forget(ctx, worker.thread()), nil)
	want(t, worker.Forget(ctx, poster.thread()), nil)

	_, err := poster.Propose(ctx, n.NewThread(worker.address(), "again"), task, "")
	want(t, err, n.ErrSpent)
	replay := &n.TaskAcceptance{Task: &task, Digest: signed.Ours.Digest, PosterSignature: signed.OurSignature, WorkerSignature: "0x"}
	worker.refuses(poster, poster.first(replay), n.ErrSpent)
	m := worker.takes(poster, poster.first(proposal(poster, worker, task)))
	deal, err := worker.Respond(ctx, m.Thread, concede(1, 1))
	want(t, err, n.ErrSpent)
	equal(t, "stage", deal.Stage(w.now), n.Ended)
}

func TestW8TheTaskMustMatchItsDigest(t *testing.T) {
	_, poster, worker := newWorld(t, micro)
	lie := proposal(poster, worker, job(1))
	lie.Task = job(100)
	worker.refuses(poster, poster.first(lie), n.ErrTerms)
	lie = proposal(poster, worker, job(100))
	lie.Task.Compensation.Token = common.Address{9}
	worker.refuses(poster, poster.first(lie), n.ErrTerms)

	digest := must(poster.Propose(t.Context(), worker.thread(), job(100), "")).Ours.Digest
	later := job(100)
	later.Deadline = later.Deadline.Add(time.Hour)
	poster.refuses(worker, worker.first(&n.TaskCounterOffer{Task: later, Digest: digest}), n.ErrTerms)
	poster.refuses(worker, worker.first(&n.TaskAcceptance{TaskID: taskID, Digest: digest, PosterSignature: "0x", WorkerSignature: "0x"}), n.ErrImpostor)
	_, err := marketV1.Terms(&n.Task{Deadline: start, Compensation: n.Compensation{Token: micro.Token, Amount: "3", Milestones: []n.Milestone{{Amount: "2"}}}}, common.Address{}, common.Address{})
	want(t, err, n.ErrTerms)
}

func TestW9TheChainMustMatchTheDeal(t *testing.T) {
	_, poster, worker := newWorld(t, micro)
	deal := agree(poster, worker, job(100))
	sound := n.OnChain{ID: taskID, Poster: deal.Poster, Worker: deal.Worker, Total: big.NewInt(100), Funded: big.NewInt(100), Deadline: job(1).Deadline}
	want(t, deal.CheckFunded(sound), nil)
	for name, change := range map[string]func(*n.OnChain){
		"id":       func(c *n.OnChain) { c.ID = "v2:micro:8" },
		"poster":   func(c *n.OnChain) { c.Poster = common.Address{9} },
		"worker":   func(c *n.OnChain) { c.Worker = common.Address{9} },
		"total":    func(c *n.OnChain) { c.Total = big.NewInt(99) },
		"funded":   func(c *n.OnChain) { c.Funded = big.NewInt(99) },
		"deadline": func(c *n.OnChain) { c.Deadline = start },
	} {
		task := sound
		change(&task)
		equal(t, "refusal of another "+name, deal.CheckFunded(task) != nil, true)
	}
}

func TestW10UnverifiableMessagesChangeNoDeal(t *testing.T) {
	w, poster, worker := newWorld(t, marketV1)
	agree(poster, worker, jobV1(30, 70))
	for _, p := range []n.Payload{&n.MutualCancel{TaskID: "7"}, &n.SupervisorVeto{TaskID: "7"}, &n.AcceptDelivery{TaskID: "7"}, &n.CapabilityProof{}} {
		equal(t, "stage", worker.takes(poster, poster.first(p)).Deal.Stage(w.now), n.Agreed)
	}
}

func TestW11OnlyAllowedArbitratorsPass(t *testing.T) {
	author, allowed := common.Address{1}, []common.Address{{2}}
	p := &n.ArbitratorProposal{DisputeID: "5", Proposer: author, Arbitrator: allowed[0]}
	want(t, p.Check(author, "5", allowed), nil)
	want(t, p.Check(author, "5", nil), n.ErrTerms)
	want(t, p.Check(author, "6", allowed), n.ErrOutOfPlace)
	want(t, p.Check(common.Address{3}, "5", allowed), n.ErrImpostor)
}

func TestW12OnlyCheckedWorkIsPaid(t *testing.T) {
	earned, released := big.NewInt(50), new(big.Int)
	for _, total := range []int64{30, 50} {
		released = must(partial.Grant(earned, released))
		equal(t, "released", released.Int64(), total)
	}
	_, err := (&n.PaymentRequest{Release: n.ReleaseFull}).Grant(earned, released)
	want(t, err, n.ErrTerms)
}

func TestW13OnlyItsPosterOffersATask(t *testing.T) {
	w, poster, worker := newWorld(t, micro)
	must(poster.Propose(t.Context(), worker.thread(), job(100), taskID))
	m := worker.read()[0]
	want(t, m.CheckAuthor(n.OnChain{ID: taskID, Poster: poster.address()}), nil)
	want(t, m.CheckAuthor(n.OnChain{ID: taskID, Poster: common.Address{9}, Worker: poster.address()}), n.ErrImpostor)
	equal(t, "below the floor", must(worker.Respond(t.Context(), m.Thread, concede(200, 101))).Stage(w.now), n.Ended)
}

func TestW14AmbiguousMessagesAreRefused(t *testing.T) {
	_, poster, worker := newWorld(t, marketV1)
	text := worker.first(&n.PaymentRequest{TaskID: "7", Release: n.ReleaseStream, Amount: "30"})
	for _, change := range [][2]string{
		{`"type":"PaymentRequest"`, `"type":"constructor"`}, {`"sequence":1`, `"sequence":1e400`}, {`"sequence":1`, `"sequence":9007199254740992`},
		{`"amount"`, `"amount":"1","amount"`}, {`"amount"`, `"__proto__":{},"amount"`}, {`"taskId":"7"`, `"taskId":"8"`},
	} {
		poster.refuses(worker, edit(text, change[0], change[1]), n.ErrInvalid)
	}
	poster.refuses(worker, bytes.ReplaceAll(text, []byte(`"7"`), []byte(`"07"`)), n.ErrInvalid)
	poster.refuses(worker, edit(text, `"30"`, `"3e1"`), n.ErrTerms)
	m := poster.takes(worker, edit(text, `"30"`, `"30","Amount":"99"`))
	equal(t, "amount", m.Payload.(*n.PaymentRequest).Amount, "30")
}

func TestW15SizeAndMemoryAreBounded(t *testing.T) {
	w, poster, worker := newWorld(t, micro)
	text := worker.first(&n.CapabilityProof{CapabilityID: "x"})
	poster.refuses(worker, edit(text, `"x"`, `"`+strings.Repeat("x", n.MaxMessageSize)+`"`), n.ErrInvalid)
	poster.refuses(worker, edit(text, `"x"`, `"x","y":`+strings.Repeat("[", 99)+strings.Repeat("]", 99)), n.ErrInvalid)
	long := job(1)
	long.Description = strings.Repeat("x", n.MaxTaskSize)
	worker.refuses(poster, poster.first(proposal(poster, worker, long)), n.ErrInvalid)
	_, err := (&n.DeliveryNotice{ReceiptURI: "https://example.invalid/receipt"}).Receipt(worker.address())
	want(t, err, settlement.ErrNotInline)

	must(poster.Propose(t.Context(), worker.thread(), job(100), ""))
	flood := func(from *party) {
		for i := range n.MaxThreadsPerStranger + 1 {
			poster.takes(from, edit(from.first(&n.CapabilityProof{}), negotiationID, n.NewThread(from.address(), string(rune(i))).ID))
		}
	}
	flood(worker)
	equal(t, "threads", len(must(poster.Threads(t.Context()))), n.MaxThreadsPerStranger+1)
	for range n.MaxStrangerThreads / n.MaxThreadsPerStranger {
		flood(w.join(wallet.GenerateEVMKey()))
	}
	equal(t, "threads", len(must(poster.Threads(t.Context()))), n.MaxStrangerThreads+1)
	equal(t, "our own deal", must(poster.Deal(t.Context(), worker.thread())).Stage(w.now), n.TheirTurn)
}
