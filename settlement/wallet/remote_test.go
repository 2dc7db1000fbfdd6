package wallet_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/big"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/accounts"
	"github.com/ethereum/go-ethereum/accounts/keystore"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/ethereum/go-ethereum/signer/core/apitypes"

	"github.com/souk/souk/settlement/wallet"
)

const urlSecret = "s3cr3t-in-the-url"

var (
	remoteChain = big.NewInt(8453)
	remoteData  = &wallet.TypedData{
		Domain: wallet.Domain{Name: "USD Coin", Version: "2", ChainID: 8453, VerifyingContract: common.Address{1}},
		Type:   "Transfer", Fields: []wallet.Field{wallet.Uint256Field("value", big.NewInt(7)), wallet.Bytes32Field("nonce", [32]byte{2})},
	}
	dynamicFeeTx = &types.DynamicFeeTx{
		ChainID: remoteChain, Nonce: 3, Gas: 50_000, GasFeeCap: big.NewInt(9), GasTipCap: big.NewInt(1), To: &common.Address{1}, Data: []byte{1},
	}
)

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// gethSigner leaves reading, hashing and signing to go-ethereum. Its signatures have v 0 or 1.
type gethSigner struct {
	keys    *keystore.KeyStore
	account accounts.Account
	bare    bool
}

func (g *gethSigner) SignTransaction(args apitypes.SendTxArgs) (any, error) {
	tx, err := args.ToTransaction()
	if err != nil {
		return nil, err
	}
	if tx, err = g.keys.SignTx(g.account, tx, args.ChainID.ToInt()); err != nil {
		return nil, err
	}
	raw, err := tx.MarshalBinary()
	if g.bare {
		return hexutil.Bytes(raw), err
	}
	return map[string]any{"raw": hexutil.Bytes(raw), "tx": tx}, err
}

//nolint:revive // The server takes the call's name from the method's.
func (g *gethSigner) SignTypedData_v4(from common.Address, data apitypes.TypedData) (hexutil.Bytes, error) {
	hash, _, err := apitypes.TypedDataAndHash(data)
	if err != nil {
		return nil, err
	}
	return g.keys.SignHash(accounts.Account{Address: from}, hash)
}

func (g *gethSigner) Sign(msg hexutil.Bytes, from common.Address) (hexutil.Bytes, error) {
	return g.keys.SignHash(accounts.Account{Address: from}, accounts.TextHash(msg))
}

func remoteAt(t *testing.T, account common.Address, service http.Handler) *wallet.RemoteSigner {
	t.Helper()
	server := httptest.NewServer(service)
	t.Cleanup(server.Close)
	signer, err := wallet.NewRemoteSigner(server.URL+"/"+urlSecret+"?key="+urlSecret, account, nil)
	noError(t, err)
	return signer
}

func TestRemoteSignerSignsAsALocalKeyDoes(t *testing.T) {
	private, err := crypto.GenerateKey()
	noError(t, err)
	local, err := wallet.NewEVMKey(private)
	noError(t, err)
	keys := keystore.NewKeyStore(t.TempDir(), 2, 1)
	account, err := keys.ImportECDSA(private, "")
	noError(t, err)
	noError(t, keys.Unlock(account, ""))

	for _, bare := range []bool{false, true} {
		server, service := rpc.NewServer(), &gethSigner{keys, account, bare}
		noError(t, errors.Join(server.RegisterName("eth", service), server.RegisterName("personal", service)))
		remote := remoteAt(t, local.Address(), server)
		for _, data := range []types.TxData{
			dynamicFeeTx,
			&types.DynamicFeeTx{Gas: 1, Data: []byte{1}, AccessList: types.AccessList{{Address: common.Address{1}, StorageKeys: []common.Hash{{2}}}}},
			&types.AccessListTx{ChainID: remoteChain, To: &common.Address{1}, GasPrice: big.NewInt(1)},
			&types.LegacyTx{To: &common.Address{1}, GasPrice: big.NewInt(1), Value: big.NewInt(5)},
		} {
			want, _ := local.SignTx(t.Context(), types.NewTx(data), remoteChain)
			if got, err := remote.SignTx(t.Context(), types.NewTx(data), remoteChain); err != nil || got.Hash() != want.Hash() {
				t.Errorf("%T: %v", data, err)
			}
		}
		want, _ := local.SignTypedData(t.Context(), remoteData)
		if got, err := remote.SignTypedData(t.Context(), remoteData); err != nil || !bytes.Equal(got, want) {
			t.Errorf("typed data: %x, %v", got, err)
		}
		want, _ = local.SignMessage(t.Context(), []byte("0x12"))
		if got, err := remote.SignMessage(t.Context(), []byte("0x12")); err != nil || !bytes.Equal(got, want) {
			t.Errorf("message: %x, %v", got, err)
		}
	}
}

