package identity_test

import (
	"bytes"
	"context"
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"time"

	geth "github.com/ethereum/go-ethereum/crypto"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/souk/souk/xmtp/internal/identity"
	"github.com/souk/souk/xmtp/internal/pb"
)

// Texts and signatures are made here from the protocol's description, with none of the package's code.

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type actor struct {
	kind identity.Kind
	id   string
	sign func(text string) *pb.Signature
}

func (a actor) member() identity.Member { return identity.Member{Kind: a.kind, ID: a.id} }

func (a actor) named(id string) actor { a.id = id; return a }

func (a actor) inbox(nonce int) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, a.id, nonce)))
}

// altered is a whose signatures are changed after they are made.
func (a actor) altered(change func(*pb.Signature)) actor {
	sign := a.sign
	a.sign = func(text string) *pb.Signature {
		s := sign(text)
		change(s)
		return s
	}
	return a
}

func (a actor) wire() *pb.Member {
	switch a.kind {
	case identity.KindInstallation:
		return &pb.Member{Kind: &pb.Member_InstallationKey{InstallationKey: must(hex.DecodeString(a.id))}}
	case identity.KindPasskey:
		return &pb.Member{Kind: &pb.Member_Passkey{Passkey: &pb.Passkey{Key: must(hex.DecodeString(a.id))}}}
	}
	return &pb.Member{Kind: &pb.Member_Address{Address: a.id}}
}

func (a actor) wireKind() pb.IdentifierKind {
	if a.kind == identity.KindPasskey {
		return 2
	}
	return 0
}

func seed(name string) []byte { return geth.Keccak256([]byte(name)) }

func secpKey(name string) *ecdsa.PrivateKey { return must(geth.ToECDSA(seed(name))) }

func personalHash(text string) []byte {
	return geth.Keccak256(fmt.Appendf(nil, "\x19Ethereum Signed Message:\n%d%s", len(text), text))
}

func personalSign(key *ecdsa.PrivateKey, text string) []byte {
	signature := must(geth.Sign(personalHash(text), key))
	signature[64] += 27
	return signature
}

func eoa(name string) actor {
	key := secpKey(name)
	return actor{identity.KindAddress, strings.ToLower(geth.PubkeyToAddress(key.PublicKey).Hex()), func(text string) *pb.Signature {
		return &pb.Signature{Kind: &pb.Signature_Wallet{Wallet: &pb.WalletSignature{Signature: personalSign(key, text)}}}
	}}
}

// contract has the address of eoa(name), and signs as [chains] expects.
func contract(name string, chain int) actor {
	a := eoa(name)
	account := fmt.Sprintf("eip155:%d:%s", chain, geth.PubkeyToAddress(secpKey(name).PublicKey))
	a.sign = func(text string) *pb.Signature {
		return &pb.Signature{Kind: &pb.Signature_Contract{Contract: &pb.ContractSignature{
			AccountId: account, BlockNumber: 7, Signature: append([]byte(account), personalHash(text)...),
		}}}
	}
	return a
}

type chains struct {
	down  error
	asked int
}

func (c *chains) VerifyContractSignature(_ context.Context, check *pb.ContractCheck) (bool, error) {
	c.asked++
	return check.GetBlockNumber() == 7 && bytes.Equal(check.Signature, append([]byte(check.AccountId), check.Hash...)), c.down
}

// legacy signs for eoa(name) with a key of XMTP v2.
func legacy(name, keyName string) actor {
	a, key := eoa(name), secpKey(keyName)
	field := func(number protowire.Number, b []byte) []byte {
		return protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), b)
	}
	encoded := append([]byte{0x08, 0x01}, field(3, field(1, geth.FromECDSAPub(&key.PublicKey)))...)
	a.sign = func(text string) *pb.Signature {
		proof := personalSign(secpKey(name), "XMTP : Create Identity\n"+hex.EncodeToString(encoded)+"\n\nFor more info: https://xmtp.org/signatures/")
		compact := &pb.LegacyDelegation_Compact{Rs: proof[:64], Recovery: uint32(proof[64] - 27)}
		return &pb.Signature{Kind: &pb.Signature_Legacy{Legacy: &pb.LegacySignature{
			Delegation: &pb.LegacyDelegation{Key: encoded, Proof: &pb.LegacyDelegation_Proof{Kind: &pb.LegacyDelegation_Proof_Wallet{Wallet: compact}}},
			Signature:  &pb.WalletSignature{Signature: personalSign(key, text)},
		}}}
	}
	return a
}

func app(name string) actor {
	return appSigning(name, &ed25519.Options{Hash: crypto.SHA512, Context: "IDENTITY UPDATE SIGNATURE"})
}

