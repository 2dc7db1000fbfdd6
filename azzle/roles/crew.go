package roles

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/souk/souk/azzle/negotiation"
)

// A crew is the running roles of one client. They have one inbox, so whichever
// takes a message from it must show it to all.
type crew struct {
	// reading lets one role at a time take messages.
	reading sync.Mutex
	bots    []*bot // guarded by crewsMu, and replaced rather than changed
}

// Roles find each other here, since nobody should have to know that they must.
var (
	crewsMu sync.Mutex
	crews   = map[generation]*crew{}
)

func (b *bot) joinCrew() (leave func()) {
	crewsMu.Lock()
	defer crewsMu.Unlock()
	if crews[b.client] == nil {
		crews[b.client] = &crew{}
	}
	b.crew = crews[b.client]
	b.crew.bots = append(slices.Clip(b.crew.bots), b)
	return func() {
		crewsMu.Lock()
		defer crewsMu.Unlock()
		b.crew.bots = slices.DeleteFunc(slices.Clone(b.crew.bots), func(other *bot) bool { return other == b })
		if len(b.crew.bots) == 0 {
			delete(crews, b.client)
		}
	}
}

// handle waits for a role that is starting, which does not know its tasks yet.
func (c *crew) handle(ctx context.Context, m *negotiation.Message) (err error) {
	crewsMu.Lock()
	bots := c.bots
	crewsMu.Unlock()
	for _, b := range bots {
		select {
		case <-b.started:
			err = errors.Join(err, b.handle(ctx, m))
		case <-b.stopped:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return err
}
