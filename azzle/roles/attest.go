package roles

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
)

const (
	// attestation marks the request and its answer. AZZLE has no message type for
	// either, so they travel as evidence with this dispute id, and as a proof of this capability.
	attestation = "souk/attestation"
	maxQuorum   = 16
	// maxReviews is how many tasks' requests a verifier keeps.
	maxReviews = 32
)

// Quorum names verifiers, of whom Need must attest to work before it is paid. Each sees the
// scope and the work, and counts only if it has the market's minimum bond and is not withdrawing it.
type Quorum struct {
	Verifiers []common.Address `json:"verifiers,omitempty"`
	Need      int              `json:"need,omitempty"`
}

func (q Quorum) validate(poster common.Address) error {
	distinct := slices.Compact(slices.SortedFunc(slices.Values(q.Verifiers), common.Address.Cmp))
	switch n := len(q.Verifiers); {
	case n > maxQuorum || len(distinct) < n || slices.Contains(distinct, poster) || slices.Contains(distinct, common.Address{}):
		return fmt.Errorf("Quorum.Verifiers must be up to %d different wallets, other than the poster's", maxQuorum)
	case q.Need < min(n, 1) || q.Need > n:
		return fmt.Errorf("Quorum.Need is %d; it must be from 1 to the %d verifiers", q.Need, n)
	}
	return nil
}

// attested is a verifier's signed verdict on the latest delivery.
type attested struct {
	Good      bool   `json:"good"`
	Signature string `json:"signature"`
}

func (n *notes) quorum() Quorum {
	if n.Job == nil {
		return Quorum{}
	}
	return n.Job.Quorum
}

func (n *notes) attested(good bool) (count int) {
	for _, a := range n.Attestations {
		if a.Good == good {
			count++
		}
	}
	return count
}

func (p *Poster) hearAttestation(ctx context.Context, v *view, from common.Address, proof *negotiation.CapabilityProof) error {
	if _, answered := v.Attestations[from]; answered || !v.owed() || from == v.Worker || !slices.Contains(v.quorum().Verifiers, from) {
		return unwanted("it is no attestation that we are waiting for")
	}
	good := attestationOf(p.market, v.ID, v.Delivery, true).signedBy(from, proof.Signature)
	if !good && !attestationOf(p.market, v.ID, v.Delivery, false).signedBy(from, proof.Signature) {
		return unwanted("it is not its sender's attestation of the latest delivery")
	}
	bonded, err := p.client.bonded(ctx, from)
	if err != nil {
		return err
	}
	if !bonded {
		p.log.WarnContext(ctx, "an attestation does not count, since its verifier is not bonded", "task", v.ID, "verifier", from)
		return nil
	}
	return p.note(ctx, v.ID, func(n *notes) {
		if n.Attestations == nil {
			n.Attestations = map[common.Address]attested{}
		}
		n.Attestations[from] = attested{good, proof.Signature}
	})
}

// review is a poster's request for an attestation. It need not last, since the poster repeats it.
type review struct {
	Delivery  *delivery
	Agreement *agreement
	Thread    negotiation.Thread
	Asked     common.Hash
}

// reviewKey has more than the receipt's hash, which need not cover the output or the part.
type reviewKey struct {
	Receipt, Output common.Hash
	UpTo            string
}

// reviewed is what has come of the requests about one receipt.
type reviewed struct {
	Signature string
	Failures  int
}

func (vr *Verifier) hearReview(ctx context.Context, m *negotiation.Message, request *negotiation.DisputeEvidence) error {
	if vr.funcs.Attest == nil {
		return unwanted("this verifier makes no attestations")
	}
	v, err := vr.subject(ctx, m)
	if err != nil {
		return err
	}
	text := []byte(request.Statement)
	s := readStatement(text, crypto.Keccak256Hash(text))
	if s == nil || m.Thread.Peer != v.Poster || v.State != azzle.Active {
		return unwanted("it is no request by the poster of an active task")
	}
	d, err := vr.unpack(v, s.Receipt)
	if err != nil {
		return unwantedError{err}
	}
	agreed, err := vr.binding(ctx, v.snapshot, s.Agreement, nil)
	if err != nil {
		return err
	}
	if err := vr.reviews.put(ctx, v.ID, review{d, agreed, m.Thread, m.ID()}); err != nil {
		return err
	}
	vr.loop.Poke(item{activity: answering, id: v.ID})
	return nil
}

func (vr *Verifier) answer(ctx context.Context, it item) (time.Time, error) {
	r, ok, err := vr.reviews.get(ctx, it.id)
	if !ok {
		return time.Time{}, err
	}
	now := vr.watch.now()
	if taken, err := vr.attesting.take(ctx, r.Thread.Peer, now); !taken {
		return now.Add(rationEvery), err
	}
	d := r.Delivery
	key := reviewKey{d.Hash, d.Output, d.UpTo.Decimal()}
	done, _, err := vr.reviewed.get(ctx, key)
	if err != nil || done.Signature == "" && done.Failures >= vr.opts.MaxAttempts {
		return time.Time{}, err
	}
	if done.Signature == "" {
		v, err := vr.view(ctx, it.id)
		if err != nil {
			return time.Time{}, err
		}
		if done.Signature, err = callAuthor(ctx, time.Hour, func(ctx context.Context) (string, error) { return vr.attest(ctx, v, r) }); err != nil {
			done.Failures++
		}
		if err := errors.Join(err, vr.reviewed.put(ctx, key, done)); err != nil {
			return time.Time{}, err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, transportTimeout)
	defer cancel()
	err = vr.endpoint.Send(ctx, r.Thread, r.Asked.Hex(), &negotiation.CapabilityProof{
		TaskID: wireID(it.id), CapabilityID: attestation, Signature: done.Signature,
		Evidence: negotiation.CapabilityEvidence{PriorReceiptHashes: []string{d.Hash.Hex()}},
	})
	if err == nil {
		vr.log.InfoContext(ctx, "attest", "task", it.id)
	}
	return time.Time{}, err
}

func (vr *Verifier) attest(ctx context.Context, v *view, r review) (signature string, err error) {
	v.Delivery = r.Delivery
	v.agree(r.Agreement)
	work, _, err := vr.fetch(ctx, v, v.Delivery)
	if err != nil {
		return "", err
	}
	verdict, err := vr.funcs.Attest(ctx, v.Task, work)
	if err != nil {
		return "", err
	}
	return attestationOf(vr.market, v.ID, v.Delivery, verdict.Accept).sign(ctx, vr.client.Signer())
}
