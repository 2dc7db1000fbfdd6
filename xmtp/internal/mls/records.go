package mls

import (
	"iter"
	"maps"
)

// A RatchetID names one ratchet record of a group.
type RatchetID struct {
	Epoch uint64
	Node  uint32
}

// Ratchets reads one group's ratchet records: secrets of at most a few hundred bytes each.
type Ratchets interface {
	// Ratchet returns the record, or nil and no error if there is none.
	Ratchet(RatchetID) ([]byte, error)
}

// A RatchetFunc is a function that serves as [Ratchets].
type RatchetFunc func(RatchetID) ([]byte, error)

// Ratchet implements [Ratchets].
func (f RatchetFunc) Ratchet(id RatchetID) ([]byte, error) { return f(id) }

// An Update is a change to a group's ratchet records. Apply all of it, or none and forget the result that it came with,
// before the next call that reads the records: first [Update.DropBefore], then [Update.Writes].
type Update struct {
	redacted
	dropBefore uint64
	writes     map[RatchetID][]byte
}

// dropAll is above every epoch, and fits the signed integers of a database.
const dropAll = 1<<63 - 1

// DropBefore returns the epoch below which all records are to be deleted. It is 0 for a message, and never above the range of int64.
func (u Update) DropBefore() uint64 { return u.dropBefore }

// Writes yields the records to put. A nil record is to be deleted.
func (u Update) Writes() iter.Seq2[RatchetID, []byte] { return maps.All(u.writes) }

// MemoryRatchets keeps records in memory. Its zero value is empty. It is not safe for concurrent use.
type MemoryRatchets struct {
	redacted
	records map[RatchetID][]byte
}

// Ratchet implements [Ratchets].
func (m *MemoryRatchets) Ratchet(id RatchetID) ([]byte, error) { return m.records[id], nil }

// Apply makes the change.
func (m *MemoryRatchets) Apply(u Update) {
	if m.records == nil {
		m.records = map[RatchetID][]byte{}
	}
	if u.dropBefore > 0 {
		maps.DeleteFunc(m.records, func(id RatchetID, _ []byte) bool { return id.Epoch < u.dropBefore })
	}
	for id, record := range u.writes {
		if record == nil {
			delete(m.records, id)
		} else {
			m.records[id] = record
		}
	}
}
