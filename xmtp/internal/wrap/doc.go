// Package wrap is the encryption that XMTP puts around an MLS welcome.
//
//	sealed, err := wrap.Seal(wrap.X25519, keyPackage.InitKey(), wrap.Welcome{Data: commit.Welcome, Metadata: cursor})
//	opened, err := wrap.Open(wrap.X25519, packageKeys.InitPrivateKey(), sealed)
//
// Use [XWing] when the recipient's key package offers a key for it in extension 0xff03, and [X25519] otherwise.
// A welcome pointer is opened like a welcome without metadata. It holds a [PointerKey], which opens the welcome that it points to.
// The protobuf messages inside and around the ciphertexts are the caller's.
//
// No wrapper says who sealed it. Every error is a fault of the input, so the welcome can be skipped.
package wrap
