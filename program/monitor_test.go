package program_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/souk/souk"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/program"
)

// monitored returns a log for a bot, and a check of the endpoints that the bot announces there.
func monitored(t *testing.T) (log *os.File, want func(path string, status int, texts ...string)) {
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = log.Close() })
	return log, func(path string, status int, texts ...string) {
		t.Helper()
		logged, _ := os.ReadFile(log.Name())
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, regexp.MustCompile(`http://\S+`).FindString(string(logged))+path, nil)
		resp, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer resp.Body.Close()
		body, _ := io.ReadAll(resp.Body)
		for _, text := range texts {
			if resp.StatusCode != status || !strings.Contains(string(body), text) {
				t.Errorf("%s: want %d and %s, got %d and:\n%s", path, status, text, resp.StatusCode, body)
			}
		}
	}
}

func TestHealthFailsWithoutTheNodeOnV1(t *testing.T) {
	net := devnettest.Start(t)
	log, want := monitored(t)
	args := []string{"worker", "--metrics", "127.0.0.1:0", "--set", "azzle.market=v1"}
	process := &program.Process{Args: args, Env: []string{"SOUK_DEVNET=" + net.Dir()}, Stdout: log, Stderr: t.Output()}
	code := program.Run(t.Context(), process, func(context.Context, *souk.Agent) error {
		want("/healthz", http.StatusOK, `"evm":"ok"`)
		net.Outage("evm")
		want("/healthz", http.StatusServiceUnavailable, `"evm":"failing"`)
		return nil
	})
	if code != program.ExitDone {
		t.Errorf("exit code %d", code)
	}
}

func TestMetricsAndHealth(t *testing.T) {
	net := devnettest.Start(t)
	log, want := monitored(t)
	process := &program.Process{Args: []string{"buyer", "--metrics", "127.0.0.1:0"}, Env: []string{"SOUK_DEVNET=" + net.Dir()}, Stdout: log, Stderr: t.Output()}
	code := program.Run(t.Context(), process, func(ctx context.Context, agent *souk.Agent) error {
		request, _ := http.NewRequestWithContext(ctx, http.MethodGet, net.Info().URLs.Shop+"/item", nil)
		resp, err := agent.HTTP.Do(request)
		if err != nil {
			return err
		}
		agent.Logger.Info("bought")
		if err := errors.Join(resp.Body.Close(), agent.Gate.Pause(ctx, "lunch")); err != nil {
			return err
		}
		want("/metrics", http.StatusOK, `souk_budget_spent{class="spend",period="window",unit="usd"} 0.01`,
			`souk_events_total{event="bought",level="info"} 1`, "souk_paused 1", `souk_wallet_balance{asset="ETH"} 10`)
		want("/healthz", http.StatusOK, `"evm":"ok"`)
		err = agent.Store.Close()
		want("/healthz", http.StatusServiceUnavailable, `"store":"failing"`)
		want("/metrics", http.StatusOK, `souk_scrape_ok{part="budget"} 0`)
		return err
	})
	if code != program.ExitDone {
		t.Errorf("exit code %d", code)
	}
}

func TestNotifyHearsOfAlertsAndOfFailure(t *testing.T) {
	if _, err := exec.LookPath("tee"); err != nil {
		t.Skip("needs tee")
	}
	heard := filepath.Join(t.TempDir(), "heard")
	args := []string{"--config", writeConfig(t), "--notify", "tee -a '" + heard + "'"}
	r := run(t.Context(), []string{"PATH=" + os.Getenv("PATH")}, args, func(ctx context.Context, agent *souk.Agent) error {
		return errors.Join(agent.Gate.Pause(ctx, "$(lunch)"), errors.New("out of ideas"))
	})
	text, _ := os.ReadFile(heard)
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	if r.code != program.ExitFailed || len(lines) != 2 || !strings.Contains(lines[0], `"reason":"$(lunch)"`) || !strings.Contains(lines[1], "out of ideas") {
		t.Errorf("%+v, and the command heard:\n%s", r, text)
	}
}
