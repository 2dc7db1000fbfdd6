package roles

import (
	"maps"
	"slices"
	"sync"

	"github.com/souk/souk/azzle"
)

// book counts a role's tasks, and rations the seats for new ones.
type book struct {
	limit, maxOpen int
	// call tells a task that waited for a seat to ask again.
	call func(azzle.TaskID)
	// closed receives Run's result once there is nothing more to do.
	closed chan error

	mu       sync.Mutex
	tasks    map[azzle.TaskID]bool
	done     int
	seated   map[azzle.TaskID]bool // being considered
	queue    []azzle.TaskID
	queued   map[azzle.TaskID]bool
	restored bool
	refusal  error // why no task is taken any more
}

func (b *book) init(limit, maxOpen int, call func(azzle.TaskID)) {
	b.limit, b.maxOpen, b.call, b.closed = limit, maxOpen, call, make(chan error, 1)
	b.tasks, b.seated, b.queued = map[azzle.TaskID]bool{}, map[azzle.TaskID]bool{}, map[azzle.TaskID]bool{}
}

// change applies fn, then offers a free seat to the next in line or closes the book.
func (b *book) change(fn func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	fn()
	free := b.free()
	for ; free > 0 && len(b.queue) > 0; free-- {
		next := b.queue[0]
		b.queue = b.queue[1:]
		delete(b.queued, next)
		b.call(next)
	}
	if b.restored && len(b.tasks)+len(b.seated) == 0 && (b.refusal != nil || b.limit > 0 && b.done >= b.limit) {
		select {
		case b.closed <- b.refusal:
		default:
		}
	}
}

func (b *book) free() int {
	if b.refusal != nil {
		return 0
	}
	free := b.maxOpen
	if b.limit > 0 {
		free = min(free, b.limit-b.done)
	}
	return free - len(b.tasks) - len(b.seated)
}

func (b *book) restore(open []azzle.TaskID, done int) {
	b.change(func() {
		b.done, b.restored = done, true
		for _, id := range open {
			b.tasks[id] = true
		}
	})
}

// ahead returns how many tasks to get the deposit ready for. It grows with the
// role's record, so that a first task ties up no more than it needs.
func (b *book) ahead() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	tasks := min(b.maxOpen, b.done+1)
	if b.limit > 0 {
		tasks = min(tasks, b.limit-b.done-len(b.tasks))
	}
	return tasks
}

// sit takes a seat for considering a task, or puts the task in line for one.
func (b *book) sit(id azzle.TaskID) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.seated[id] || b.free() > 0 {
		b.seated[id] = true
		return true
	}
	if !b.queued[id] {
		b.queued[id] = true
		b.queue = append(b.queue, id)
	}
	return false
}

func (b *book) seat(id azzle.TaskID)  { b.change(func() { b.seated[id] = true }) }
func (b *book) stand(id azzle.TaskID) { b.change(func() { delete(b.seated, id) }) }
func (b *book) open(id azzle.TaskID)  { b.change(func() { b.tasks[id] = true }) }
func (b *book) drop(id azzle.TaskID)  { b.change(func() { delete(b.tasks, id) }) }
func (b *book) refuse(reason error)   { b.change(func() { b.refusal = reason }) }

func (b *book) finish(id azzle.TaskID) {
	b.change(func() {
		delete(b.tasks, id)
		b.done++
	})
}

func (b *book) hasRoom() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.free() > 0
}

func (b *book) has(id azzle.TaskID) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.tasks[id]
}

func (b *book) list() []azzle.TaskID {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Collect(maps.Keys(b.tasks))
}
