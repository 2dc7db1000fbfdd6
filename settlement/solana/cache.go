package solana

import "sync"

const cacheSize = 4096

// cache is a bounded map for values that never change. It starts again when
// full, so that a seller who names a new payee every time cannot grow it.
type cache[K comparable, V any] struct {
	mu     sync.RWMutex
	values map[K]V
}

func (c *cache[K, V]) get(key K) (V, bool) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	value, ok := c.values[key]
	return value, ok
}

func (c *cache[K, V]) put(key K, value V) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.values == nil || len(c.values) >= cacheSize {
		c.values = make(map[K]V)
	}
	c.values[key] = value
}
