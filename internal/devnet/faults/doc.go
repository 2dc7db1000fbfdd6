// Package faults stands in front of the devnet's HTTP parts, and lets chosen requests go wrong.
// A part joins by being served through [Set.Front].
package faults
