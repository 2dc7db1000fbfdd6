package paidhttp

import (
	"errors"
	"fmt"

	"github.com/souk/souk/settlement/pay"
)

// ErrOtherRail reports a key whose purchase only another rail's transport can resume.
//
// A key is one operation, whichever rail pays it. So a transport looks it up, lets
// go of it while it asks, since a transport below may need it, and looks again before paying.
var ErrOtherRail = errors.New("the purchase was made on another rail")

// CheckRail fails with [ErrOtherRail] if a rail other than the given one has paid op, or may have.
func CheckRail(op pay.Operation, rail string) error {
	if op.Rail == rail || (op.State != pay.Paid && op.State != pay.Unknown) {
		return nil
	}
	err := fmt.Errorf("%s: %w; repeat the key through a transport for %s", rail, ErrOtherRail, op.Rail)
	if op.State == pay.Paid {
		return &pay.PaidError{Key: op.Key, Reference: op.Reference, Err: err}
	}
	return &pay.UnknownOutcomeError{Key: op.Key, Err: err}
}

// OwnUp keeps the error of an unpaid request from hiding what [CheckRail] found.
func OwnUp(err, otherRail error) error {
	if err == nil || otherRail == nil || pay.StateOf(err) != pay.Unpaid {
		return err
	}
	return errors.Join(err, otherRail)
}
