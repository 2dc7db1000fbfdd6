package roles

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/ethereum/go-ethereum/common/lru"

	"github.com/souk/souk/store"
)

// A memo is a bounded memory that need not last. One process keeps it to itself, and a fleet in the store as JSON.
type memo[K comparable, V any] struct {
	db    *store.Store // nil outside a fleet
	scope string
	size  int

	mu    sync.Mutex
	local lru.BasicLRU[K, V]
}

func newMemo[K comparable, V any](b *bot, name string, size int) *memo[K, V] {
	m := &memo[K, V]{scope: b.scope + "/" + name, size: size, local: lru.NewBasicLRU[K, V](size)}
	if b.db.Fleet() {
		m.db = b.db
	}
	return m
}

func (m *memo[K, V]) read(tx *store.Tx, key K) (value V, found bool, err error) {
	found, err = tx.Get(`SELECT body FROM role_memos WHERE scope = $1 AND item = $2`, []any{m.scope, store.JSON(&key)}, store.JSON(&value))
	return value, found, err
}

func (m *memo[K, V]) get(ctx context.Context, key K) (value V, found bool, err error) {
	if m.db == nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		value, found = m.local.Get(key)
		return value, found, nil
	}
	err = m.db.Peek(ctx, func(tx *store.Tx) error {
		value, found, err = m.read(tx, key)
		return err
	})
	return value, found, err
}

func (m *memo[K, V]) put(ctx context.Context, key K, value V) error {
	return m.update(ctx, key, func(old *V) bool {
		*old = value
		return true
	})
}

// update applies change in one step, to a value that starts empty. It is kept if change returns true.
func (m *memo[K, V]) update(ctx context.Context, key K, change func(*V) bool) error {
	if m.db == nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		if value, _ := m.local.Get(key); change(&value) {
			m.local.Add(key, value)
		}
		return nil
	}
	return m.db.Update(ctx, func(tx *store.Tx) error {
		value, _, err := m.read(tx, key)
		if err != nil || !change(&value) {
			return err
		}
		// The last statement reports a failure of these.
		number, _ := tx.Next(m.scope)
		if number > int64(m.size) {
			_ = tx.Exec(`DELETE FROM role_memos WHERE scope = $1 AND number <= $2`, m.scope, number-int64(m.size))
		}
		return tx.Exec(`INSERT INTO role_memos (scope, item, number, body) VALUES ($1, $2, $3, $4) ON CONFLICT (scope, item)
			DO UPDATE SET number = excluded.number, body = excluded.body`, m.scope, store.JSON(&key), number, store.JSON(&value))
	})
}

// where says of each key whether its value matches, in one read.
func (m *memo[K, V]) where(ctx context.Context, match func(V) bool) (map[K]bool, error) {
	keys := map[K]bool{}
	if m.db == nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		for _, key := range m.local.Keys() {
			value, _ := m.local.Peek(key)
			keys[key] = match(value)
		}
		return keys, nil
	}
	type entry struct {
		key   K
		value V
	}
	err := m.db.Peek(ctx, func(tx *store.Tx) error {
		entries, err := store.All(tx, func(e *entry) []any { return []any{store.JSON(&e.key), store.JSON(&e.value)} },
			`SELECT item, body FROM role_memos WHERE scope = $1`, m.scope)
		for _, e := range entries {
			keys[e.key] = match(e.value)
		}
		return err
	})
	return keys, err
}

// retain forgets the keys that keep does not want.
func (m *memo[K, V]) retain(ctx context.Context, keep func(K) bool) error {
	if m.db == nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		for _, key := range m.local.Keys() {
			if !keep(key) {
				m.local.Remove(key)
			}
		}
		return nil
	}
	return m.db.Update(ctx, func(tx *store.Tx) error {
		texts, err := store.All(tx, textColumn, `SELECT item FROM role_memos WHERE scope = $1`, m.scope)
		for _, text := range texts {
			if key := new(K); json.Unmarshal([]byte(text), key) != nil || !keep(*key) {
				err = tx.Exec(`DELETE FROM role_memos WHERE scope = $1 AND item = $2`, m.scope, text)
			}
		}
		return err
	})
}
