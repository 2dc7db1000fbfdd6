package devnettest

import (
	"context"
	"encoding/base64"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/settlement"
)

type worker struct {
	*Actor
	conduct  Conduct
	work     func(*azzle.Task) []byte
	first    *negotiation.DeliveryNotice
	evidence map[azzle.TaskID]*statement
}

// Worker returns a scripted worker. It claims every task whose scope is on chain, and once
// that is funded delivers what work returns. It opens no dispute, but shows an arbitrator its work.
func (n *Network) Worker(t testing.TB, name string, conduct Conduct, work func(*azzle.Task) []byte) *Actor {
	t.Helper()
	w := &worker{Actor: n.Stranger(t, name), conduct: conduct, work: work, evidence: map[azzle.TaskID]*statement{}}
	w.checkConduct(conduct, Honest, Replays, NeverDelivers, Withholds, SwapsWork)
	n.perform(w.Actor, nil, w.step)
	return w.Actor
}

func (w *worker) step(ctx context.Context, task *azzle.Task) (time.Time, error) {
	switch inTime := task.Block.Time.Before(task.Deadline); {
	case inTime && task.State == azzle.Posted && task.Scope != "":
		return time.Time{}, w.claim(ctx, task.ID)
	case inTime && task.State == azzle.Active && task.Worker == w.Address() && task.DeliveredAt.IsZero() && w.conduct != NeverDelivers:
		return time.Time{}, w.deliver(ctx, task)
	case task.State == azzle.Disputed:
		return time.Time{}, w.testify(ctx, task, w.evidence[task.ID])
	}
	return time.Time{}, nil
}

func (w *worker) claim(ctx context.Context, id azzle.TaskID) error {
	_, err := w.Azzle.Ready(ctx, &azzle.ReadyParams{Claim: id})
	if err == nil {
		_, err = w.Azzle.Claim(ctx, id)
	}
	if errors.Is(err, azzle.ErrWrongState) {
		return nil // another worker was quicker
	}
	return err
}

func (w *worker) deliver(ctx context.Context, task *azzle.Task) error {
	if _, err := w.Azzle.MarkDelivered(ctx, task.ID); err != nil || w.conduct == Withholds {
		return err
	}
	receipt, err := NewReceipt(task, w.work(task))
	if err != nil {
		return err
	}
	w.evidence[task.ID] = newStatement(negotiation.ClaimPayment, receipt)
	notice := negotiation.NewDeliveryNotice(receipt)
	switch {
	case w.conduct == SwapsWork:
		swapped := strings.Replace(string(receipt.JSON()), receipt.Artifacts[0].URI, "data:text/plain,swapped", 1)
		notice.ReceiptURI = "data:application/json;base64," + base64.StdEncoding.EncodeToString([]byte(swapped))
	case w.conduct == Replays && w.first != nil:
		notice.ReceiptHash, notice.ReceiptURI = w.first.ReceiptHash, w.first.ReceiptURI
	case w.conduct == Replays:
		w.first = notice
	}
	return w.tell(ctx, task.Poster, task.ID, notice)
}

// NewReceipt returns a receipt in the name of a task's worker, with work inline.
func NewReceipt(task *azzle.Task, work []byte) (*settlement.Receipt, error) {
	output, err := settlement.InlineOutput(work, "")
	if err != nil {
		return nil, err
	}
	return settlement.NewReceipt(settlement.Work{
		Version: settlement.V2, TaskID: task.ID.String(), Worker: task.Worker, CompletedAt: task.Block.Time,
		Artifacts: []settlement.Artifact{output},
	})
}
