package roles

import (
	"context"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/settlement"
)

// proof is what an agreement's signatures show about one task.
type proof struct {
	// signed means that both parties signed it, for this task or one like it.
	signed bool
	// byPoster and byWorker mean that this party also named the task.
	byPoster, byWorker bool
}

func (b *bot) proofOf(a *agreement, task *azzle.Task) proof {
	if t, err := a.terms(); a == nil || err != nil || a.Terms != "" && t.Deadline != task.Deadline.Unix() {
		return proof{}
	}
	market, id := b.market, task.ID.String()
	digest, err := market.Digest(&negotiation.Task{
		Criteria:     negotiation.Criteria{SpecHash: a.criteriaHash()},
		Compensation: negotiation.Compensation{Token: market.Token, Amount: amountOf(task.Total)},
	}, task.Poster, task.Worker)
	signed := settlement.Acceptance{Version: settlement.V2, ChainID: market.ChainID, Digest: digest, Poster: task.Poster, Worker: task.Worker}
	if err != nil || signed.Verify(task.Poster, a.PosterSignature) != nil || signed.Verify(task.Worker, a.WorkerSignature) != nil {
		return proof{}
	}
	return proof{
		signed:   true,
		byPoster: market.SignedForTask(task.Poster, id, digest, a.PosterTaskSignature),
		byWorker: market.SignedForTask(task.Worker, id, digest, a.WorkerTaskSignature),
	}
}

// binding returns the one of the parties' agreements that a task goes by, or nil for the scope on chain.
//
// An agreement holds against a party that has signed it for this task. AZZLE's SDK signs for no
// task, so what it signed may be another deal's, and never replaces a scope that was claimed.
func (b *bot) binding(ctx context.Context, task snapshot, posters, workers *agreement) (*agreement, error) {
	if task.v1 != nil {
		return b.bindingV1(ctx, task.v1, posters, workers)
	}
	ofPoster, ofWorker := b.proofOf(posters, task.Task), b.proofOf(workers, task.Task)
	switch {
	case ofPoster.byWorker && posters.Terms != "":
		return posters, nil
	case ofWorker.byPoster:
		return workers, nil
	case ofPoster.signed && posters.Terms != "" && task.Scope == "":
		return posters, nil
	case !ofWorker.signed || workers.Terms != "": // A poster who gives terms uses Souk, and names the task.
		return nil, nil
	}
	claimed, err := b.v2.ScopeAtClaim(ctx, task.ID)
	if claimed != "" || err != nil {
		return nil, err
	}
	return workers, nil
}
