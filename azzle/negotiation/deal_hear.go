package negotiation

import (
	"cmp"
	"time"

	"github.com/ethereum/go-ethereum/common"
)

// hear counts in a peer's offer or acceptance. After an error, d is to be thrown away.
func (d *Deal) hear(e *Envelope, now time.Time) error {
	offer, signature, err := d.read(e.Payload)
	switch {
	case err != nil:
		return err
	case e.ID() == d.Heard:
		return nil // Its handler failed.
	case d.Declined:
		return refuse(ErrOutOfPlace, "we have left this negotiation")
	case d.agreed() && offer.Digest != d.Ours.Digest:
		return refuse(ErrTerms, "the price of %s was agreed already", d.Ours.Price)
	case d.OurSignature != "" && d.TheirSignature != "":
		return refuse(ErrRepeated, "the deal is signed already")
	}
	offer.ExpiresAt = cmp.Or(offer.ExpiresAt, now.Add(OfferLifetime))
	if deadline := d.Proposed.Deadline; !now.Before(offer.ExpiresAt) || !deadline.IsZero() && !now.Before(deadline) {
		return refuse(ErrExpired, "the offer or its task's deadline has passed")
	}
	if d.Ours != nil && !now.Before(d.Ours.ExpiresAt) && (d.TaskID == "" || !d.agreed()) {
		if d.OurSignature != "" {
			return refuse(ErrExpired, "our signed offer lapsed at %s", d.Ours.ExpiresAt)
		}
		d.Ours = nil // What would have agreed to it is now an offer for us to weigh.
	}
	if signature != "" || d.Theirs == nil || d.Theirs.Digest != offer.Digest {
		d.TheirSignature, d.TheirTaskSignature = signature, ""
	}
	if d.Side == Worker {
		d.TaskID = cmp.Or(d.TaskID, e.TaskID)
	} else if e.TaskID != d.TaskID && e.TaskID != "" {
		return refuse(ErrOutOfPlace, "it names task %s, which we have not proposed", e.TaskID)
	}
	if acceptance, ok := e.Payload.(*TaskAcceptance); ok {
		d.TheirTaskSignature = d.theirTaskSignature(acceptance)
	}
	d.Theirs, d.Heard = offer, e.ID()
	return nil
}

// read checks what a payload offers against its digest, and returns the peer's signature if it has one.
func (d *Deal) read(payload Payload) (offer *Offer, signature string, err error) {
	switch p := payload.(type) {
	case *TaskProposal:
		var digest common.Hash
		if digest.UnmarshalText([]byte(p.Digest)) != nil {
			return nil, "", refuse(ErrTerms, "settlementDigestPreview %.70q is no digest", p.Digest)
		}
		offer, err = d.readOffer(&p.Task, digest, p.ExpiresAt)
	case *TaskCounterOffer:
		if d.Proposed == nil {
			return nil, "", refuse(ErrOutOfPlace, "a counter-offer needs a proposal")
		}
		offer, err = d.readOffer(&p.Task, p.Digest, p.ExpiresAt)
	case *TaskAcceptance:
		return d.readAcceptance(p)
	}
	return offer, "", err
}

func (d *Deal) readOffer(task *Task, digest common.Hash, expiresAt time.Time) (*Offer, error) {
	offer, err := d.offerOf(task)
	if err != nil {
		return nil, err
	}
	if offer.Digest != digest {
		return nil, refuse(ErrTerms, "the task's digest in layout %s is %s, not %s", d.Market.layout(), offer.Digest, digest)
	}
	offer.ExpiresAt = expiresAt
	return offer, nil
}

// readAcceptance takes an acceptance as a signed offer. Our own signature in it
// agrees to nothing, since it may be from any earlier deal.
func (d *Deal) readAcceptance(a *TaskAcceptance) (offer *Offer, signature string, err error) {
	task := a.Task
	for _, known := range []*Offer{d.Ours, d.Theirs} {
		if task == nil && known != nil && known.Digest == a.Digest {
			task = new(d.Proposed.at(known.Price))
		}
	}
	if task == nil {
		return nil, "", refuse(ErrTerms, "digest %s is not that of a standing offer", a.Digest)
	}
	if offer, err = d.readOffer(task, a.Digest, time.Time{}); err != nil {
		return nil, "", err
	}
	us, ours, signature := d.Poster, a.PosterSignature, a.WorkerSignature
	if d.Side == Worker {
		us, ours, signature = d.Worker, a.WorkerSignature, a.PosterSignature
	}
	acceptance := d.acceptance(a.Digest)
	if err = acceptance.Verify(d.Thread.Peer, signature); err == nil && ours != unsigned {
		err = acceptance.Verify(us, ours)
	}
	if err != nil {
		return nil, "", refuse(ErrImpostor, "%w", err)
	}
	return offer, signature, nil
}
