// Package core is what the clients of AZZLE's two generations share: ids, errors,
// and the making of each write at most once, with its approval and its commitment.
package core
