package pay

import (
	"context"
	"sync"
)

// keyLocks lets one goroutine at a time work on an operation. Between processes
// the entry's version does that job.
type keyLocks struct {
	held sync.Map // key → chan struct{}, closed on unlock
}

// try returns nil once it has the lock, or else a channel that closes when the lock is free.
func (l *keyLocks) try(key string) <-chan struct{} {
	if freed, taken := l.held.LoadOrStore(key, make(chan struct{})); taken {
		return freed.(chan struct{})
	}
	return nil
}

func (l *keyLocks) lock(ctx context.Context, key string) error {
	for freed := l.try(key); freed != nil; freed = l.try(key) {
		select {
		case <-freed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (l *keyLocks) unlock(key string) {
	freed, _ := l.held.LoadAndDelete(key)
	close(freed.(chan struct{}))
}
