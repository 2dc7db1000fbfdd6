package identity

import (
	"context"
	"crypto"
	"crypto/ed25519"
	"crypto/sha512"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/accounts"
	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/xmtp/internal/pb"
)

// Wallet is the part of wallet.EVMSigner that signs updates. Each update asks it for one signature.
type Wallet interface {
	Address() common.Address
	SignMessage(ctx context.Context, msg []byte) ([]byte, error)
}

// installationScheme is Ed25519ph.
var installationScheme = &ed25519.Options{Hash: crypto.SHA512, Context: "IDENTITY UPDATE SIGNATURE"}

// CreateInbox returns the update that creates the wallet's inbox with its first installation.
func CreateInbox(ctx context.Context, w Wallet, nonce uint64, installation ed25519.PrivateKey, now time.Time) (*pb.IdentityUpdate, error) {
	owner := Address(w.Address())
	d := newDraft(owner.InboxID(nonce), now)
	d.append(&pb.Action{Kind: &pb.Action_Create{Create: &pb.CreateInbox{
		Identifier: owner.ID, Nonce: nonce, Kind: pb.IdentifierKind_IDENTIFIER_ETHEREUM, Signature: d.byWallet,
	}}})
	d.add(installation)
	return d.sign(ctx, w)
}

// AddInstallation returns the update that adds an installation to an inbox of the wallet's.
func AddInstallation(ctx context.Context, w Wallet, inboxID string, installation ed25519.PrivateKey, now time.Time) (*pb.IdentityUpdate, error) {
	d := newDraft(inboxID, now)
	d.add(installation)
	return d.sign(ctx, w)
}

// RevokeInstallations returns the update that removes installations from an inbox.
// The wallet must be its [State.Recovery].
func RevokeInstallations(ctx context.Context, w Wallet, inboxID string, installations []ed25519.PublicKey, now time.Time) (*pb.IdentityUpdate, error) {
	if len(installations) == 0 {
		return nil, errors.New("no installation to revoke")
	}
	d := newDraft(inboxID, now)
	for _, key := range installations {
		d.append(&pb.Action{Kind: &pb.Action_Revoke{Revoke: &pb.RevokeMember{Member: installationMember(key), Signature: d.byWallet}}})
	}
	return d.sign(ctx, w)
}

// A draft is an update whose actions point to signatures that are filled in once its text is known.
type draft struct {
	update                   *pb.IdentityUpdate
	byWallet, byInstallation *pb.Signature
	installation             ed25519.PrivateKey
}

func newDraft(inboxID string, now time.Time) *draft {
	return &draft{
		update:   &pb.IdentityUpdate{InboxId: inboxID, ClientTimestampNs: uint64(now.UnixNano())},
		byWallet: &pb.Signature{}, byInstallation: &pb.Signature{},
	}
}

func (d *draft) append(action *pb.Action) { d.update.Actions = append(d.update.Actions, action) }

func (d *draft) add(installation ed25519.PrivateKey) {
	d.installation = installation
	d.append(&pb.Action{Kind: &pb.Action_Add{Add: &pb.AddMember{
		Member: installationMember(publicKey(installation)), ExistingSignature: d.byWallet, NewSignature: d.byInstallation,
	}}})
}

func (d *draft) sign(ctx context.Context, w Wallet) (*pb.IdentityUpdate, error) {
	text, err := SignatureText(d.update)
	if err != nil {
		return nil, err
	}
	signature, err := w.SignMessage(ctx, []byte(text))
	if err != nil {
		return nil, fmt.Errorf("sign the identity update: %w", err)
	}
	if s, err := recoverWallet(accounts.TextHash([]byte(text)), signature); err != nil || s.Member != Address(w.Address()) {
		return nil, fmt.Errorf("sign the identity update: the signer's answer is not an EIP-191 signature by %s", w.Address())
	}
	d.byWallet.Kind = &pb.Signature_Wallet{Wallet: &pb.WalletSignature{Signature: signature}}
	if d.installation != nil {
		digest := sha512.Sum512([]byte(text))
		if signature, err = d.installation.Sign(nil, digest[:], installationScheme); err != nil {
			return nil, err
		}
		d.byInstallation.Kind = &pb.Signature_Installation{Installation: &pb.KeySignature{Signature: signature, PublicKey: publicKey(d.installation)}}
	}
	return d.update, nil
}

func installationMember(key []byte) *pb.Member {
	return &pb.Member{Kind: &pb.Member_InstallationKey{InstallationKey: key}}
}

func publicKey(key ed25519.PrivateKey) []byte { return key.Public().(ed25519.PublicKey) }
