package subgraph

import (
	"iter"
	"maps"
	"math/big"
	"slices"
	"strings"
)

// A kind is a type of entity, under its name in the schema.
type kind string

const (
	tasks    kind = "Task"
	agents   kind = "Agent"
	disputes kind = "Dispute"
	signals  kind = "ReputationSignal"
)

// A link is a field that leads to other entities. With via, those hold the reference, in that column.
type link struct {
	to  kind
	via string
}

var links = map[kind]map[string]link{
	tasks:    {"poster": {to: agents}, "worker": {to: agents}, "disputes": {disputes, "task"}},
	agents:   {"postedTasks": {tasks, "poster"}, "workerTasks": {tasks, "worker"}, "signals": {signals, "subject"}},
	disputes: {"task": {to: tasks}},
	signals:  {"subject": {to: agents}},
}

// A value is a number, or else text. Bytes are text in lower-case hexadecimal. The zero value is null.
type value struct {
	number *big.Int
	text   string
	valid  bool
}

func text(s string) value     { return value{text: s, valid: true} }
func number(n *big.Int) value { return value{number: n, valid: true} }

// compare puts null last, as PostgreSQL does.
func (v value) compare(other value) int {
	switch {
	case !v.valid && !other.valid:
		return 0
	case !v.valid:
		return 1
	case !other.valid:
		return -1
	case v.number != nil:
		return v.number.Cmp(other.number)
	}
	return strings.Compare(v.text, other.text)
}

type columns map[string]value

// A row is an entity as one block left it. It never changes.
type row struct {
	id      string
	block   uint64
	columns columns
}

// history holds an entity's rows, oldest first. It is empty if a reorg undid them all.
type history struct{ rows []*row }

func (h *history) at(block uint64) *row {
	if h == nil {
		return nil
	}
	for _, r := range slices.Backward(h.rows) {
		if r.block <= block {
			return r
		}
	}
	return nil
}

// reference names the entities whose column has held an id.
type reference struct {
	link
	id string
}

// store keeps every version of every entity, for queries at old blocks and for undoing blocks.
type store struct {
	entities  map[kind]map[string]*history
	referrers map[reference]map[string]*history
	writes    []*history // one for each row, in order
}

func newStore() *store {
	return &store{
		entities:  map[kind]map[string]*history{tasks: {}, agents: {}, disputes: {}, signals: {}},
		referrers: map[reference]map[string]*history{},
	}
}

// undo forgets what was written at a block and after it.
func (s *store) undo(block uint64) {
	for len(s.writes) > 0 {
		h := s.writes[len(s.writes)-1]
		if h.rows[len(h.rows)-1].block < block {
			return
		}
		h.rows, s.writes = h.rows[:len(h.rows)-1], s.writes[:len(s.writes)-1]
	}
}

// A view is the store at one block.
type view struct {
	*store
	block uint64
}

func (v view) get(k kind, id string) *row { return v.entities[k][id].at(v.block) }

// set changes some columns of an entity, which it creates if need be. No later block may have been written.
func (v view) set(k kind, id string, changes columns) {
	h := v.entities[k][id]
	if h == nil {
		h = &history{}
		v.entities[k][id] = h
	}
	next := &row{id, v.block, columns{"id": text(id)}}
	if last := h.at(v.block); last != nil {
		maps.Copy(next.columns, last.columns)
	}
	maps.Copy(next.columns, changes)
	h.rows, v.writes = append(h.rows, next), append(v.writes, h)
	for column := range links[k] {
		if target := changes[column]; target.valid {
			key := reference{link{k, column}, target.text}
			if v.referrers[key] == nil {
				v.referrers[key] = map[string]*history{}
			}
			v.referrers[key][id] = h
		}
	}
}

// all yields the entities of a kind, in no order.
func (v view) all(k kind) iter.Seq[*row] {
	return func(yield func(*row) bool) {
		for _, h := range v.entities[k] {
			if r := h.at(v.block); r != nil && !yield(r) {
				return
			}
		}
	}
}

// follow yields the entities that a field of from leads to, in no order.
func (v view) follow(k kind, from *row, field string) iter.Seq[*row] {
	l := links[k][field]
	return func(yield func(*row) bool) {
		if l.via == "" {
			if r := v.get(l.to, from.columns[field].text); r != nil {
				yield(r)
			}
			return
		}
		for _, h := range v.referrers[reference{l, from.id}] {
			if r := h.at(v.block); r != nil && r.columns[l.via].text == from.id && !yield(r) {
				return
			}
		}
	}
}
