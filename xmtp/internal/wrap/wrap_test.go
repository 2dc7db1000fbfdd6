package wrap_test

import (
	"bytes"
	"crypto/ecdh"
	"encoding/binary"
	"fmt"
	"testing"

	"github.com/souk/souk/internal/vectors"
	"github.com/souk/souk/xmtp/internal/mls"
	"github.com/souk/souk/xmtp/internal/wrap"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

type sealed struct {
	Destination vectors.Hex `json:"installation_key"`
	Data        vectors.Hex
	Metadata    vectors.Hex    `json:"welcome_metadata"`
	Algorithm   wrap.Algorithm `json:"wrapper_algorithm"`
}

func (s sealed) welcome() wrap.Welcome { return wrap.Welcome{Data: s.Data, Metadata: s.Metadata} }

// byteFields reads a pointer's protobuf, in which every tag, length and number is one byte.
func byteFields(b []byte) map[byte][]byte {
	fields := map[byte][]byte{}
	for len(b) > 0 {
		tag, n := b[0], b[1]
		if b = b[2:]; tag&7 == 2 {
			fields[tag>>3], b = b[:n], b[n:]
		}
	}
	return fields
}

func TestCapturedWelcomeVectors(t *testing.T) {
	var file struct {
		Conversations map[string]struct {
			Recipient struct {
				Init  vectors.Hex `json:"init_private"`
				XWing vectors.Hex `json:"xwing_seed"`
			}
			Welcome sealed
			Pointee *sealed
			Want    vectors.Hex `json:"mls_welcome"`
			Cursor  uint64      `json:"welcome_cursor"`
		}
	}
	vectors.Load(t, "xmtp/captured.json", &file)
	if len(file.Conversations) == 0 {
		t.Fatal("no conversations")
	}
	for name, c := range file.Conversations {
		t.Run(name, func(t *testing.T) {
			keys := map[wrap.Algorithm][]byte{wrap.X25519: c.Recipient.Init, wrap.XWing: c.Recipient.XWing}
			got := must(wrap.Open(c.Welcome.Algorithm, keys[c.Welcome.Algorithm], c.Welcome.welcome()))
			if c.Pointee != nil {
				pointer := byteFields(byteFields(got.Data)[1])
				if !bytes.Equal(pointer[1], c.Pointee.Destination) || c.Pointee.Algorithm != wrap.Symmetric {
					t.Fatalf("the pointer leads to %x", pointer[1])
				}
				key := must(wrap.NewPointerKey(pointer[3], pointer[4], pointer[5]))
				got = must(key.Open(c.Pointee.welcome()))
				if !equal(must(key.Seal(got)), c.Pointee.welcome()) {
					t.Error("sealing it again gives other bytes")
				}
			}
			if !equal(got, wrap.Welcome{Data: c.Want, Metadata: binary.AppendUvarint([]byte{8}, c.Cursor)}) {
				t.Errorf("opened %x", got)
			}
		})
	}
}

func equal(a, b wrap.Welcome) bool {
	return bytes.Equal(a.Data, b.Data) && bytes.Equal(a.Metadata, b.Metadata)
}

type keyPair struct{ public, private []byte }

func newKeys(t testing.TB) map[wrap.Algorithm]keyPair {
	x := must(ecdh.X25519().GenerateKey(nil))
	public, seed, err := wrap.GenerateXWingKey()
	if err != nil || len(public) != 1216 || len(seed) != 32 {
		t.Fatalf("an X-Wing key of %d and %d bytes: %v", len(public), len(seed), err)
	}
	return map[wrap.Algorithm]keyPair{wrap.X25519: {x.PublicKey().Bytes(), x.Bytes()}, wrap.XWing: {public, seed}}
}

var plain = wrap.Welcome{Data: []byte("welcome"), Metadata: []byte("cursor")}

func TestSealAndOpen(t *testing.T) {
	for a, key := range newKeys(t) {
		for _, w := range []wrap.Welcome{plain, {Data: plain.Data}} {
			if got := must(wrap.Open(a, key.private, must(wrap.Seal(a, key.public, w)))); !equal(got, w) {
				t.Errorf("algorithm %d: opened %q", a, got)
			}
		}
		good := must(wrap.Seal(a, key.public, plain))
		for name, err := range map[string]error{
			"another key":     errorOf(wrap.Open(a, newKeys(t)[a].private, good)),
			"no private key":  errorOf(wrap.Open(a, nil, good)),
			"short data":      errorOf(wrap.Open(a, key.private, wrap.Welcome{Data: good.Data[:40]})),
			"forged metadata": errorOf(wrap.Open(a, key.private, wrap.Welcome{Data: good.Data, Metadata: good.Metadata[1:]})),
			"not HPKE":        errorOf(wrap.Open(wrap.Symmetric, key.private, good)),
			"short key":       errorOf(wrap.Seal(a, key.public[1:], plain)),
			"too large":       errorOf(wrap.Seal(a, key.public, wrap.Welcome{Data: make([]byte, mls.MaxMessageSize+1)})),
		} {
			if err == nil {
				t.Errorf("algorithm %d: %s passed", a, name)
			}
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestPointerKey(t *testing.T) {
	key, one, two := make([]byte, 32), []byte("first nonce."), []byte("second nonce")
	for i, fields := range [][3][]byte{{key[1:], one, two}, {key, one[1:], two}, {key, one, nil}, {key, one, one}} {
		if errorOf(wrap.NewPointerKey(fields[0], fields[1], fields[2])) == nil {
			t.Errorf("bad pointer %d passed", i)
		}
	}
	good := must(wrap.NewPointerKey(key, one, two))
	if errorOf(must(wrap.NewPointerKey(key, two, one)).Open(must(good.Seal(plain)))) == nil {
		t.Error("opened with the nonces swapped")
	}
	if got := fmt.Sprintf("%#v", good); got != "pointer key (redacted)" {
		t.Errorf("printed %s", got)
	}
}

func FuzzOpen(f *testing.F) {
	keys := newKeys(f)
	for a, key := range keys {
		w := must(wrap.Seal(a, key.public, plain))
		f.Add(w.Data, w.Metadata)
	}
	f.Fuzz(func(t *testing.T, data, metadata []byte) {
		for a, key := range keys {
			if got, err := wrap.Open(a, key.private, wrap.Welcome{Data: data, Metadata: metadata}); err == nil && !bytes.Equal(got.Data, plain.Data) {
				t.Fatalf("opened a forgery: %q", got.Data)
			}
		}
	})
}
