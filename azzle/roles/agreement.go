package roles

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
)

const (
	// termsKey is where a proposal's metadata has its [terms].
	termsKey = "soukTerms"
	// termsMark starts a criteria hash that covers terms. A worker signs other SDKs' hashes without
	// knowing their text, and the mark keeps one of those from passing for an agreement later.
	termsMark = "souk"
)

// terms are what AZZLE's digest leaves out. They make each deal's digest a new one.
type terms struct {
	Deadline int64    `json:"deadline"`
	Serial   int      `json:"serial"`
	Schedule Schedule `json:"schedule,omitzero"`
}

// An agreement is a scope that went by message. With both signatures it convinces a verifier.
type agreement struct {
	Scope string `json:"scope"`
	// Terms is JSON, as it was hashed. It is empty if the poster does not use Souk.
	Terms           string `json:"terms,omitempty"`
	PosterSignature string `json:"posterSignature,omitempty"`
	WorkerSignature string `json:"workerSignature,omitempty"`
	// PosterTaskSignature and WorkerTaskSignature tie it to one task. Only Souk's parties give them.
	PosterTaskSignature string `json:"posterTaskSignature,omitempty"`
	WorkerTaskSignature string `json:"workerTaskSignature,omitempty"`
}

func (a *agreement) criteriaHash() common.Hash {
	hash := crypto.Keccak256Hash([]byte(a.Scope))
	if a.Terms == "" {
		return hash
	}
	hash = crypto.Keccak256Hash(hash[:], []byte(a.Terms))
	copy(hash[:], termsMark)
	return hash
}

func (a *agreement) terms() (t terms, err error) {
	if a == nil || a.Terms == "" {
		return t, nil
	}
	if err := json.Unmarshal([]byte(a.Terms), &t); err != nil {
		return terms{}, errors.New("its terms are malformed")
	}
	if err := t.Schedule.validate(azzle.MaxTaskDuration); err != nil {
		return terms{}, err
	}
	return t, nil
}

func (a *agreement) schedule() Schedule {
	t, _ := a.terms() // An agreement is checked before it is kept.
	return t.Schedule
}

func agreementOf(task *negotiation.Task) (*agreement, error) {
	a := &agreement{Scope: task.Description}
	a.Terms, _ = task.Metadata[termsKey].(string)
	t, err := a.terms()
	switch {
	case err != nil:
		return nil, err
	case a.Terms == "" && bytes.HasPrefix(task.Criteria.SpecHash[:], []byte(termsMark)),
		a.Terms != "" && (a.criteriaHash() != task.Criteria.SpecHash || t.Deadline != task.Deadline.Unix()):
		return nil, errors.New("its digest does not cover its scope and terms")
	}
	return a, nil
}

// agree has the view go by an agreement: a private task's poster could publish any scope later.
func (v *view) agree(a *agreement) {
	if v.Agreement = a; a != nil {
		v.Task = withScope(v.Task, a.Scope)
	}
}

func withScope(task *azzle.Task, scope string) *azzle.Task {
	copied := *task
	copied.Scope = scope
	return &copied
}

// signedAgreement returns the task's agreement with the signatures that it has, or nil.
func (v *view) signedAgreement() *agreement {
	if v.Agreement == nil || v.deal == nil {
		return v.Agreement
	}
	a := *v.Agreement
	a.PosterSignature, a.WorkerSignature = v.deal.OurSignature, v.deal.TheirSignature
	a.PosterTaskSignature, a.WorkerTaskSignature = v.deal.OurTaskSignature, v.deal.TheirTaskSignature
	if v.me == v.Worker {
		a.PosterSignature, a.WorkerSignature = a.WorkerSignature, a.PosterSignature
		a.PosterTaskSignature, a.WorkerTaskSignature = a.WorkerTaskSignature, a.PosterTaskSignature
	}
	return &a
}

func (v *view) signed() bool {
	return v.deal != nil && v.deal.OurSignature != "" && v.deal.TheirSignature != ""
}

// signatures is our part in signing a claimed task's deal, if that is the task as the chain has it.
func (v *view) signatures() []letter {
	if v.deal == nil || v.deal.CheckPosted(onChain(v.Task)) != nil {
		return nil
	}
	l := letter{name: "sign", thread: v.Thread, deal: signDeal}
	if v.deal.TheirSignature != "" {
		l.name = "countersign"
	}
	switch {
	case v.State == azzle.Claimed:
		l.every = nudgeAfter
	case v.me == v.Poster:
		l.every = time.Hour // The worker does not start without it.
	}
	return []letter{l}
}

func onChain(t *azzle.Task) negotiation.OnChain {
	return negotiation.OnChain{
		ID: wireID(t.ID), Poster: t.Poster, Worker: t.Worker, Total: t.Total.Units(), Funded: t.Funded.Units(), Deadline: t.Deadline,
	}
}

// wireID is a task's name in messages and receipts, which in V1 is its bare number.
func wireID(id azzle.TaskID) string {
	if id.Market == azzle.V1 {
		return strconv.FormatUint(id.Number, 10)
	}
	return id.String()
}

// taskNamed undoes wireID.
func (b *bot) taskNamed(name string) (azzle.TaskID, error) {
	if b.v1 != nil {
		name = string(azzle.V1) + ":" + name
	}
	return azzle.ParseTaskID(name)
}

// stage goes by the wall clock, as offers do.
func stage(d *negotiation.Deal) negotiation.Stage { return d.Stage(time.Now()) }
