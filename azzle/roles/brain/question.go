package brain

import (
	"encoding/base64"
	"time"
	"unicode/utf8"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
)

// question is a command's standard input. Owners' programs read it, so fields may be added but not renamed.
type question struct {
	Ask       string         `json:"ask"`
	ID        azzle.TaskID   `json:"id"`
	Scope     string         `json:"scope"`
	Poster    common.Address `json:"poster"`
	Worker    common.Address `json:"worker,omitzero"`
	RewardAZL string         `json:"rewardAZL"`
	RewardUSD string         `json:"rewardUSD"`
	Deadline  time.Time      `json:"deadline"`
	// Now is chain time, which the deadline goes by.
	Now time.Time `json:"now"`

	Work           *work     `json:"work,omitempty"`
	PosterEvidence *evidence `json:"posterEvidence,omitempty"`
	WorkerEvidence *evidence `json:"workerEvidence,omitempty"`
}

func about(task *azzle.Task, ask string) *question {
	return &question{
		Ask: ask, ID: task.ID, Scope: task.Scope, Poster: task.Poster, Worker: task.Worker,
		RewardAZL: task.Total.Decimal(), RewardUSD: task.Value.Decimal(),
		Deadline: task.Deadline.UTC(), Now: task.Block.Time.UTC(),
	}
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
