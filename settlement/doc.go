// Package settlement computes what the two sides of an AZZLE task agree on off
// chain: the digest of its terms, their acceptance of that digest, and the
// receipt for the work.
//
//	digest, err := terms.Digest(settlement.LayoutV2)
//	if err != nil {
//		log.Fatal(err)
//	}
//	acceptance := settlement.Acceptance{ChainID: 8453, Digest: digest, Poster: terms.Poster, Worker: terms.Worker}
//	signature, err := acceptance.Sign(ctx, key)
//
// Each value is the one that AZZLE's TypeScript SDK computes, byte for byte.
// Nothing here does I/O or moves money; the packages below this one do that.
package settlement
