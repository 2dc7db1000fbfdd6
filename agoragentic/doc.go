// Package agoragentic is a client for the Agoragentic marketplace that enforces the
// platform's safety rules.
//
//	ag, err := agoragentic.New(key, &agoragentic.Options{
//		BaseURL: url, Gate: gate, Approve: agoragentic.ApproveUpTo(25 * money.Cent),
//	})
//	purchase, err := ag.Buy(ctx, &agoragentic.Order{
//		Key: "report-7/summary", Task: "summarize", Input: input, MaxCost: 10 * money.Cent,
//	})
//
// [Client.Buy] spends only through the gate, with the owner's approval, and while the
// platform says that paid execution is open. Calling it again with the same key resumes it.
//
// Listings and results are strangers' text. Nothing in them changes what the client does.
package agoragentic
