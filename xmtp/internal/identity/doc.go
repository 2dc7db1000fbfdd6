// Package identity makes and verifies the updates that say who speaks for an XMTP inbox.
//
//	update, err := identity.CreateInbox(ctx, wallet, identity.DefaultNonce, installationKey, time.Now())
//
//	log := identity.NewLog(update.InboxId)
//	err = log.Extend(ctx, node, entries...)
//	state, ok := log.At(sequenceID)
//	ok = ok && state.HasInstallation(leafKey)
//
// Members of a group who read a log differently fork, so the verdicts are those of
// libxmtp 1.10, its oddities included. Time and memory grow linearly with a log's size.
package identity
