package identity

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strconv"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/souk/souk/xmtp/internal/pb"
)

// DefaultNonce is the nonce with which the official Node SDK creates inboxes.
const DefaultNonce = 1

// Kind says what a member of an inbox is.
type Kind uint8

// The kinds of member.
const (
	KindAddress Kind = iota + 1
	KindInstallation
	KindPasskey
)

// A Member is an address, installation or passkey. Members can be compared with ==.
type Member struct {
	Kind Kind
	// ID is an address with its 0x, or a key in hex. Every signer's is in lower case. An address
	// that an update merely names keeps its spelling, so one in mixed case matches no signer.
	ID string
}

// Address returns the member that a wallet is.
func Address(address common.Address) Member { return Member{KindAddress, hexutil.Encode(address[:])} }

// Installation returns the member that an installation key is.
func Installation(key []byte) Member { return Member{KindInstallation, hex.EncodeToString(key)} }

func passkey(key []byte) Member { return Member{KindPasskey, hex.EncodeToString(key)} }

// InboxID returns the id of the inbox that m creates with the given nonce.
// An address may also belong to an inbox that it did not create: ask the node first.
func (m Member) InboxID(nonce uint64) string {
	sum := sha256.Sum256(strconv.AppendUint([]byte(m.ID), nonce, 10))
	return hex.EncodeToString(sum[:])
}

// ValidInboxID reports whether id has the form of an inbox id.
func ValidInboxID(id string) bool {
	b, err := hex.DecodeString(id)
	return err == nil && len(b) == sha256.Size && hex.EncodeToString(b) == id
}

func parseMember(m *pb.Member) (Member, error) {
	switch m := m.GetKind().(type) {
	case *pb.Member_Address:
		return Member{KindAddress, m.Address}, nil
	case *pb.Member_InstallationKey:
		return Installation(m.InstallationKey), nil
	case *pb.Member_Passkey:
		return passkey(m.Passkey.GetKey()), nil
	}
	return Member{}, errors.New("it names no member")
}

// parseIdentifier reads any kind but a passkey as an address.
func parseIdentifier(id string, kind pb.IdentifierKind) (Member, error) {
	if kind != pb.IdentifierKind_IDENTIFIER_PASSKEY {
		return Member{KindAddress, id}, nil
	}
	key, err := hex.DecodeString(id)
	if err != nil {
		return Member{}, errors.New("its passkey is not hex")
	}
	return passkey(key), nil
}
