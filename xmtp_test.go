package souk_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/xmtp"
	"github.com/souk/souk/xmtp/xmtptest"
)

func xmtpOnly(t *testing.T, node *xmtptest.Node) (souk.Config, *souk.Options) {
	dir := t.TempDir()
	return souk.Config{
		Network: souk.Devnet, Store: filepath.Join(dir, "agent.db"),
		XMTP: souk.XMTPConfig{Endpoint: node.URL(), KeyFile: filepath.Join(dir, "keys", "xmtp.key")},
	}, &souk.Options{EVMSigner: wallet.GenerateEVMKey()}
}

func TestOnlyAnAgentThatUsesXMTPHoldsTheInstallation(t *testing.T) {
	t.Parallel()
	node := xmtptest.Start(t, nil)
	cfg, opts := xmtpOnly(t, node)
	owner, bot := open(t, cfg, opts), open(t, cfg, opts)
	if _, err := os.Stat(cfg.XMTP.KeyFile); !errors.Is(err, fs.ErrNotExist) || node.Calls(xmtptest.GetInboxIDs) > 0 {
		t.Errorf("opening touched XMTP: %v", err)
	}
	node.DropNextRequest(xmtptest.PublishIdentityUpdate)
	client := must(bot.XMTP(t.Context()))
	if mode := must(os.Stat(cfg.XMTP.KeyFile)).Mode(); mode != 0o600 || must(bot.XMTP(t.Context())) != client {
		t.Errorf("the key file has mode %v, or there are two clients", mode)
	}
	if err := open(t, cfg, opts).Gate.Pause(t.Context(), "audit"); err != nil {
		t.Error(err)
	}
	if _, err := owner.XMTP(t.Context()); !errors.Is(err, xmtp.ErrInUse) {
		t.Errorf("a second user: %v", err)
	}
	if err := bot.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := bot.XMTP(t.Context()); !errors.Is(err, xmtp.ErrClosed) {
		t.Errorf("after Close: %v", err)
	}
	if must(owner.XMTP(t.Context())).Installation() != client.Installation() {
		t.Error("the next user got another installation")
	}
}

func TestALostSealingKeyIsNotReplaced(t *testing.T) {
	t.Parallel()
	cfg, opts := xmtpOnly(t, xmtptest.Start(t, nil))
	first := open(t, cfg, opts)
	installation := must(first.XMTP(t.Context())).Installation()
	key := must(os.ReadFile(cfg.XMTP.KeyFile))
	if err := errors.Join(first.Close(), os.Remove(cfg.XMTP.KeyFile)); err != nil {
		t.Fatal(err)
	}
	agent := open(t, cfg, opts)
	_, err := agent.XMTP(t.Context())
	wantConfigError(t, err, "xmtp.key_file", "restore the file")
	if _, err := os.Stat(cfg.XMTP.KeyFile); err == nil {
		t.Error("a new key was made")
	}
	for _, text := range []string{"", strings.Repeat("ab", 32)} {
		must(0, os.WriteFile(cfg.XMTP.KeyFile, []byte(text), 0o600))
		_, err = agent.XMTP(t.Context())
		if wantConfigError(t, err, "xmtp.key_file"); string(must(os.ReadFile(cfg.XMTP.KeyFile))) != text {
			t.Errorf("the file with %q was overwritten", text)
		}
	}
	must(0, os.WriteFile(cfg.XMTP.KeyFile, key, 0o600))
	if must(agent.XMTP(t.Context())).Installation() != installation {
		t.Error("the restored key gave another installation")
	}
}

func TestAzzlesMessagesLeaveTheHistoryAndChatStays(t *testing.T) {
	t.Parallel()
	ctx, node := t.Context(), xmtptest.Start(t, nil)
	cfg, opts := xmtpOnly(t, node)
	peerCfg, peerOpts := xmtpOnly(t, node)
	agent, peer := open(t, cfg, opts), peerOpts.EVMSigner.Address()
	must(open(t, peerCfg, peerOpts).XMTP(ctx))
	chat := []string{"hello", `{"type":"azzle"}`}
	for _, text := range chat {
		must(0, agent.Messages.Send(ctx, peer, []byte(text)))
	}
	market := negotiation.Market{Name: "micro", ChainID: 1, Registry: peer, Token: peer}
	must(0, must(negotiation.New(agent.Store, opts.EVMSigner, agent.Messages, market, nil)).Send(ctx,
		negotiation.NewThread(peer, "v2:micro:7"), "", &negotiation.PaymentRequest{TaskID: "v2:micro:7", Release: negotiation.ReleaseFull}))
	if texts := history(t, agent, peer); len(texts) != len(chat)+2 {
		t.Fatalf("want the chat, a link and an envelope: %q", texts)
	}
	must(0, errors.Join(agent.Close(), cfg.Set("xmtp.retention", "1ns")))
	agent = open(t, cfg, opts)
	storetest.Eventually(t, "only the chat is left", func() bool { return slices.Equal(history(t, agent, peer), chat) })
}

func TestReceivedWorkStaysInTheHistory(t *testing.T) {
	t.Parallel()
	const delivery, request = `{"schemaVersion":"azzle-xmtp-v2","type":"DeliveryNotice"}`, `{"schemaVersion":"azzle-xmtp-v2","type":"PaymentRequest"}`
	ctx, node := t.Context(), xmtptest.Start(t, nil)
	cfg, opts := xmtpOnly(t, node)
	workerCfg, workerOpts := xmtpOnly(t, node)
	poster, worker := open(t, cfg, opts), open(t, workerCfg, workerOpts)
	inbox := must(poster.XMTP(ctx))
	for _, text := range []string{delivery, request} {
		must(0, worker.Messages.Send(ctx, opts.EVMSigner.Address(), []byte(text)))
	}
	must(0, inbox.Receive(ctx, func(xmtp.Message) error { return nil }))
	must(0, errors.Join(poster.Close(), cfg.Set("xmtp.retention", "1ns")))
	poster = open(t, cfg, opts)
	storetest.Eventually(t, "only the work is left", func() bool {
		return slices.Equal(history(t, poster, workerOpts.EVMSigner.Address()), []string{delivery})
	})
}

func history(t *testing.T, agent *souk.Agent, peer common.Address) (texts []string) {
	dm := must(must(agent.XMTP(t.Context())).DM(t.Context(), peer))
	must(0, dm.Sync(t.Context()))
	for m, err := range dm.History(t.Context()) {
		texts = append(texts, string(must(m, err).Content.Data))
	}
	return texts
}
