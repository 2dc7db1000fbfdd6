// Package roles runs AZZLE's poster, worker and verifier. The author supplies the
// decisions, and the role does the rest: fees, funding, deadlines and disputes.
//
//	worker, err := roles.NewWorker(agent.Azzle, agent.Messages, roles.WorkerFuncs{
//		Accept: func(ctx context.Context, task *azzle.Task) (bool, error) {
//			return strings.HasPrefix(task.Scope, "shout: "), nil
//		},
//		Work: func(ctx context.Context, task *azzle.Task) ([]byte, error) {
//			return []byte(strings.ToUpper(task.Scope)), nil
//		},
//	}, nil)
//	if err != nil {
//		return err
//	}
//	return worker.Run(ctx)
//
// A role follows no script. For each task it reads the chain and its own stored
// notes, and decides the next step or when to look again. So a restart, a missed
// event and a duplicate message are all the same case.
//
// The author's functions are called concurrently for different tasks, and at least
// once each: one that fails or panics is tried again up to [Options.MaxAttempts]
// times, and a stored result is never redone. Their context ends before the
// deadline that depends on them.
//
// A [Job] can also [Hire] one worker at a bargained price, pay on a [Schedule],
// and wait for a [Quorum] of verifiers or a supervisor's [Veto].
package roles
