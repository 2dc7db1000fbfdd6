// Package agtest serves Agoragentic on loopback for one test, without the rest of the devnet.
// It imports no client, so every client package can test against it.
package agtest
