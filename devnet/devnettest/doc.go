// Package devnettest starts a devnet inside a test.
//
//	func TestMyBot(t *testing.T) {
//		net := devnettest.Start(t)
//		alice := net.Agent(t, "alice") // funded
//		net.Run(t, newBot(alice))
//		net.Advance(25 * time.Hour)
//	}
//
// [Network.Poster], [Network.Worker] and [Network.Arbitrator] play the other side of a deal,
// honestly or not.
//
// Each test gets a network of its own, so tests can run in parallel. Everything is
// stopped and removed when the test ends.
package devnettest
