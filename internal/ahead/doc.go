// Package ahead starts a read before its result is needed, so that it shares a round trip with others.
package ahead
