package identity

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"crypto/sha512"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/accounts"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"google.golang.org/protobuf/proto"

	"github.com/souk/souk/internal/evmsig"
	"github.com/souk/souk/xmtp/internal/pb"
)

// A ContractVerifier asks a chain whether a smart-contract wallet signed a hash.
type ContractVerifier interface {
	// VerifyContractSignature fails only when it got no verdict.
	VerifyContractSignature(ctx context.Context, check *pb.ContractCheck) (valid bool, err error)
}

// A signer is who made a signature that verified.
type signer struct {
	Member
	chain  string // a smart-contract wallet's chain id in decimal, otherwise empty
	legacy bool
	mark   string // what is remembered of the signature, to refuse it in later updates
}

// A verifier checks the signatures of one update.
type verifier struct {
	text       string
	walletHash []byte
	digest     [sha512.Size]byte
	contracts  ContractVerifier
	verified   map[string]signer // one signature usually serves several actions
}

func newVerifier(text string, contracts ContractVerifier) *verifier {
	return &verifier{text, accounts.TextHash([]byte(text)), sha512.Sum512([]byte(text)), contracts, map[string]signer{}}
}

func (v *verifier) verify(ctx context.Context, signature *pb.Signature) (signer, error) {
	encoded, err := proto.Marshal(signature)
	if err != nil {
		return signer{}, err
	}
	s, ok := v.verified[string(encoded)]
	if ok {
		return s, nil
	}
	switch signature := signature.GetKind().(type) {
	case *pb.Signature_Wallet:
		s, err = recoverWallet(v.walletHash, signature.Wallet.GetSignature())
	case *pb.Signature_Contract:
		s, err = v.contract(ctx, signature.Contract)
	case *pb.Signature_Installation:
		s, err = v.installation(signature.Installation)
	case *pb.Signature_Legacy:
		s, err = v.legacy(signature.Legacy)
	case *pb.Signature_Passkey:
		s, err = verifyPasskey(v.text, signature.Passkey)
	default:
		err = errors.New("a signature is missing")
	}
	if err == nil {
		v.verified[string(encoded)] = s
	}
	return s, err
}

func recoverWallet(hash, signature []byte) (signer, error) {
	if len(signature) != crypto.SignatureLength {
		return signer{}, fmt.Errorf("a wallet's signature has %d bytes, want %d", len(signature), crypto.SignatureLength)
	}
	// libxmtp negates a high s but leaves v as it is, unlike other libraries.
	low := bytes.Clone(signature)
	s := new(big.Int).SetBytes(low[32:64])
	if negated := new(big.Int).Sub(crypto.S256().Params().N, s); negated.Sign() > 0 && negated.Cmp(s) < 0 {
		negated.FillBytes(low[32:64])
	}
	address, err := evmsig.Recover(common.Hash(hash), low)
	return signer{Member: Address(address), mark: string(low)}, err
}

func (v *verifier) installation(s *pb.KeySignature) (signer, error) {
	key := s.GetPublicKey()
	if len(key) != ed25519.PublicKeySize || ed25519.VerifyWithOptions(key, v.digest[:], s.GetSignature(), installationScheme) != nil {
		return signer{}, errors.New("an installation's signature is wrong")
	}
	return signer{Member: Installation(key), mark: string(s.GetSignature())}, nil
}

var accountID = regexp.MustCompile(`^eip155:([0-9]{1,32}):((?:0x)?[0-9a-fA-F]{40})$`)

func (v *verifier) contract(ctx context.Context, s *pb.ContractSignature) (signer, error) {
	parts := accountID.FindStringSubmatch(s.GetAccountId())
	if parts == nil {
		return signer{}, errors.New("a smart-contract wallet's account id is not eip155:CHAIN:ADDRESS")
	}
	chain, err := strconv.ParseUint(parts[1], 10, 64)
	if err != nil {
		return signer{}, errors.New("a smart-contract wallet's chain id is too large")
	}
	valid, err := v.contracts.VerifyContractSignature(ctx, &pb.ContractCheck{
		AccountId: s.GetAccountId(), BlockNumber: new(s.GetBlockNumber()), Signature: s.GetSignature(), Hash: v.walletHash,
	})
	if err != nil {
		return signer{}, fmt.Errorf("%w: %w", ErrNoVerdict, err)
	}
	if !valid {
		return signer{}, errors.New("a smart-contract wallet's signature is wrong")
	}
	return signer{Member: Member{KindAddress, strings.ToLower(parts[2])}, chain: strconv.FormatUint(chain, 10), mark: string(s.GetSignature())}, nil
}

// legacy returns the wallet behind a key of XMTP v2. The mark is the wallet's
// signature of that key, so the key serves for one update only.
func (v *verifier) legacy(s *pb.LegacySignature) (signer, error) {
	delegate, err := recoverWallet(v.walletHash, s.GetSignature().GetSignature())
	if err != nil {
		return signer{}, err
	}
	var key pb.LegacyKey
	delegation := s.GetDelegation()
	if proto.Unmarshal(delegation.GetKey(), &key) != nil || !isKeyOf(key.GetSecp256K1().GetPoint(), delegate.Member) {
		return signer{}, errors.New("a legacy signature is not by its key")
	}
	proof := delegation.GetProof().GetWallet()
	if proof == nil {
		proof = delegation.GetProof().GetEcdsa()
	}
	text := fmt.Appendf(nil, "XMTP : Create Identity\n%x\n\nFor more info: https://xmtp.org/signatures/", delegation.GetKey())
	owner, err := recoverWallet(accounts.TextHash(text), slices.Concat(proof.GetRs(), []byte{byte(proof.GetRecovery())}))
	owner.legacy = true
	return owner, err
}

// The tags of SEC 1 points that give x alone.
const (
	evenPoint    = 2
	compactPoint = 5
)

func isKeyOf(point []byte, address Member) bool {
	if len(point) > 0 && point[0] == compactPoint {
		point = slices.Concat([]byte{evenPoint}, point[1:])
	}
	key, err := crypto.UnmarshalPubkey(point)
	if err != nil {
		key, err = crypto.DecompressPubkey(point)
	}
	return err == nil && Address(crypto.PubkeyToAddress(*key)) == address
}
