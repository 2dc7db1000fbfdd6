package program_test

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/souk/souk"
	"github.com/souk/souk/program"
)

const key = "ac0974bec39a17e36ba4a6b4d238ff944bacb478cbed5efcae784d7bf4f2ff80"

// writeConfig returns the path of poster.toml, which opens no platform.
func writeConfig(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "poster.toml")
	const text = "network = 'devnet'\nstore = 'agent.db'\n[budget.spend]\nper_payment = 1\nper_window = 1\ntotal = 1\n"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

type result struct {
	code           int
	stdout, stderr string
	tasks          uint
}

func run(ctx context.Context, env, args []string, bot program.Bot) (r result) {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.UintVar(&r.tasks, "tasks", 0, "stop after this many")
	var stdout, stderr strings.Builder
	r.code = program.Run(ctx, &program.Process{
		Args: append([]string{"/bin/poster"}, args...), Env: env, Flags: flags, Stdout: &stdout, Stderr: &stderr,
	}, bot)
	r.stdout, r.stderr = stdout.String(), stderr.String()
	return r
}

func returns(err error) program.Bot { return func(context.Context, *souk.Agent) error { return err } }

func TestFileThenVariablesThenFlags(t *testing.T) {
	env := []string{
		"SOUK_CONFIG=" + writeConfig(t), "SOUK_TASKS=2",
		"SOUK_BUDGET_SPEND_PER_PAYMENT=", "SOUK_BUDGET_SPEND_PER_WINDOW=2", "SOUK_BUDGET_SPEND_TOTAL=2",
	}
	var got souk.Caps
	r := run(t.Context(), env, []string{"--set", "budget.spend.total=3", "--tasks", "3"}, func(_ context.Context, agent *souk.Agent) error {
		got = agent.Config.Budget.Spend
		return nil
	})
	if want := (souk.Caps{PerPayment: "1", PerWindow: "2", Total: "3"}); got != want || r != (result{tasks: 3}) {
		t.Errorf("caps = %+v, result = %+v", got, r)
	}
	if r := run(t.Context(), env, nil, returns(nil)); r.tasks != 2 {
		t.Errorf("SOUK_TASKS: %+v", r)
	}
}

func TestDevnetFolderSuppliesTheConfig(t *testing.T) {
	if r := run(t.Context(), []string{"SOUK_DEVNET=" + filepath.Dir(writeConfig(t))}, nil, returns(nil)); r != (result{}) {
		t.Errorf("%+v", r)
	}
}

func TestExitCodes(t *testing.T) {
	config := "--config=" + writeConfig(t)
	for _, tc := range []struct {
		env, args []string
		botErr    error
		code      int
		output    string
	}{
		{nil, []string{"--help"}, errors.New("the bot ran"), 0, "stop after this many"},
		{[]string{"SOUK_TASK=1"}, []string{config}, nil, 0, "SOUK_TASK"},
		{nil, []string{config}, errors.New("boom"), 1, "poster: boom"},
		{nil, []string{config}, context.Canceled, 1, "canceled"},
		{nil, []string{config}, fmt.Errorf("%w: no platform", program.ErrUsage), 2, "no platform"},
		{nil, nil, nil, 2, "--config is missing"},
		{nil, []string{"--config", "nowhere.toml"}, nil, 2, "nowhere.toml"},
		{nil, []string{"--config", key}, nil, 2, "not shown"},
		{nil, []string{config, key}, nil, 2, "unexpected argument"},
		{nil, []string{config, "--task=1"}, nil, 2, "-task"},
		{nil, []string{config, "--tasks=-1"}, nil, 2, "-tasks"},
		{nil, []string{config, "--tasks", key}, nil, 2, "-tasks"},
		{nil, []string{config, "--set", key}, nil, 2, "key=value"},
		{nil, []string{config, "--set", "store="}, nil, 2, "store: missing"},
		{[]string{"SOUK_TASKS=" + key}, []string{config}, nil, 2, "SOUK_TASKS"},
		{[]string{"SOUK_EVM_KEY_FILE=" + key}, []string{config}, nil, 2, "SOUK_EVM_KEY_FILE"},
		{[]string{"SOUK_BUDGET_TOTAL=5"}, []string{config}, nil, 2, "SOUK_BUDGET_TOTAL"},
	} {
		r := run(t.Context(), tc.env, tc.args, returns(tc.botErr))
		if output := r.stdout + r.stderr; r.code != tc.code || !strings.Contains(output, tc.output) || strings.Contains(output, key[:16]) {
			t.Errorf("%q %q: %+v, want exit %d and %q", tc.env, tc.args, r, tc.code, tc.output)
		}
	}
}

func TestStoppingIsNoFailure(t *testing.T) {
	for botErr, code := range map[error]int{context.Canceled: program.ExitDone, os.ErrPermission: program.ExitFailed} {
		ctx, stop := context.WithCancel(t.Context())
		r := run(ctx, nil, []string{"--config", writeConfig(t)}, func(context.Context, *souk.Agent) error {
			stop()
			return fmt.Errorf("run: %w", botErr)
		})
		if stop(); r.code != code {
			t.Errorf("%v: %+v", botErr, r)
		}
	}
}

func TestOutsideTextStaysText(t *testing.T) {
	const hostile = "\x1b[2J\r\u202e"
	r := run(t.Context(), nil, []string{"--config", writeConfig(t)}, func(_ context.Context, agent *souk.Agent) error {
		agent.Logger.Info(hostile, "scope", hostile)
		return errors.New(hostile)
	})
	if output := r.stdout + r.stderr; strings.ContainsAny(output, "\x1b\r\u202e") || strings.Count(output, `\x1b[2J`) != 3 {
		t.Errorf("%q", output)
	}
}

func TestJSON(t *testing.T) {
	r := run(t.Context(), nil, []string{"--json", "--verbose", "--config", writeConfig(t)}, func(_ context.Context, agent *souk.Agent) error {
		agent.Logger.Debug("posted")
		return errors.New("boom")
	})
	var got []string
	for line := range strings.Lines(r.stdout) {
		var record struct{ Msg, Error string }
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			t.Fatal(err)
		}
		got = append(got, record.Msg+":"+record.Error)
	}
	if want := "posted: failed:boom"; strings.Join(got, " ") != want {
		t.Errorf("records = %q, want %s", got, want)
	}
}

func TestTheLogCannotSteerATerminal(t *testing.T) {
	const hostile = "\u009b2J\u202eevil\x7f\x1b[0m"
	for _, format := range []string{"--json=false", "--json"} {
		r := run(t.Context(), nil, []string{"--config", writeConfig(t), format}, func(ctx context.Context, agent *souk.Agent) error {
			agent.Logger.InfoContext(ctx, hostile, "scope", hostile)
			return nil
		})
		var line struct{ Scope string }
		if strings.ContainsAny(r.stdout, "\u009b\u202e\x7f\x1b") || format == "--json" && (json.Unmarshal([]byte(r.stdout), &line) != nil || line.Scope != hostile) {
			t.Errorf("%s logged %q", format, r.stdout)
		}
	}
}
