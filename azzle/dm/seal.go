package dm

import (
	"context"
	"crypto/cipher"
	"errors"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/xmtp"
)

var errUnreadable = errors.New("dm: a stored message is damaged, or was sealed under another key")

// A seal encrypts what waits at the desk. Each text is bound to its place, so that none can stand in for another.
type seal struct {
	key    func(context.Context) (*xmtp.SealingKey, error)
	loaded atomic.Pointer[cipher.AEAD]
}

func (d desk) placeOfLetter(to common.Address) string { return d.wallet + " to " + to.Hex() }
func (d desk) placeOfArrival(id string) string        { return d.wallet + " got " + id }

func (s *seal) ready() bool { return s.loaded.Load() != nil }

func (s *seal) cipher(ctx context.Context) (cipher.AEAD, error) {
	if c := s.loaded.Load(); c != nil {
		return *c, nil
	}
	key, err := s.key(ctx)
	if err != nil {
		return nil, err
	}
	c, err := key.Cipher("relay")
	if err == nil {
		s.loaded.Store(&c)
	}
	return c, err
}

func (s *seal) close(ctx context.Context, place string, text []byte) ([]byte, error) {
	c, err := s.cipher(ctx)
	if err != nil {
		return nil, err
	}
	return c.Seal(nil, nil, text, []byte(place)), nil
}

func (s *seal) open(ctx context.Context, place string, sealed []byte) ([]byte, error) {
	c, err := s.cipher(ctx)
	if err != nil {
		return nil, err
	}
	text, err := c.Open(nil, nil, sealed, []byte(place))
	if err != nil {
		return nil, errUnreadable
	}
	return text, nil
}
