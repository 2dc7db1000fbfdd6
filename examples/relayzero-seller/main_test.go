package main_test

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/rzserver/rztest"
	"github.com/souk/souk/settlement/wallet/solanakey"
)

const config = `network = "devnet"
store = "agent.db"
solana = { key_file = "id.json", rpc = %q }
relayzero = { url = %q, handle = %q }
budget.spend.total = "0.05"
`

func TestTheBuyerBuysFromTheSeller(t *testing.T) {
	bin := t.TempDir()
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s", "-o", bin, ".", "../relayzero-buyer").CombinedOutput(); err != nil {
		t.Fatalf("build: %v\n%s", err, out)
	}
	net := rztest.Start(t, rzserver.Options{})
	command := func(role string, key *solanakey.Key, args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), filepath.Join(bin, "relayzero-"+role), append(args, "--config", "agent.toml")...)
		cmd.Dir, cmd.Env, cmd.Stderr = t.TempDir(), []string{}, t.Output()
		rztest.Check(t, key.Save(filepath.Join(cmd.Dir, "id.json")))
		rztest.Check(t, os.WriteFile(filepath.Join(cmd.Dir, "agent.toml"), fmt.Appendf(nil, config, net.SolanaRPC, net.URL, role), 0o600))
		return cmd
	}
	sellerKey, buyerKey := net.Wallet(), net.Wallet()
	sell := func() (service string) {
		seller := command("seller", sellerKey, "--facilitator", rztest.Serve(t, net.Facilitator))
		out, err := seller.StdoutPipe()
		rztest.Check(t, cmp.Or(err, seller.Start()))
		t.Cleanup(func() { _ = seller.Wait() })
		for lines := bufio.NewScanner(out); lines.Scan(); {
			if found := regexp.MustCompile(`service=(\S+)`).FindStringSubmatch(lines.Text()); found != nil {
				return found[1]
			}
		}
		t.Fatal("the seller listed nothing")
		return ""
	}
	service := sell()
	if again := sell(); again != service {
		t.Errorf("a second run listed %s beside %s", again, service)
	}

	out, err := command("buyer", buyerKey, "--service", service).Output()
	for _, want := range []string{"verdict=allow", "proof=verified", "roll"} {
		if err != nil || !strings.Contains(string(out), want) {
			t.Errorf("buyer: %v; want %q in:\n%s", err, want, out)
		}
	}
	if buyer, seller := net.Ledger.Balance(buyerKey.PublicKey()), net.Ledger.Balance(sellerKey.PublicKey()); buyer != 964_000 || seller != 1_010_000 {
		t.Errorf("the buyer has %d and the seller %d", buyer, seller)
	}
}
