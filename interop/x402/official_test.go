package x402_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/settlement/money"
)

// The tests share these, and take turns, since a fault in the VM reaches everyone.
var (
	// officialURL is where official/main.js listens.
	officialURL string
	chain       *evmchain.Chain
)

func TestMain(m *testing.M) {
	if err := runBesideOfficial(m); err != nil {
		fmt.Fprintln(os.Stderr, "x402:", err)
		os.Exit(1)
	}
}

func runBesideOfficial(m *testing.M) error {
	deployed, err := contracts.Genesis(nil)
	if err != nil {
		return err
	}
	if chain, err = evmchain.Start(&evmchain.Options{Alloc: deployed.Alloc}); err != nil {
		return err
	}
	defer chain.Close()

	evm, err := json.Marshal(map[string]any{
		"network": money.Devnet, "rpcUrl": chain.URL(),
		"facilitatorKey": hexutil.Bytes(crypto.FromECDSA(contracts.Named("verifier").Key)),
	})
	if err != nil {
		return err
	}
	node := exec.CommandContext(context.Background(), "node", "official/main.js", string(evm))
	node.Stderr = os.Stderr
	stdin, inErr := node.StdinPipe()
	stdout, outErr := node.StdoutPipe()
	if err := errors.Join(inErr, outErr, node.Start()); err != nil {
		return err
	}
	if line, err := bufio.NewReader(stdout).ReadString('\n'); err == nil {
		officialURL = strings.TrimSpace(line)
		m.Run()
	}
	return errors.Join(stdin.Close(), node.Wait())
}

// control calls one of the verbs of official/main.js.
func control[Result any](t *testing.T, verb string, argument any) (result Result) {
	t.Helper()
	body := must(json.Marshal(argument))(t)
	req := must(http.NewRequestWithContext(t.Context(), http.MethodPost, officialURL+"/control/"+verb, bytes.NewReader(body)))(t)
	req.Header.Set("Content-Type", "application/json")
	resp, err := http.DefaultClient.Do(req)
	check(t, err)
	defer resp.Body.Close()
	if body = must(io.ReadAll(resp.Body))(t); resp.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s", verb, body)
	}
	check(t, json.Unmarshal(body, &result))
	return result
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		check(t, err)
		return value
	}
}
