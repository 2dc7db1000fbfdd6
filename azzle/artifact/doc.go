// Package artifact moves delivered work between strangers: inside the receipt if it
// is small, and by URI if not. What arrives is always checked against its hash.
//
//	output, err := artifact.Output(ctx, store, report, "application/pdf") // the worker
//
//	report, err := artifact.NewFetcher(nil).Fetch(ctx, output) // the poster
//
// A [Store] hosts content. [Client] is one, and [Server] is what it talks to.
// A [Fetcher] follows a stranger's URI only as far as its [Policy] allows.
package artifact
