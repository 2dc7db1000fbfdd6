package negotiation

import (
	"context"
	"fmt"
	"reflect"

	"github.com/ethereum/go-ethereum/accounts"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/internal/jsjson"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/wallet"
)

const linkKind = "IdentityLink"

// An IdentityLink is a wallet's statement that it speaks through an XMTP
// installation. AZZLE's SDK drops the envelopes of a peer whose link it lacks.
// It travels bare: inside an envelope it is valid, but introduces nobody.
type IdentityLink struct {
	// Key and IssuedAt are signed as text, exactly as they are written.
	Key       string         `json:"xmtpPublicKey"`
	Address   common.Address `json:"evmAddress"`
	IssuedAt  string         `json:"issuedAt"`
	Signature string         `json:"signature"`
}

// Digest returns what the wallet signs, under the EIP-191 prefix.
func (l *IdentityLink) Digest() common.Hash {
	return crypto.Keccak256Hash([]byte(l.Key), l.Address[:], []byte(l.IssuedAt))
}

// Sign sets Address and Signature, and returns the link as a message.
func (l *IdentityLink) Sign(ctx context.Context, signer wallet.EVMSigner, version settlement.Version) ([]byte, error) {
	p, err := protocolOf(version)
	if err != nil {
		return nil, err
	}
	l.Address = signer.Address()
	signature, err := signer.SignMessage(ctx, l.Digest().Bytes())
	if err != nil {
		return nil, fmt.Errorf("negotiation: sign identity link: %w", err)
	}
	l.Signature = hexutil.Encode(signature)
	_, tree, err := p.payloadTree(l)
	if err == nil {
		_, err = p.readLink(tree)
	}
	if err != nil {
		return nil, err
	}
	return jsjson.Sorted(tree), nil
}

// ParseLink reads a bare link and verifies its signature. Anyone can repeat a
// link, so that alone says nothing of who sent it.
func ParseLink(text []byte, version settlement.Version) (*IdentityLink, error) {
	p, err := protocolOf(version)
	if err != nil {
		return nil, err
	}
	tree, err := parseTree(text)
	if err != nil {
		return nil, err
	}
	return p.readLink(tree)
}

func (p *protocol) readLink(tree jsjson.Object) (*IdentityLink, error) {
	if err := p.link.Validate(tree); err != nil {
		return nil, refuse(ErrInvalid, "identity link: %w", err)
	}
	if _, err := wallet.ParseEVMAddress(tree["evmAddress"].(string)); err != nil {
		return nil, refuse(ErrInvalid, "identity link: %w", err)
	}
	var l IdentityLink
	p.read(reflect.ValueOf(&l).Elem(), tree)
	signature, err := hexutil.Decode(l.Signature)
	if err != nil {
		return nil, refuse(ErrInvalid, "identity link: signature: %w", err)
	}
	signer, err := wallet.RecoverEVM(common.Hash(accounts.TextHash(l.Digest().Bytes())), signature)
	if err != nil || signer != l.Address {
		return nil, refuse(ErrImpostor, "the identity link is not signed by %s", l.Address)
	}
	return &l, nil
}
