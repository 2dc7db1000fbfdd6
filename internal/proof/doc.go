// Package proof holds the tests of the promises that span packages: whenever an agent is
// killed, on whichever rail, nothing is paid twice, nothing is left undone, and its journal
// equals the ledgers. docs/guarantees.md lists them. To cover a new rail, add a row to rails.
package proof
