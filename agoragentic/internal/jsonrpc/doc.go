// Package jsonrpc is the JSON-RPC 2.0 that A2A, invocation and federation share.
// It checks no policy, which is why it is internal.
package jsonrpc
