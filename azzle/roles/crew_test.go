package roles_test

import (
	"context"
	"testing"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/devnet/devnettest"
)

func TestTwoRolesShareOneXMTPInbox(t *testing.T) {
	t.Parallel()
	net := devnettest.StartWithXMTP(t)
	m := &market{Network: net, t: t, poster: net.Agent(t, "poster"), worker: net.Agent(t, "worker")}
	m.runWorker(workerFuncs(shout))
	// The poster's own worker is the first to look at each of its messages.
	idler := roles.WorkerFuncs{Accept: func(context.Context, *azzle.Task) (bool, error) { return false, nil }, Work: shout}
	m.Run(t, must(roles.NewWorker(m.poster.Azzle, m.poster.Messages, idler, options(m.poster, 0))))
	const tasks = 3
	m.runPoster(m.posterFuncs(), tasks)
	m.Settle()
	for n := range uint64(tasks) {
		m.want(n+1, azzle.Completed, 0)
	}
}
