package vault

import (
	"context"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/chacha20poly1305"

	"github.com/souk/souk/store"
)

var (
	// ErrWrongKey means that the installation was sealed under another key.
	ErrWrongKey = errors.New("the sealing key is not the one that this store's XMTP installation was sealed under; restore that key")
	// ErrDamaged means that a sealed value does not open.
	ErrDamaged = fmt.Errorf("%w: a sealed XMTP record is damaged", store.ErrFailed)
)

// A Vault is one wallet's share of a store. It is safe for concurrent use.
type Vault struct {
	*lease
	aead   cipher.AEAD
	macKey []byte
	// numbers orders messages. Each start begins above all that earlier ones could have used.
	numbers atomic.Int64
}

// Open takes the lease on a wallet's installation. Call [Vault.Renew] every [RenewEvery].
func Open(ctx context.Context, db *store.Store, address string, key []byte, now func() time.Time) (*Vault, error) {
	keys, err := derive(key, address)
	if err != nil {
		return nil, err
	}
	v := &Vault{macKey: keys[32:64]}
	if v.aead, err = chacha20poly1305.NewX(keys[:32]); err != nil {
		return nil, err
	}
	if v.lease, err = acquire(ctx, db, address, keys[64:], now); err != nil {
		return nil, err
	}
	v.numbers.Store(v.starts << 36)
	return v, nil
}

// derive returns the keys for sealing and fingerprints, and the check of the key, in 32 bytes each.
func derive(key []byte, address string) ([]byte, error) {
	return hkdf.Key(sha256.New, key, nil, "souk xmtp vault "+address, 96)
}

// CheckKey fails if the store holds a wallet's installation under another key. It needs no lease.
func CheckKey(ctx context.Context, db *store.Store, address string, key []byte) error {
	keys, err := derive(key, address)
	if err != nil {
		return err
	}
	return db.Peek(ctx, func(tx *store.Tx) error {
		other, err := tx.Get(`SELECT owner FROM xmtp_installations WHERE address = $1 AND key_check <> $2`, []any{address, keys[64:]}, new(int64))
		if other {
			return ErrWrongKey
		}
		return err
	})
}

// Exists reports whether the store holds a wallet's installation.
func Exists(ctx context.Context, db *store.Store, address string) (found bool, err error) {
	err = db.Peek(ctx, func(tx *store.Tx) error {
		found, err = tx.Get(`SELECT owner FROM xmtp_installations WHERE address = $1`, []any{address}, new(int64))
		return err
	})
	return found, err
}

// Erase deletes a wallet's installation and all that it holds. It needs no key.
func Erase(ctx context.Context, db *store.Store, address string) error {
	l, err := acquire(ctx, db, address, nil, time.Now)
	if errors.Is(err, errNothingHeld) {
		return nil
	}
	if err != nil {
		return err
	}
	defer l.unlock()
	return l.update(ctx, func(tx *store.Tx) (err error) {
		for _, table := range []string{"waiting", "messages", "pruned", "outbox", "ratchets", "groups", "conversations", "records", "installations"} {
			err = tx.Exec(`DELETE FROM xmtp_`+table+` WHERE owner = $1`, l.owner)
		}
		return err
	})
}

func (v *Vault) seal(place string, plain []byte) []byte {
	nonce := make([]byte, v.aead.NonceSize(), v.aead.NonceSize()+len(plain)+v.aead.Overhead())
	rand.Read(nonce)
	return v.aead.Seal(nonce, nonce, plain, []byte(place))
}

func (v *Vault) open(place string, sealed []byte) ([]byte, error) {
	if n := v.aead.NonceSize(); len(sealed) >= n {
		if plain, err := v.aead.Open(nil, sealed[:n], sealed[n:], []byte(place)); err == nil {
			return plain, nil
		}
	}
	return nil, ErrDamaged
}

func (v *Vault) openJSON(place string, sealed []byte, into any) error {
	plain, err := v.open(place, sealed)
	if err == nil && json.Unmarshal(plain, into) != nil {
		return ErrDamaged
	}
	return err
}

func (v *Vault) fingerprint(name []byte) []byte {
	mac := hmac.New(sha256.New, v.macKey)
	mac.Write(name)
	return mac.Sum(nil)
}

// get and all run one query, whose $1 is the owner.
func (v *Vault) get(ctx context.Context, query string, args []any, dest ...any) (found bool, err error) {
	err = v.db.Peek(ctx, func(tx *store.Tx) error {
		found, err = tx.Get(query, append([]any{v.owner}, args...), dest...)
		return err
	})
	return found, err
}

func all[T any](ctx context.Context, v *Vault, columns func(*T) []any, query string, args ...any) (rows []T, err error) {
	err = v.db.Peek(ctx, func(tx *store.Tx) error {
		rows, err = store.All(tx, columns, query, append([]any{v.owner}, args...)...)
		return err
	})
	return rows, err
}

func column[T any](value *T) []any { return []any{value} }

// A Batch is changes that are saved together or not at all. Sealing is done as
// they are added, outside the store's turn.
type Batch struct {
	v     *Vault
	steps []func(*store.Tx) error
}

// Batch returns an empty batch.
func (v *Vault) Batch() *Batch { return &Batch{v: v} }

// Empty reports whether there is nothing to save.
func (b *Batch) Empty() bool { return len(b.steps) == 0 }

// Commit saves the changes, unless the lease has been lost, and empties the batch.
func (b *Batch) Commit(ctx context.Context) error {
	steps := b.steps
	if b.steps = nil; steps == nil {
		return nil
	}
	return b.v.update(ctx, func(tx *store.Tx) error {
		for _, step := range steps {
			if err := step(tx); err != nil {
				return err
			}
		}
		return nil
	})
}

// exec adds a statement, whose $1 is the owner.
func (b *Batch) exec(query string, args ...any) {
	args = append([]any{b.v.owner}, args...)
	b.steps = append(b.steps, func(tx *store.Tx) error { return tx.Exec(query, args...) })
}

func (b *Batch) sealJSON(place string, value any) []byte {
	plain, err := json.Marshal(value)
	if err != nil {
		b.steps = append(b.steps, func(*store.Tx) error { return err })
	}
	return b.v.seal(place, plain)
}