func answering(result string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, `{"id":1,"result":%s}`, result) }
}

func TestRemoteSignerVerifiesEveryAnswer(t *testing.T) {
	private, err := crypto.GenerateKey()
	noError(t, err)
	other, err := crypto.GenerateKey()
	noError(t, err)
	account, base := crypto.PubkeyToAddress(private.PublicKey), types.LatestSignerForChainID(remoteChain)
	dearer, elsewhere, legacy := *dynamicFeeTx, *dynamicFeeTx, &types.LegacyTx{Gas: 1}
	dearer.GasFeeCap, elsewhere.ChainID = big.NewInt(10), common.Big1
	for name, tc := range map[string]struct {
		asked  types.TxData
		answer *types.Transaction
	}{
		"another fee":   {dynamicFeeTx, types.MustSignNewTx(private, base, &dearer)},
		"another chain": {dynamicFeeTx, types.MustSignNewTx(private, types.LatestSignerForChainID(common.Big1), &elsewhere)},
		"another key":   {dynamicFeeTx, types.MustSignNewTx(other, base, dynamicFeeTx)},
		"every chain":   {legacy, types.MustSignNewTx(private, types.HomesteadSigner{}, legacy)},
		"unsigned":      {dynamicFeeTx, types.NewTx(dynamicFeeTx)},
	} {
		raw, _ := tc.answer.MarshalBinary()
		_, err := remoteAt(t, account, answering(fmt.Sprintf(`"%#x"`, raw))).SignTx(t.Context(), types.NewTx(tc.asked), remoteChain)
		if !errors.Is(err, wallet.ErrWrongSignature) {
			t.Errorf("%s: %v", name, err)
		}
	}
	ofOtherData, _ := crypto.Sign(make([]byte, 32), private)
	for _, result := range []string{fmt.Sprintf(`"%#x"`, ofOtherData), `"0x"`, `null`, `{}`, `{"raw":7}`, `[]`} {
		remote := remoteAt(t, account, answering(result))
		_, txErr := remote.SignTx(t.Context(), types.NewTx(dynamicFeeTx), remoteChain)
		_, dataErr := remote.SignTypedData(t.Context(), remoteData)
		_, messageErr := remote.SignMessage(t.Context(), nil)
		for _, err := range []error{txErr, dataErr, messageErr} {
			if !errors.Is(err, wallet.ErrWrongSignature) {
				t.Errorf("%s: %v", result, err)
			}
		}
	}
}

func TestRemoteSignerHidesItsURL(t *testing.T) {
	for want, service := range map[string]http.HandlerFunc{
		"denied": func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprintf(w, `{"error":{"code":4001,"message":"denied at %s"}}`, r.URL)
		},
		"HTTP 401": func(w http.ResponseWriter, r *http.Request) { http.Error(w, r.URL.String(), http.StatusUnauthorized) },
		"HTTP 307": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, r.URL.Path, http.StatusTemporaryRedirect)
		},
		"too large": func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, strings.Repeat(" ", 2<<20)) },
		"Post":      func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		remote := remoteAt(t, common.Address{1}, service)
		_, err := remote.SignMessage(t.Context(), nil)
		shown := fmt.Sprintf("%v %#v %+v", err, remote, struct{ hidden wallet.RemoteSigner }{*remote})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(shown, urlSecret) {
			t.Errorf("want %q and no secret in %s", want, shown)
		}
	}
	if _, err := wallet.NewRemoteSigner("http://signer.example/"+urlSecret, common.Address{1}, nil); err == nil || strings.Contains(err.Error(), urlSecret) {
		t.Errorf("plain HTTP gave %v", err)
	}
}
