package souk_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/signer/core/apitypes"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/settlement/wallet"
)

func TestOpenWithAKeystore(t *testing.T) {
	t.Parallel()
	const keystore, account = "settlement/wallet/keystore/testdata/ethers.json", "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266"
	file := func(text string) string {
		path := filepath.Join(t.TempDir(), "file.txt")
		must(0, os.WriteFile(path, []byte(text), 0o600))
		return path
	}
	node, password, other := devnettest.Start(t).Config("poster").EVM.RPC, file("\ufeffcafé au lait\r\n"), common.Address{1}.Hex()
	config := func(evm souk.EVMConfig) souk.Config {
		evm.RPC = node
		return souk.Config{Network: souk.Devnet, Store: filepath.Join(t.TempDir(), "agent.db"), EVM: evm}
	}
	open(t, config(souk.EVMConfig{KeyFile: keystore, PasswordFile: password, Address: account}), nil)

	for _, tc := range []struct {
		field, remedy string
		evm           souk.EVMConfig
	}{
		{"evm.key_file", "set evm.password_file", souk.EVMConfig{KeyFile: keystore}},
		{"evm.key_file", "needs no password", souk.EVMConfig{KeyFile: file(hexKey), PasswordFile: password}},
		{"evm.password_file", "wrong password", souk.EVMConfig{KeyFile: keystore, PasswordFile: file("hunter2")}},
		{"evm.password_file", "put the password in a file", souk.EVMConfig{KeyFile: keystore, PasswordFile: "hunter2"}},
		{"evm.address", account, souk.EVMConfig{KeyFile: keystore, PasswordFile: password, Address: other}},
		{"evm.address", "missing", souk.EVMConfig{SignerURL: node[0]}},
		{"evm.signer_url", "remove", souk.EVMConfig{SignerURL: node[0], Address: account, KeyFile: keystore}},
		{"evm.signer_url", "only this machine", souk.EVMConfig{SignerURL: "https://signer.example/hunter2", Address: account}},
	} {
		_, err := souk.Open(t.Context(), config(tc.evm), nil)
		wantConfigError(t, err, "config: "+tc.field+": ", tc.remedy)
		if strings.Contains(err.Error(), "hunter2") || strings.Contains(err.Error(), hexKey[:8]) {
			t.Errorf("a secret is in %q", err)
		}
	}
}

func TestOpenWithARemoteSigner(t *testing.T) {
	t.Parallel()
	cfg := devnettest.Start(t).Config("poster")
	key := must(wallet.LoadEVMKey(cfg.EVM.KeyFile))
	signer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var call struct{ Params [1]apitypes.SendTxArgs }
		must(0, json.NewDecoder(r.Body).Decode(&call))
		args := call.Params[0]
		tx := must(key.SignTx(r.Context(), must(args.ToTransaction()), args.ChainID.ToInt()))
		fmt.Fprintf(w, `{"id":1,"result":"%#x"}`, must(tx.MarshalBinary()))
	}))
	defer signer.Close()
	must(0, errors.Join(cfg.Set("evm.key_file", ""), cfg.Set("evm.signer_url", signer.URL), cfg.Set("evm.address", key.Address().Hex())))
	agent := open(t, cfg, nil)
	if _, err := agent.Azzle.Deposit(t.Context(), &azzle.AmountParams{Amount: agent.Azzle.USDC().MustParse("1")}); err != nil {
		t.Error(err)
	}
}

func TestAURLInPlaceOfAPathIsNotShown(t *testing.T) {
	const url = "https://me:hunter2@host.example/k"
	_, configErr := souk.LoadConfig(url)
	_, keyErr := wallet.LoadEVMKey(url)
	_, _, fileErr := load(t, "evm.key_file = '"+url+"'")
	for _, err := range []error{configErr, keyErr, fileErr, new(souk.Config).Set("azzle.manifest", url)} {
		if err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v", err)
		}
	}
}
