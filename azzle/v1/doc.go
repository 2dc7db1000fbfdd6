// Package v1 trades on AZZLE's first generation of contracts: escrow in USDC,
// milestones, direct hire, arbitrators by mutual consent and verifier bonds in ether.
// This lists the tasks that can be claimed:
//
//	market, err := v1.New(chain, manifest, nil)
//	for task, err := range market.OpenTasks(ctx, nil) {
//		if err != nil {
//			return err
//		}
//		fmt.Println(task.ID, task.Total, task.Deadline)
//	}
//
// Ids, errors, events, operation keys and the budget work as in package azzle,
// whose types and sentinels this package uses.
//
// # The deployment on Base
//
// AZZLE has retired it, and its escrow can pay one task with another's money.
// Reading it and taking money out always work. Anything that puts money in fails
// with [ErrFlawedEscrow] unless [Options.AcceptEscrowFlaw] is set.
package v1
