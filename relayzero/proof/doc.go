// Package proof checks RelayZero's receipt bundles, reputation cards and agent cards offline.
//
//	result, err := proof.Check(export, issuerKey)
//	if err != nil {
//		return err
//	}
//	if result.Verdict == proof.Verified {
//		fmt.Printf("the issuer signed %s\n", result.Payload)
//	}
//
// RelayZero does not publish its canonical form, nor whether it signs those bytes or their
// hash. This package tries RFC 8785, and both. So a mismatch is [Unverifiable]: the document
// may have been altered, or only written by other rules.
package proof
