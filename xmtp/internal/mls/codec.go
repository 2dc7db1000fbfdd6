package mls

import (
	"encoding/binary"

	"golang.org/x/crypto/cryptobyte"
)

// Vector returns b behind the variable-length prefix of RFC 9420, section 2.1.2.
func Vector(b []byte) []byte {
	return make(writer, 0, 4+len(b)).vec(b)
}

// CutVector undoes [Vector] at the start of b, and also returns what follows.
func CutVector(b []byte) (content, rest []byte, ok bool) {
	r := newReader(b)
	content = r.vec()
	return content, r.s, r.ok()
}

// A writer appends values in the TLS presentation language.
type writer []byte

func (w writer) u8(v uint8) writer   { return append(w, v) }
func (w writer) u16(v uint16) writer { return binary.BigEndian.AppendUint16(w, v) }
func (w writer) u32(v uint32) writer { return binary.BigEndian.AppendUint32(w, v) }
func (w writer) u64(v uint64) writer { return binary.BigEndian.AppendUint64(w, v) }
func (w writer) raw(b []byte) writer { return append(w, b...) }
func (w writer) vec(b []byte) writer { return w.length(len(b)).raw(b) }

func (w writer) flag(set bool) writer {
	if set {
		return w.u8(1)
	}
	return w.u8(0)
}

func (w writer) length(n int) writer {
	switch {
	case n < 1<<6:
		return w.u8(uint8(n))
	case n < 1<<14:
		return w.u16(uint16(n) | 1<<14)
	default:
		return w.u32(uint32(n) | 1<<31)
	}
}

func (w writer) codes(list []uint16) writer {
	w = w.length(2 * len(list))
	for _, code := range list {
		w = w.u16(code)
	}
	return w
}

// A reader remembers its first fault and yields zeros after it, so a parser checks once, at its end.
// What it returns shares the input's memory.
type reader struct {
	s   cryptobyte.String
	err *error // shared with the readers of nested vectors
}

func newReader(b []byte) *reader {
	return &reader{s: b, err: new(error)}
}

// newInput is newReader for bytes from the network.
func newInput(b []byte) *reader {
	r := newReader(b)
	if len(b) > MaxMessageSize {
		r.fail("%d bytes, where the limit is %d", len(b), MaxMessageSize)
	}
	return r
}

func (r *reader) ok() bool   { return *r.err == nil }
func (r *reader) more() bool { return r.ok() && !r.s.Empty() }

func (r *reader) fail(format string, args ...any) {
	if r.ok() {
		*r.err = invalid(format, args...)
	}
	r.s = nil
}

func (r *reader) need(read bool) {
	if !read {
		r.fail("cut short")
	}
}

// end returns the first fault, and counts unread bytes as one.
func (r *reader) end() error {
	if r.more() {
		r.fail("%d bytes too many", len(r.s))
	}
	return *r.err
}

func (r *reader) u8() (v uint8)   { r.need(r.s.ReadUint8(&v)); return v }
func (r *reader) u16() (v uint16) { r.need(r.s.ReadUint16(&v)); return v }
func (r *reader) u32() (v uint32) { r.need(r.s.ReadUint32(&v)); return v }
func (r *reader) u64() (v uint64) { r.need(r.s.ReadUint64(&v)); return v }

func (r *reader) bytes(n int) (b []byte) {
	r.need(r.s.ReadBytes(&b, n))
	return b[:len(b):len(b)]
}

func (r *reader) flag() bool {
	v := r.u8()
	if v > 1 {
		r.fail("presence byte %d", v)
	}
	return v == 1
}

func (r *reader) expect(what string, want uint16) {
	if got := r.u16(); got != want {
		r.fail("%s is %d, not %d", what, got, want)
	}
}

func (r *reader) length() int {
	first := r.u8()
	n, least := int(first&0x3f), 0
	switch first >> 6 {
	case 1:
		n, least = n<<8|int(r.u8()), 1<<6
	case 2:
		n, least = n<<24|int(r.u8())<<16|int(r.u16()), 1<<14
	case 3:
		r.fail("a length of 8 bytes")
	}
	if n < least {
		r.fail("a length that is not in its shortest form")
	}
	return n
}

func (r *reader) vec() []byte { return r.bytes(r.length()) }

// nested returns a reader of b whose faults are also r's.
func (r *reader) nested(b []byte) *reader { return &reader{s: b, err: r.err} }

// since returns what was read after r.s was start.
func (r *reader) since(start []byte) []byte {
	n := len(start) - len(r.s)
	return start[:n:n]
}

// readList reads a vector of at most limit items.
func readList[T any](r *reader, what string, limit int, item func(*reader) T) []T {
	var list []T
	for items := r.nested(r.vec()); items.more(); {
		if len(list) == limit {
			r.fail("more than %d %s", limit, what)
			break
		}
		list = append(list, item(items))
	}
	return list
}

func (r *reader) codes() []uint16 { return readList(r, "capabilities", maxListed, (*reader).u16) }
