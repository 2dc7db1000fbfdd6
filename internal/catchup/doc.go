// Package catchup lets the devnet's clock tell a transport, through whatever bot lies
// between them, that what a stream has brought so far is not enough.
package catchup