func appSigning(name string, scheme *ed25519.Options) actor {
	key := ed25519.NewKeyFromSeed(seed(name))
	return actor{identity.KindInstallation, hex.EncodeToString(key[32:]), func(text string) *pb.Signature {
		digest := sha512.Sum512([]byte(text))
		return &pb.Signature{Kind: &pb.Signature_Installation{Installation: &pb.KeySignature{Signature: must(key.Sign(nil, digest[:], scheme)), PublicKey: key[32:]}}}
	}}
}

const clientData = `{"type":"webauthn.get","challenge":"TEXT","origin":"https://example.org","extra":{"challenge":1}}`

func passkey(name string) actor { return passkeyWith(name, clientData, false) }

func passkeyWith(name, clientData string, compressed bool) actor {
	key := must(ecdsa.ParseRawPrivateKey(elliptic.P256(), seed(name)))
	point := must(key.PublicKey.Bytes())
	if compressed {
		point = append([]byte{2 + point[64]&1}, point[1:33]...)
	}
	return actor{identity.KindPasskey, hex.EncodeToString(point), func(text string) *pb.Signature {
		data := []byte(strings.ReplaceAll(clientData, "TEXT", base64.RawURLEncoding.EncodeToString([]byte(text))))
		authenticator, dataHash := seed("authenticator"), sha256.Sum256(data)
		hash := sha256.Sum256(slices.Concat(authenticator, dataHash[:]))
		return &pb.Signature{Kind: &pb.Signature_Passkey{Passkey: &pb.PasskeySignature{
			PublicKey: point, Signature: must(ecdsa.SignASN1(rand.Reader, key, hash[:])), AuthenticatorData: authenticator, ClientDataJson: data,
		}}}
	}}
}

// An action is its lines of the text, and how to sign it.
type action struct {
	lines string
	build func(text string) *pb.Action
}

func create(owner actor, nonce uint64) action {
	return action{"- Create inbox\n  (Owner: " + owner.id + ")", func(text string) *pb.Action {
		return &pb.Action{Kind: &pb.Action_Create{Create: &pb.CreateInbox{Identifier: owner.id, Kind: owner.wireKind(), Nonce: nonce, Signature: owner.sign(text)}}}
	}}
}

func add(by, m actor) action {
	lines := map[identity.Kind]string{
		identity.KindAddress:      "- Link address to inbox\n  (Address: ",
		identity.KindInstallation: "- Grant messaging access to app\n  (ID: ",
		identity.KindPasskey:      "- Link passkey to inbox\n  (Passkey: ",
	}
	return action{lines[m.kind] + m.id + ")", func(text string) *pb.Action {
		return &pb.Action{Kind: &pb.Action_Add{Add: &pb.AddMember{Member: m.wire(), ExistingSignature: by.sign(text), NewSignature: m.sign(text)}}}
	}}
}

func revoke(by, m actor) action {
	lines := map[identity.Kind]string{
		identity.KindAddress:      "- Unlink address from inbox\n  (Address: ",
		identity.KindInstallation: "- Revoke messaging access from app\n  (ID: ",
		identity.KindPasskey:      "- Unlink passkey from inbox\n  (Passkey: ",
	}
	return action{lines[m.kind] + m.id + ")", func(text string) *pb.Action {
		return &pb.Action{Kind: &pb.Action_Revoke{Revoke: &pb.RevokeMember{Member: m.wire(), Signature: by.sign(text)}}}
	}}
}

func handOver(by, to actor) action {
	return action{"- Change inbox recovery address\n  (Address: " + to.id + ")", func(text string) *pb.Action {
		return &pb.Action{Kind: &pb.Action_ChangeRecovery{ChangeRecovery: &pb.ChangeRecovery{Identifier: to.id, Kind: to.wireKind(), Signature: by.sign(text)}}}
	}}
}

var epoch = time.Date(2026, 3, 4, 5, 6, 0, 999_999_999, time.UTC)

// entry is signed at the given second, below 60, and has ten times that as its sequence id.
func entry(inboxID string, second int, actions ...action) *pb.IdentityLogEntry {
	var lines []string
	for _, a := range actions {
		lines = append(lines, a.lines)
	}
	text := fmt.Sprintf("XMTP : Authenticate to inbox\n\nInbox ID: %s\nCurrent time: 2026-03-04T05:06:%02dZ\n\n%s\n\nFor more info: https://xmtp.org/signatures",
		inboxID, second, strings.Join(lines, "\n"))
	update := &pb.IdentityUpdate{InboxId: inboxID, ClientTimestampNs: uint64(epoch.Add(time.Duration(second) * time.Second).UnixNano())}
	for _, a := range actions {
		update.Actions = append(update.Actions, a.build(text))
	}
	return &pb.IdentityLogEntry{SequenceId: uint64(10 * second), Update: update}
}
