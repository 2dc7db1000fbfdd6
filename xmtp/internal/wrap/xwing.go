package wrap

import "crypto/hpke"

// GenerateXWingKey returns a public key of 1216 bytes for a key package, and its secret seed of 32.
func GenerateXWingKey() (publicKey, seed []byte, err error) {
	key, err := hpke.MLKEM768X25519().GenerateKey()
	if err != nil {
		return nil, nil, err
	}
	seed, err = key.Bytes()
	return key.PublicKey().Bytes(), seed, err
}

// xwingKEM is the standard library's X-Wing under the id of an earlier draft, which XMTP keeps.
// The id enters only HPKE's key schedule, which asks the key for it.
type xwingKEM struct{ hpke.KEM }

func (xwingKEM) ID() uint16 { return 0x004d }

func (k xwingKEM) NewPublicKey(b []byte) (hpke.PublicKey, error) {
	key, err := k.KEM.NewPublicKey(b)
	return xwingPublicKey{key}, err
}

func (k xwingKEM) NewPrivateKey(b []byte) (hpke.PrivateKey, error) {
	key, err := k.KEM.NewPrivateKey(b)
	return xwingPrivateKey{key}, err
}

type xwingPublicKey struct{ hpke.PublicKey }

func (k xwingPublicKey) KEM() hpke.KEM { return xwingKEM{k.PublicKey.KEM()} }

type xwingPrivateKey struct{ hpke.PrivateKey }

func (k xwingPrivateKey) KEM() hpke.KEM { return xwingKEM{k.PrivateKey.KEM()} }
