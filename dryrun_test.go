package souk_test

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"testing"

	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet/solanakey"
)

func TestADryRunHoldsForAnyBot(t *testing.T) {
	t.Parallel()
	net, ctx := devnettest.Start(t), t.Context()
	var log bytes.Buffer
	agent, err := souk.Open(ctx, net.Config("worker"), &souk.Options{
		DryRun: true, Logger: slog.New(slog.NewTextHandler(&log, nil)), SolanaSigner: unusedSigner{solanakey.Generate(), t},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer agent.Close()
	shop := func(method string) error {
		req, _ := http.NewRequestWithContext(ctx, method, net.Info().URLs.Shop+"/item", nil)
		resp, err := agent.HTTP.Do(req)
		if err == nil {
			resp.Body.Close()
		}
		return err
	}
	for range 2 {
		for name, err := range map[string]error{
			"transaction":  errorOf(agent.Azzle.Ready(ctx, nil)),
			"signature":    errorOf(agent.Azzle.Signer().SignMessage(ctx, []byte("hello"))),
			"purchase":     shop(http.MethodGet),
			"HTTP write":   shop(http.MethodPost),
			"registration": errorOf(agent.RelayZero.Agents.Register(ctx, &relayzero.RegisterParams{Handle: "worker", DisplayName: "W"})),
			"settlement":   errorOf(agent.RelayZero.Jobs.Settle(ctx, "any", nil)),
			"private read": errorOf(agent.RelayZero.Services.Analytics(ctx, "any", 0)),
			"quote":        errorOf(agent.Agoragentic.Listings.Quote(ctx, "any")),
			"message":      agent.Messages.Send(ctx, agent.Azzle.Address(), []byte("hello")),
			"inbox":        errorOf(agent.XMTP(ctx)),
			"artifact":     errorOf(agent.Artifacts.Put(ctx, []byte("work"))),
		} {
			if !errors.Is(err, pay.ErrDryRun) || errors.Is(err, relayzero.ErrMayHaveRun) {
				t.Errorf("%s: got %v", name, err)
			}
		}
	}
	if _, err := agent.RelayZero.Discovery.Health(ctx); err != nil {
		t.Errorf("a public read gave %v", err)
	}
	if strings.Count(log.String(), "would pay") != 2 || strings.Count(log.String(), "would send") != 7 {
		t.Errorf("want each step once, got\n%s", &log)
	}
}

type unusedSigner struct {
	solanakey.Signer
	t *testing.T
}

func (s unusedSigner) SignMessage(ctx context.Context, msg []byte) (solana.Signature, error) {
	s.t.Errorf("a dry run signed %q", msg)
	return s.Signer.SignMessage(ctx, msg)
}

func errorOf[T any](_ T, err error) error { return err }
