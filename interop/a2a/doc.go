// Package a2a holds Souk's A2A client against servers built on a2a-go and on @a2a-js/sdk.
// Both run the same agent, which does what a message's first word says. Run it as interop/run a2a.
package a2a
