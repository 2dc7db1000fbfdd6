package mls_test

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/souk/souk/xmtp/internal/mls"
)

const topic uint16 = 0xff00 // a group extension

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func wantError(t testing.TB, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("error = %v, want %v", got, want)
	}
}

func flipped(b []byte, i int) []byte {
	b = bytes.Clone(b)
	b[i] ^= 1
	return b
}

func leafOf(name string, supported ...uint16) mls.LeafParams {
	return mls.LeafParams{Identity: []byte(name), Supported: supported, NotBefore: time.Unix(1, 0), NotAfter: time.Unix(2, 0)}
}

// A member is a client that reloads everything it saves.
type member struct {
	t        testing.TB
	name     string
	signer   ed25519.PrivateKey
	keys     *mls.PackageKeys
	group    *mls.Group
	ratchets mls.MemoryRatchets
}

func newMember(t testing.TB, name string) *member {
	seed := sha256.Sum256([]byte(name))
	m := &member{t: t, name: name, signer: ed25519.NewKeyFromSeed(seed[:])}
	m.keys = must(mls.UnmarshalPackageKeys(must(mls.NewKeyPackage(m.signer, leafOf(name, topic), nil)).Marshal()))
	return m
}

// newGroup returns the first `joined` members of a group of the given size.
func newGroup(t testing.TB, size, joined int) []*member {
	first := newMember(t, "0")
	first.save(mls.Create(first.signer, []byte("group"), leafOf("0", topic), mls.Extensions{mls.RequiredCapabilities(topic), {Type: topic}}))
	members, params := []*member{first}, mls.CommitParams{}
	for i := 1; i < size; i++ {
		members = append(members, newMember(t, fmt.Sprint(i)))
		params.Add = append(params.Add, members[i].keys.Package())
	}
	staged := first.commit(params)
	first.merge(staged)
	for _, m := range members[1:joined] {
		m.join(staged.Welcome)
	}
	return members[:joined]
}

func (m *member) save(g *mls.Group, u mls.Update, err error) {
	m.t.Helper()
	wantError(m.t, err, nil)
	m.group = must(mls.UnmarshalGroup(g.Marshal()))
	m.ratchets.Apply(u)
}

func (m *member) join(welcome []byte) mls.Member {
	m.t.Helper()
	g, inviter, u, err := mls.Join(m.keys, welcome)
	m.save(g, u, err)
	return inviter
}

func (m *member) merge(s *mls.StagedCommit) {
	m.t.Helper()
	m.save(m.group.Merge(&m.ratchets, s))
}

func (m *member) commit(p mls.CommitParams) *mls.StagedCommit {
	m.t.Helper()
	s, u, err := m.group.Commit(&m.ratchets, m.signer, p)
	wantError(m.t, err, nil)
	m.ratchets.Apply(u)
	return must(mls.UnmarshalStagedCommit(s.Marshal()))
}

func (m *member) send(text string) []byte {
	m.t.Helper()
	message, u, err := m.group.Encrypt(&m.ratchets, m.signer, []byte(text))
	wantError(m.t, err, nil)
	m.ratchets.Apply(u)
	return message
}

// receive merges a commit without asking.
func (m *member) receive(message []byte) (*mls.Received, error) {
	got, u, err := m.group.Process(&m.ratchets, message)
	m.ratchets.Apply(u)
	if err == nil && got.Commit != nil {
		m.merge(got.Commit)
	}
	return got, err
}

func (m *member) expect(message []byte, want error) *mls.Received {
	m.t.Helper()
	got, err := m.receive(message)
	wantError(m.t, err, want)
	return got
}
