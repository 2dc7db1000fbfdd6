package wallet

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/common/lru"
	"github.com/ethereum/go-ethereum/crypto"
)

// TypedData is an EIP-712 value: one flat struct in a domain. That covers
// AZZLE's acceptance and EIP-3009's transfer authorization.
type TypedData struct {
	Domain Domain
	// Type is the struct's name, such as "TransferWithAuthorization".
	Type string
	// Fields are the struct's members, in the order of their declaration.
	Fields []Field
}

// A Domain keeps a signature from being used for another purpose or chain.
type Domain struct {
	Name    string
	Version string
	ChainID uint64
	// VerifyingContract is left out of the domain if it is zero.
	VerifyingContract common.Address
}

// A Field is a member of a [TypedData] struct, with its value.
type Field struct {
	name string
	kind fieldKind   // empty if the value was out of range
	word common.Hash // the value as EIP-712 encodes it
	text string      // the value of a string, whose word is only its hash
}

type fieldKind string

const (
	kindAddress fieldKind = "address"
	kindBytes32 fieldKind = "bytes32"
	kindString  fieldKind = "string"
	kindUint256 fieldKind = "uint256"
)

const domainType = "EIP712Domain"

// AddressField returns a member of type address.
func AddressField(name string, value common.Address) Field {
	return Field{name: name, kind: kindAddress, word: common.BytesToHash(value[:])}
}

// Bytes32Field returns a member of type bytes32.
func Bytes32Field(name string, value [32]byte) Field {
	return Field{name: name, kind: kindBytes32, word: value}
}

// Uint256Field returns a member of type uint256. If value is nil or out of
// range, the [TypedData] that holds it cannot be hashed or signed.
func Uint256Field(name string, value *big.Int) Field {
	f := Field{name: name}
	if value != nil && value.Sign() >= 0 && value.BitLen() <= 256 {
		f.kind = kindUint256
		value.FillBytes(f.word[:])
	}
	return f
}

func stringField(name, value string) Field {
	return Field{name: name, kind: kindString, word: crypto.Keccak256Hash([]byte(value)), text: value}
}

func (d *Domain) fields() []Field {
	chainID := Field{name: "chainId", kind: kindUint256}
	binary.BigEndian.PutUint64(chainID.word[24:], d.ChainID)
	fields := append(make([]Field, 0, 4), stringField("name", d.Name), stringField("version", d.Version), chainID)
	if d.VerifyingContract != (common.Address{}) {
		fields = append(fields, AddressField("verifyingContract", d.VerifyingContract))
	}
	return fields
}

// separators holds the hashes of recent domains. A program has few, and each costs five runs of Keccak.
var separators = lru.NewCache[Domain, common.Hash](64)

func (d *Domain) separator() common.Hash {
	hash, known := separators.Get(*d)
	if !known {
		hash = hashStruct(domainType, d.fields())
		separators.Add(*d, hash)
	}
	return hash
}

// Hash returns the hash that a signature of d signs.
func (d *TypedData) Hash() (common.Hash, error) {
	if err := d.check(); err != nil {
		return common.Hash{}, err
	}
	domain, message := d.Domain.separator(), hashStruct(d.Type, d.Fields)
	return crypto.Keccak256Hash([]byte("\x19\x01"), domain[:], message[:]), nil
}

// SignedBy reports whether signature, in hex after "0x", is signer's signature of d.
func (d *TypedData) SignedBy(signer common.Address, signature string) bool {
	hash, hashErr := d.Hash()
	raw, hexErr := hexutil.Decode(signature)
	if hashErr != nil || hexErr != nil {
		return false
	}
	found, err := RecoverEVM(hash, raw)
	return err == nil && found == signer
}

func (d *TypedData) check() error {
	if d == nil || d.Type == "" || d.Type == domainType {
		return errors.New("wallet: typed data: set Type to the name of the struct")
	}
	for _, f := range d.Fields {
		if f.kind == "" {
			return fmt.Errorf("wallet: typed data: %s.%s must be a number from 0 to 2^256-1", d.Type, f.name)
		}
	}
	return nil
}

func hashStruct(name string, fields []Field) common.Hash {
	buf := append(make([]byte, 0, 256), name...)
	buf = append(buf, '(')
	for i, f := range fields {
		if i > 0 {
			buf = append(buf, ',')
		}
		buf = append(append(append(buf, f.kind...), ' '), f.name...)
	}
	typeHash := crypto.Keccak256Hash(append(buf, ')'))

	buf = append(buf[:0], typeHash[:]...)
	for _, f := range fields {
		buf = append(buf, f.word[:]...)
	}
	return crypto.Keccak256Hash(buf)
}

// MarshalJSON writes d as the second parameter of eth_signTypedData_v4.
// Numbers are decimal strings, which JavaScript reads without rounding.
func (d TypedData) MarshalJSON() ([]byte, error) {
	if err := d.check(); err != nil {
		return nil, err
	}
	domainMembers, domain := structJSON(d.Domain.fields())
	members, message := structJSON(d.Fields)
	return json.Marshal(struct {
		Types       map[string][]memberJSON `json:"types"`
		PrimaryType string                  `json:"primaryType"`
		Domain      map[string]string       `json:"domain"`
		Message     map[string]string       `json:"message"`
	}{map[string][]memberJSON{domainType: domainMembers, d.Type: members}, d.Type, domain, message})
}

type memberJSON struct {
	Name string    `json:"name"`
	Type fieldKind `json:"type"`
}

func structJSON(fields []Field) (members []memberJSON, values map[string]string) {
	members = make([]memberJSON, len(fields))
	values = make(map[string]string, len(fields))
	for i, f := range fields {
		members[i] = memberJSON{f.name, f.kind}
		values[f.name] = f.value()
	}
	return members, values
}

func (f Field) value() string {
	switch f.kind {
	case kindAddress:
		return common.BytesToAddress(f.word[:]).Hex()
	case kindUint256:
		return f.word.Big().String()
	case kindString:
		return f.text
	default:
		return f.word.Hex()
	}
}
