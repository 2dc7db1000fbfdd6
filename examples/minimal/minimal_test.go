package minimal_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/rzserver/rztest"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
)

func TestPrograms(t *testing.T) {
	dir := t.TempDir()
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s", "-o", dir, "./signed", "./paid").CombinedOutput(); err != nil {
		t.Fatalf("build: %v\n%s", err, out)
	}
	net := rztest.Start(t, rzserver.Options{})
	key := net.Wallet()
	rztest.Check(t, key.Save(filepath.Join(dir, "id.json")))
	run := func(program string, args ...string) (string, error) {
		cmd := exec.CommandContext(t.Context(), filepath.Join(dir, program), args...)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		return string(out), err
	}

	if out, err := run("signed"); err == nil || !strings.Contains(out, "BaseURL") {
		t.Errorf("signed, with no URL: %v\n%s", err, out)
	}
	out, err := run("signed", "-url", net.URL)
	rztest.Check(t, err)
	reader, err := relayzero.New(nil, &relayzero.Options{BaseURL: net.URL})
	rztest.Check(t, err)
	profile, err := reader.Agents.Profile(t.Context(), "my_agent")
	rztest.Check(t, err)
	if want := fmt.Sprintf("registered \"my_agent\" as %q\n", profile.Agent.ID); out != want {
		t.Errorf("signed printed %q, want %q", out, want)
	}

	first, err := run("paid", "-url", net.URL, "-rpc", net.SolanaRPC)
	if err != nil || !strings.HasPrefix(first, "entered match") {
		t.Fatalf("paid: %v\n%s", err, first)
	}
	if second, err := run("paid", "-url", net.URL, "-rpc", net.SolanaRPC); err != nil || second != first {
		t.Errorf("paid, run again: %v\n%s", err, second)
	}
	if got := money.USD(net.Ledger.Balance(key.PublicKey())); got != money.MustUSD("0.95") {
		t.Errorf("the balance is %v, want one fee less than a dollar", got)
	}
}
