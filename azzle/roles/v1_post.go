package roles

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/money"
)

var singlePayments = []settlement.EscrowMode{settlement.EscrowUpfront, settlement.EscrowStreaming, settlement.EscrowHourBlocks}

func (p *Poster) validateGeneration(j *Job) error {
	switch parts := j.schedule().count(); {
	case p.v1 == nil && (j.Escrow != "" || j.Milestones != nil):
		return errors.New("a job's Escrow and Milestones are for the V1 market; here, pay in parts with Hire.Schedule")
	case p.v1 == nil:
		return nil
	case j.Hire == nil && p.v1Funcs.Admit == nil && !p.opts.AdmitAnyone:
		return errors.New("whoever claims a V1 listing can take half of its reward by disputing it; hire a worker whom you know, " +
			`choose one with V1.Admit, or take the risk with Options.AdmitAnyone (azzle.admit = "anyone" in a config)`)
	case j.Requests > 0:
		return errors.New("the V1 escrow pays nothing on request; use milestones in place of Requests")
	case j.Hire != nil && j.Milestones != nil:
		return errors.New("a job's Milestones are for a listing; a hire has them in Hire.Schedule")
	case j.Escrow != "" && !slices.Contains(singlePayments, j.Escrow):
		return fmt.Errorf("a job's Escrow is %.40q; leave it empty, or write one of %q", j.Escrow, singlePayments)
	case j.Escrow != "" && parts > 1:
		return fmt.Errorf("escrow mode %q pays only at the end; leave Escrow empty to pay in parts", j.Escrow)
	case parts > v1.MaxMilestones:
		return fmt.Errorf("the schedule has %d parts; give at most %d in the V1 market", parts, v1.MaxMilestones)
	}
	return j.schedule().validate(j.Duration)
}

// compensationOf states a job at a price for V1's escrow, in which only milestones pay before the end.
func compensationOf(j *Job, price money.Amount) negotiation.Compensation {
	c := negotiation.Compensation{Amount: amountOf(price), EscrowMode: cmp.Or(j.Escrow, settlement.EscrowUpfront)}
	per := func(unit time.Duration) *big.Int {
		rate := new(big.Int).Quo(price.Units(), big.NewInt(int64(j.Duration/unit)))
		return rate.Add(rate, big.NewInt(int64(1-rate.Sign())))
	}
	switch schedule := j.schedule(); {
	case schedule.count() > 1 || len(schedule.Milestones) > 0:
		c.EscrowMode, c.Milestones = settlement.EscrowMilestone, milestonesOf(schedule.parts(&azzle.Task{Total: price}))
	case j.Escrow == settlement.EscrowStreaming:
		c.StreamRate = negotiation.Amount(per(time.Second).String())
	case j.Escrow == settlement.EscrowHourBlocks:
		c.HourBlockSize = per(time.Hour).Int64()
	}
	return c
}

func milestonesOf(parts []Part) (milestones []negotiation.Milestone) {
	var before money.Amount
	for _, part := range parts {
		milestones = append(milestones, negotiation.Milestone{Amount: amountOf(part.UpTo.Sub(before)), Description: part.Title})
		before = part.UpTo
	}
	return milestones
}

// checkParts refuses a price that is too low to share out, since a milestone of nothing can never be paid.
func checkParts(j *Job, price money.Amount) error {
	if slices.ContainsFunc(compensationOf(j, price).Milestones, func(m negotiation.Milestone) bool { return m.Amount == "0" }) {
		return fmt.Errorf("%w: at %s one of its parts would pay nothing; give fewer parts, or offer more", errBadJob, price)
	}
	return nil
}

// postV1 lists a job, or creates the task that both parties have signed for.
func (p *Poster) postV1(ctx context.Context, d desk) (azzle.TaskID, error) {
	job, usdc := d.Pending, p.v1.USDC()
	if d.Talks != nil {
		deal, err := p.endpoint.Deal(ctx, d.Talks.Thread)
		if err != nil {
			return azzle.TaskID{}, err
		}
		signed, err := signedTerms(deal)
		if err != nil {
			return azzle.TaskID{}, err
		}
		return p.v1.Hire(ctx, signed)
	}
	if err := checkParts(job, job.Reward); err != nil {
		return azzle.TaskID{}, err
	}
	c := compensationOf(job, job.Reward)
	c.Token = p.market.Token
	terms, err := p.market.Terms(&negotiation.Task{Compensation: c, Deadline: p.watch.now()}, p.client.Address(), p.client.Address())
	if err != nil {
		return azzle.TaskID{}, err
	}
	params := &v1.PostParams{
		Key: p.key(d), Amount: job.Reward, Duration: job.Duration, Criteria: crypto.Keccak256Hash([]byte(job.Scope)),
		Mode: c.EscrowMode, StreamRate: usdc.Units(terms.StreamRate), HourBlockSize: uint64(c.HourBlockSize),
	}
	for _, units := range terms.MilestoneAmounts {
		params.Milestones = append(params.Milestones, usdc.Units(units))
	}
	return p.v1.Post(ctx, params)
}

// signHire signs an agreed deal first, and reports whether the worker has signed it too.
func (p *Poster) signHire(ctx context.Context, t *talks, deal *negotiation.Deal) (bool, error) {
	if stage(deal) == negotiation.Agreed && deal.OurSignature != "" {
		return false, nil
	}
	ctx, cancel := context.WithTimeout(ctx, transportTimeout)
	defer cancel()
	// A worker on AZZLE's SDK acts only on a message with both signatures, so a signed deal is sent once more.
	deal, err := p.endpoint.Sign(ctx, t.Thread)
	if deal == nil || stage(deal) != negotiation.Signed {
		return false, err
	}
	t.Digest = deal.Ours.Digest
	return true, nil
}

func signedTerms(deal *negotiation.Deal) (*v1.Agreement, error) {
	terms, err := deal.Terms()
	a := &v1.Agreement{Terms: terms, PosterSignature: deal.OurSignature, WorkerSignature: deal.TheirSignature}
	if deal.Side == negotiation.Worker {
		a.PosterSignature, a.WorkerSignature = a.WorkerSignature, a.PosterSignature
	}
	return a, err
}
