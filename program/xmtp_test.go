package program_test

import (
	"context"
	"errors"
	"path/filepath"
	"testing"

	"github.com/souk/souk"
	"github.com/souk/souk/program"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/xmtp"
	"github.com/souk/souk/xmtp/xmtptest"
)

func TestWithXMTPStopsOnlyForWhatTheOwnerMustMend(t *testing.T) {
	t.Parallel()
	node, dir, key := xmtptest.Start(t, nil), t.TempDir(), wallet.GenerateEVMKey()
	errRan := errors.New("the bot ran")
	start := func(section souk.XMTPConfig) error {
		config := souk.Config{Network: souk.Devnet, Store: filepath.Join(dir, "agent.db"), XMTP: section}
		agent, err := souk.Open(t.Context(), config, &souk.Options{EVMSigner: key})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = agent.Close() })
		return program.WithXMTP(func(context.Context, *souk.Agent) error { return errRan })(t.Context(), agent)
	}
	section := souk.XMTPConfig{Endpoint: node.URL(), KeyFile: filepath.Join(dir, "xmtp.key")}

	if err := start(souk.XMTPConfig{}); program.ExitCode(err) != program.ExitUsage {
		t.Errorf("without the section: %v", err)
	}
	node.Outage(xmtptest.GetInboxIDs)
	if err := start(section); !errors.Is(err, errRan) {
		t.Errorf("in an outage: %v", err)
	}
	node.Heal()
	err := start(section)
	if list, _ := xmtp.ListInstallations(t.Context(), node.URL(), key.Address()); !errors.Is(err, errRan) || len(list) != 1 {
		t.Errorf("%d installations after a start: %v", len(list), err)
	}
	if err := start(section); !errors.Is(err, xmtp.ErrInUse) {
		t.Errorf("a second copy: %v", err)
	}
}
