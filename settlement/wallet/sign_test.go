package wallet_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/accounts"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/signer/core/apitypes"
	"pgregory.net/rapid"

	"github.com/souk/souk/settlement/wallet"
)

var typedData = rapid.Custom(func(t *rapid.T) *wallet.TypedData {
	word := rapid.SliceOfN(rapid.Byte(), 0, 32)
	data := &wallet.TypedData{
		Domain: wallet.Domain{
			Name:              rapid.StringN(1, 40, -1).Draw(t, "name"),
			Version:           rapid.StringN(1, 4, -1).Draw(t, "version"),
			ChainID:           rapid.Uint64().Draw(t, "chain"),
			VerifyingContract: common.BytesToAddress(word.Draw(t, "contract")),
		},
		Type: rapid.StringMatching(`[A-Z][a-z]{1,20}`).Draw(t, "type"),
	}
	for i, value := range rapid.SliceOfN(word, 1, 12).Draw(t, "values") {
		name := fmt.Sprint("field", i)
		data.Fields = append(data.Fields, []wallet.Field{
			wallet.AddressField(name, common.BytesToAddress(value)),
			wallet.Bytes32Field(name, common.BytesToHash(value)),
			wallet.Uint256Field(name, new(big.Int).SetBytes(value)),
		}[rapid.IntRange(0, 2).Draw(t, "kind")])
	}
	return data
})

// go-ethereum plays the remote signer: it is given only the JSON.
func TestTypedDataAgreesWithGoEthereum(t *testing.T) {
	key := wallet.GenerateEVMKey()
	for seed := range 300 {
		data := typedData.Example(seed)
		text := must(json.Marshal(data))
		var remote apitypes.TypedData
		if err := json.Unmarshal(text, &remote); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		want, _, err := apitypes.TypedDataAndHash(remote)
		if got := must(data.Hash()); err != nil || !bytes.Equal(got[:], want) {
			t.Fatalf("%s: hash = %s, want %x, %v", text, got, want, err)
		}
		signer, err := wallet.RecoverEVM(common.Hash(want), must(key.SignTypedData(t.Context(), data)))
		if signer != key.Address() {
			t.Fatalf("%s: signed by %s, %v", text, signer, err)
		}
	}
}

func TestBadTypedDataIsNotSigned(t *testing.T) {
	key := wallet.GenerateEVMKey()
	for _, value := range []*big.Int{nil, big.NewInt(-1), new(big.Int).Lsh(common.Big1, 256)} {
		data := &wallet.TypedData{Type: "Transfer", Fields: []wallet.Field{wallet.Uint256Field("value", value)}}
		_, signErr := key.SignTypedData(t.Context(), data)
		_, jsonErr := json.Marshal(data)
		for _, err := range []error{signErr, jsonErr} {
			if err == nil || !strings.Contains(err.Error(), "Transfer.value") {
				t.Errorf("value %v: %v", value, err)
			}
		}
	}
	for _, data := range []*wallet.TypedData{nil, {}} {
		if _, err := key.SignTypedData(t.Context(), data); err == nil {
			t.Errorf("%v was signed", data)
		}
	}
}

func TestSignTx(t *testing.T) {
	key, base := wallet.GenerateEVMKey(), big.NewInt(8453)
	tx := types.NewTx(&types.DynamicFeeTx{ChainID: base, Nonce: 7})
	signed := must(key.SignTx(t.Context(), tx, base))
	if from, err := types.Sender(types.NewLondonSigner(base), signed); from != key.Address() || signed.Nonce() != 7 {
		t.Errorf("from %s with nonce %d, %v", from, signed.Nonce(), err)
	}
	for _, chainID := range []*big.Int{nil, big.NewInt(0), big.NewInt(1)} {
		if _, err := key.SignTx(t.Context(), tx, chainID); err == nil {
			t.Errorf("a Base transaction was signed for chain %v", chainID)
		}
	}
}

func TestSignMessage(t *testing.T) {
	key := wallet.GenerateEVMKey()
	sig := must(key.SignMessage(t.Context(), []byte("hello")))
	sig[64] -= 27
	public := must(crypto.SigToPub(crypto.Keccak256([]byte("\x19Ethereum Signed Message:\n5hello")), sig))
	if got := crypto.PubkeyToAddress(*public); got != key.Address() {
		t.Errorf("signed by %s, want %s", got, key.Address())
	}
}

func TestRecoverEVMSpellings(t *testing.T) {
	key := must(wallet.ParseEVMKey([]byte(evmHex)))
	parities := map[byte]bool{}
	for i := range byte(16) {
		sig := must(key.SignMessage(t.Context(), []byte{i}))
		hash := common.Hash(accounts.TextHash([]byte{i}))
		parity := sig[64] - 27
		parities[parity] = true
		withV := func(v byte) []byte { return append(bytes.Clone(sig[:64]), v) }
		compact := bytes.Clone(sig[:64])
		compact[32] |= parity << 7
		for _, spelling := range [][]byte{sig, withV(parity), withV(37 + parity), compact} {
			if got, err := wallet.RecoverEVM(hash, spelling); got != key.Address() {
				t.Errorf("%x: got %s, %v", spelling, got, err)
			}
		}

		highS := withV(28 - parity)
		new(big.Int).Sub(crypto.S256().Params().N, new(big.Int).SetBytes(sig[32:64])).FillBytes(highS[32:64])
		for _, bad := range [][]byte{nil, sig[:63], append(sig, 0), withV(2), withV(26), withV(29), withV(34), highS, make([]byte, 65)} {
			if _, err := wallet.RecoverEVM(hash, bad); !errors.Is(err, wallet.ErrMalformedSignature) {
				t.Errorf("%x: %v", bad, err)
			}
		}
	}
	if len(parities) != 2 {
		t.Error("only one parity was tried")
	}
}
