// Package reconcile is the loop behind the bots. It calls a look function for an
// item whenever something says "look now" or the item's wake time comes, never
// twice at once for the same item, and again later if the look fails.
//
// On SQLite a loop lives in memory. On PostgreSQL the processes that run a loop of the
// same name share its items and its clock, and any of them may get the next look at an
// item. A bot is written once for both:
//
//	loop := reconcile.NewOn(db, scope, look, &reconcile.Options[item]{Long: item.thinks, MaxLong: 4, Logger: log})
//	running.Go(func() { loop.Run(ctx) })
//	running.Go(func() {
//		reconcile.Sole(ctx, db, scope+"/follow", log, func(ctx context.Context) {
//			pokeEverythingOpen(ctx)
//			for head, changed := range follow(ctx) {
//				loop.Tick(head.Time)
//				for _, id := range changed {
//					loop.Poke(item{ID: id})
//				}
//			}
//		})
//	})
//
// # Items
//
// A key crosses processes as JSON, so its fields must be exported. Each key has its own
// lease: two keys of one task, such as acting and thinking, may run at once in two processes.
// Whatever a look needs from an earlier one belongs in the store, and so do counts, such as of
// open tasks. What two looks must not do at once goes in pay.Gate.Exclusively. A look that
// reads the chain first calls evm.Sender.CatchUp, since the last receipt may be another process's.
//
// # Leases
//
// A look's context carries a [store.Lease]. Every write to the store under it, or
// under [context.WithoutCancel] of it, checks the fencing number, so a process that was frozen
// can record nothing, and hence send nothing. The context ends when the lease is lost, and no
// work may outlive the look with it. An item whose process died is looked at again within 30 seconds.
//
// # Handlers
//
// The author's handler is the look at a key of its own, which [Options.Long] picks. It stores
// its result and pokes the task's short key in one [Loop.Update]. That key stays free to meet deadlines
// meanwhile. A process takes a long item only while it runs fewer than [Options.MaxLong], so the work goes
// to whichever has room. [Loop.Interrupt] cancels a handler, whichever process runs it.
//
// # Time
//
// A wake time is on the clock that [Loop.Tick] sets, which for a role is the chain's. Both are stored.
//
// # Following
//
// [Sole] has one process follow the chain, tick and poke. Its duty starts from nothing after
// each takeover. If it keeps a cursor in the store, it calls [Loop.Flush] before moving that.
//
// # River
//
// The table of looks says what is due. A job only draws a process's attention to a row, so
// jobs are not unique, never sleep and are never retried. Each second River's leader
// adds a periodic job, which offers again whatever [Due] lists. A look needs no job if its item was
// poked during the last one, or by a process with room under [Options.MaxLocal].
package reconcile
