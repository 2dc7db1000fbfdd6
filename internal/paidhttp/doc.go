// Package paidhttp holds what the transports that answer HTTP 402 have in
// common: replayable bodies, the rules on redirects, recorded replies, and the
// means by which two of them, one above the other, pay for a request only once.
package paidhttp
