// Package official drives clients of @xmtp/node-sdk from a test, each in a Node.js process of its own.
//
//	alice := official.Start(t, official.Config{URL: node.URL()})
//	dm := alice.DM(bob.InboxID)
//	dm.Send("hello")
//
// A method that returns no error fails the test instead, so call it from the test's goroutine.
// Ids are hex. Inboxes are named by their ids.
package official
