package reputation

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
)

// Ledger holds in memory what events say of each task. Fill it with [Ledger.Update]
// or [Ledger.Apply]. The zero Ledger is empty, and it is safe for concurrent use.
type Ledger struct {
	mu     sync.RWMutex
	events map[azzle.TaskID][]azzle.Event
	// parties may list a task that a reorg has taken.
	parties map[common.Address][]azzle.TaskID
	// next is each market's first block that Update has not finished.
	next map[azzle.Market]uint64
	now  time.Time
}

// Update reads a market's confirmed events since the last call. The first call reads
// them all, at a request for each range of blocks that the node allows. One that
// fails keeps what it has read.
func (l *Ledger) Update(ctx context.Context, market *azzle.Client) error {
	head, err := market.Head(ctx)
	if err != nil || head.Number+1 < market.Confirmations() {
		return err
	}
	name, last := market.Manifest().Market, head.Number+1-market.Confirmations()
	l.mu.RLock()
	from := l.next[name]
	l.mu.RUnlock()
	for event, err := range market.History(ctx, from, last) {
		if err != nil {
			return err
		}
		l.Apply(event)
		l.reach(name, event.Where().Block.Number, time.Time{})
	}
	l.reach(name, last+1, head.Time)
	return nil
}

func (l *Ledger) reach(market azzle.Market, block uint64, now time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.init()
	l.next[market] = max(l.next[market], block)
	l.tick(now)
}

func (l *Ledger) tick(now time.Time) {
	if now.After(l.now) {
		l.now = now
	}
}

func (l *Ledger) init() {
	if l.events == nil {
		l.events, l.parties, l.next = map[azzle.TaskID][]azzle.Event{}, map[common.Address][]azzle.TaskID{}, map[azzle.Market]uint64{}
	}
}

// Apply takes the next event of a feed. One that the ledger has is ignored, as are
// those of a task whose posting it did not see.
func (l *Ledger) Apply(event azzle.Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.init()
	at := event.Where()
	if _, rewound := event.(azzle.Rewound); rewound {
		l.rewind(at.Block.Number)
		return
	}
	l.tick(at.Block.Time)
	known := l.events[at.Task]
	if _, posted := event.(azzle.TaskPosted); len(known) == 0 && !posted || len(known) > 0 && !follows(at, known[len(known)-1].Where()) {
		return
	}
	switch e := event.(type) {
	case azzle.TaskPosted:
		l.parties[e.Poster] = append(l.parties[e.Poster], e.Task)
	case azzle.TaskClaimed:
		l.parties[e.Worker] = append(l.parties[e.Worker], e.Task)
	case azzle.ScopePublished:
		e.Scope = taskType(e.Scope) // the rest can be 8 KiB
		event = e
	case azzle.EvidenceSubmitted:
		return // a party can repeat it without limit, and it changes no figure
	}
	l.events[at.Task] = append(known, event)
}

func follows(a, b azzle.Origin) bool {
	return a.Block.Number > b.Block.Number || a.Block.Number == b.Block.Number && a.Index > b.Index
}

func (l *Ledger) rewind(from uint64) {
	for id, events := range l.events {
		l.events[id] = slices.DeleteFunc(events, func(e azzle.Event) bool { return e.Where().Block.Number >= from })
	}
	for market, next := range l.next {
		l.next[market] = min(next, from)
	}
}

// taskType returns the "taskType" of a scope that is a JSON object with one.
func taskType(scope string) string {
	var fields struct {
		TaskType string `json:"taskType"`
	}
	_ = json.Unmarshal([]byte(scope), &fields) // a scope may be free text
	return fields.TaskType
}

// deal is one task's course.
type deal struct {
	poster, worker                        common.Address
	taskType                              string
	deadline, activated, delivered, ended time.Time
	completed                             bool
	ruling                                azzle.TaskResolved
}

func dealOf(events []azzle.Event) (d deal) {
	for _, event := range events {
		switch e := event.(type) {
		case azzle.TaskPosted:
			d.poster, d.deadline = e.Poster, e.Deadline
		case azzle.ScopePublished:
			d.taskType = e.Scope
		case azzle.TaskClaimed:
			d.worker = e.Worker
		case azzle.TaskActivated:
			d.activated = e.Block.Time
		case azzle.TaskDelivered:
			d.delivered = e.Block.Time
		case azzle.TaskCompleted:
			d.ended, d.completed = e.Block.Time, true
		case azzle.TaskCancelled:
			d.ended = e.Block.Time
		case azzle.TaskResolved:
			d.ended, d.ruling = e.Block.Time, e
		}
	}
	return d
}
