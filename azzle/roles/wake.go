package roles

import (
	"errors"

	"github.com/souk/souk/azzle"
)

// ErrNotYet from [WorkerFuncs.Work] says that the work waits for something else, such as a task of
// the worker's own. It uses up no attempt: Work is called again at [Worker.Wake], or ten minutes later.
var ErrNotYet = errors.New("roles: not yet")

// Wake has Work called again now for a task for which it returned [ErrNotYet]. It does not block.
func (w *Worker) Wake(id azzle.TaskID) { w.loop.Poke(item{activity: thinking, id: id}) }

// Wake has Next asked again now, after it returned no job. It does not block.
func (p *Poster) Wake() { p.loop.Poke(item{activity: considering, id: nextTask}) }
