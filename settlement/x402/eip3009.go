package x402

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"regexp"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/wallet"
)

// EVMPayload is the payload of an exact payment on an EVM network.
type EVMPayload struct {
	Signature     hexutil.Bytes `json:"signature"`
	Authorization Authorization `json:"authorization"`
}

// MarshalJSON implements [json.Marshaler].
func (p EVMPayload) MarshalJSON() ([]byte, error) {
	b := hex.AppendEncode(append(make([]byte, 0, 512), `{"signature":"0x`...), p.Signature)
	return append(p.Authorization.appendJSON(append(b, `","authorization":`...)), '}'), nil
}

// Authorization lets anyone move Value from From to To, once, as EIP-3009 defines.
type Authorization struct {
	From, To common.Address
	Value    *big.Int
	// ValidAfter and ValidBefore bound the block's time, in Unix seconds. Both ends are excluded.
	ValidAfter, ValidBefore *big.Int
	Nonce                   common.Hash
}

// TypedData returns what the authorization's signature signs, in a token's domain.
func (a *Authorization) TypedData(domain wallet.Domain) *wallet.TypedData {
	return &wallet.TypedData{Domain: domain, Type: "TransferWithAuthorization", Fields: []wallet.Field{
		wallet.AddressField("from", a.From),
		wallet.AddressField("to", a.To),
		wallet.Uint256Field("value", a.Value),
		wallet.Uint256Field("validAfter", a.ValidAfter),
		wallet.Uint256Field("validBefore", a.ValidBefore),
		wallet.Bytes32Field("nonce", a.Nonce),
	}}
}

type authorizationJSON struct {
	From        string      `json:"from"`
	To          string      `json:"to"`
	Value       string      `json:"value"`
	ValidAfter  string      `json:"validAfter"`
	ValidBefore string      `json:"validBefore"`
	Nonce       common.Hash `json:"nonce"`
}

// MarshalJSON writes addresses with their checksums, and numbers as decimal strings.
func (a Authorization) MarshalJSON() ([]byte, error) { return a.appendJSON(nil), nil }

// appendJSON needs no escaping, since all that it writes is hex or decimal.
func (a *Authorization) appendJSON(b []byte) []byte {
	return fmt.Appendf(b, `{"from":"%s","to":"%s","value":"%s","validAfter":"%s","validBefore":"%s","nonce":"%s"}`,
		a.From.Hex(), a.To.Hex(), a.Value.String(), a.ValidAfter.String(), a.ValidBefore.String(), a.Nonce.Hex())
}

var decimalWord = regexp.MustCompile(`^[0-9]{1,78}$`)

// UnmarshalJSON implements [json.Unmarshaler].
func (a *Authorization) UnmarshalJSON(data []byte) error {
	var text authorizationJSON
	err := json.Unmarshal(data, &text)
	address := func(name, value string) common.Address {
		if err == nil && !common.IsHexAddress(value) {
			err = fmt.Errorf("x402: authorization.%s is not an EVM address", name)
		}
		return common.HexToAddress(value)
	}
	number := func(name, value string) *big.Int {
		if decimalWord.MatchString(value) {
			if n, _ := new(big.Int).SetString(value, 10); n.BitLen() <= 256 {
				return n
			}
		}
		if err == nil {
			err = fmt.Errorf("x402: authorization.%s is %s; want a decimal string of at most 256 bits", name, httpx.Quote(value))
		}
		return nil
	}
	*a = Authorization{
		From: address("from", text.From), To: address("to", text.To), Value: number("value", text.Value),
		ValidAfter: number("validAfter", text.ValidAfter), ValidBefore: number("validBefore", text.ValidBefore), Nonce: text.Nonce,
	}
	return err
}

// ParseEVMPayload reads a [Payment.Payload]. It does not check the signature.
func ParseEVMPayload(raw json.RawMessage) (*EVMPayload, error) {
	payload := new(EVMPayload)
	if err := json.Unmarshal(raw, payload); err != nil {
		return nil, err
	}
	if payload.Authorization.Value == nil {
		return nil, errors.New("x402: the payload has no authorization")
	}
	return payload, nil
}

// evmPaymentID hashes what the token allows only once. One signature has several spellings.
func evmPaymentID(raw json.RawMessage) (paymentID, error) {
	payload, err := ParseEVMPayload(raw)
	if err != nil {
		return paymentID{}, err
	}
	return paymentID(crypto.Keccak256Hash(payload.Authorization.From[:], payload.Authorization.Nonce[:])), nil
}

// usdcNames has the name in USDC's EIP-712 domain, which differs between chains.
var usdcNames = map[money.Network]string{money.Base: "USD Coin", money.BaseSepolia: "USDC", money.Devnet: "USD Coin"}

// usdcDomain returns the name and version of asset's domain, if it is a USDC that we know.
func usdcDomain(asset money.Asset) (name, version string, ok bool) {
	usdc, _ := money.USDC(asset.Network)
	name, ok = usdcNames[asset.Network]
	return name, "2", ok && usdc.Is(asset)
}
