package brain

import (
	"encoding/base64"
	"time"
	"unicode/utf8"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/settlement/money"
)

// The values of a question's "ask".
const (
	askAccept = "accept"
	askWork   = "work"
	askVet    = "vet"
	askCheck  = "check"
	askAttest = "attest"
	askJudge  = "judge"
)

// question is a command's standard input. Owners' programs read it, so fields may be added but not renamed.
type question struct {
	Ask string `json:"ask"`
	*terms
	Worker common.Address `json:"worker,omitzero"`

	Offer          *offer    `json:"offer,omitempty"`
	Proof          *proof    `json:"proof,omitempty"`
	Part           *part     `json:"part,omitempty"`
	Changes        string    `json:"changes,omitempty"`
	Work           *work     `json:"work,omitempty"`
	PosterEvidence *evidence `json:"posterEvidence,omitempty"`
	WorkerEvidence *evidence `json:"workerEvidence,omitempty"`
}

type terms struct {
	ID        azzle.TaskID   `json:"id,omitzero"`
	Scope     string         `json:"scope"`
	Poster    common.Address `json:"poster"`
	RewardAZL string         `json:"rewardAZL,omitempty"`
	RewardUSD string         `json:"rewardUSD"`
	Deadline  time.Time      `json:"deadline"`
	// Now is chain time, which the deadline goes by.
	Now time.Time `json:"now"`
}

// in returns nothing for an amount of another token.
func in(symbol string, amount money.Amount) string {
	if amount.Asset().Symbol != symbol {
		return ""
	}
	return amount.Decimal()
}

func about(task *azzle.Task, ask string) *question {
	var id azzle.TaskID
	if task.ID.Number != 0 { // a V1 hire has none until both have signed
		id = task.ID
	}
	return &question{Ask: ask, Worker: task.Worker, terms: &terms{
		ID: id, Scope: task.Scope, Poster: task.Poster,
		RewardAZL: in("AZL", task.Total), RewardUSD: task.Value.Decimal(),
		Deadline: task.Deadline.UTC(), Now: task.Block.Time.UTC(),
	}}
}

func aboutWork(task *azzle.Task, ask string, d *roles.Delivery) *question {
	q := about(task, ask)
	if d != nil {
		q.Part, q.Work = partOf(task, d.Part), workOf(d)
	}
	return q
}

// offer is what a poster asks of a job that is not on chain yet.
type offer struct {
	Capabilities []string          `json:"capabilities"`
	Milestones   []roles.Milestone `json:"milestones,omitempty"`
	Periods      int               `json:"periods,omitempty"`
	EverySeconds int64             `json:"everySeconds,omitempty"`
}

func offerOf(r *roles.Request) *offer {
	return &offer{
		Capabilities: append([]string{}, r.Capabilities...), // never null
		Milestones:   r.Schedule.Milestones, Periods: r.Schedule.Periods, EverySeconds: int64(r.Schedule.Every / time.Second),
	}
}

type proof struct {
	Capability string `json:"capability"`
	negotiation.CapabilityEvidence
}

type part struct {
	Number   int       `json:"number"`
	Last     bool      `json:"last"`
	Title    string    `json:"title,omitempty"`
	Due      time.Time `json:"due,omitzero"`
	UpToAZL  string    `json:"upToAZL,omitempty"`
	UpToUSDC string    `json:"upToUSDC,omitempty"`
}

// partOf returns nil for a task that is paid at once.
func partOf(task *azzle.Task, p roles.Part) *part {
	last := p.UpTo.IsZero() || p.UpTo.Equal(task.Total)
	if last && p.Index == 0 {
		return nil
	}
	return &part{Number: p.Index + 1, Last: last, Title: p.Title, Due: p.Due.UTC(), UpToAZL: in("AZL", p.UpTo), UpToUSDC: in("USDC", p.UpTo)}
}

type work struct {
	Base64 string `json:"base64"`
	// Text is nil for bytes that are not UTF-8, which JSON would mangle.
	Text *string `json:"text"`
}

func workOf(d *roles.Delivery) *work {
	if d == nil {
		return nil
	}
	w := &work{Base64: base64.StdEncoding.EncodeToString(d.Output)}
	if utf8.Valid(d.Output) {
		w.Text = new(string(d.Output))
	}
	return w
}

type evidence struct {
	Claim  string `json:"claim"`
	Reason string `json:"reason"`
	Work   *work  `json:"work,omitempty"`
}

func evidenceOf(e *roles.Evidence) *evidence {
	if e == nil {
		return nil
	}
	return &evidence{Claim: string(e.Claim), Reason: e.Reason, Work: workOf(e.Work)}
}
