// Package ui serves the read-only page of `souk ui` on loopback.
//
// A request reads the store, and takes what the nodes and platforms last said from feeds,
// which it never waits for. So the page is quick, and an outage blanks one panel.
package ui
