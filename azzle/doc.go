// Package azzle trades on AZZLE's task markets: deposits, tasks, scopes, disputes,
// bonds and stakes. This lists the tasks that can be claimed:
//
//	manifest, err := azzle.BaseManifest(azzle.Micro)
//	chain, err := evm.Dial(ctx, manifest.ChainID, []string{rpcURL}, nil)
//	market, err := azzle.New(chain, manifest, nil)
//	for task, err := range market.OpenTasks(ctx, nil) {
//		if err != nil {
//			return err
//		}
//		fmt.Println(task.ID, task.Value, task.Deadline)
//	}
//
// With [Options.Sender] the client also writes. Package roles builds a poster, a
// worker and a verifier on it, which keep to a task's deadlines by themselves.
// [Markets] lists and follows both markets at once.
//
// # Writes
//
// Each write is simulated, put to the gate, recorded, sent and confirmed. A refusal
// is an [Error] that says what to do. Cancelling ctx stops the wait, not the
// transaction. Repeating a step of a task resumes it, or returns its receipt for
// free, even after a restart; other writes do so if they are given a Key.
//
// # Budget
//
// [Client.Post] and [Client.Claim] reserve the task's worst case, and later steps
// draw on that, so no cap or pause can strand a task. What is left is released when
// the task ends; see [Client.CloseOut].
package azzle
