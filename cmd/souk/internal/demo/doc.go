// Package demo plays the example bots against each other on a devnet, and checks
// what happens against the chains and the server.
package demo
