package program

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/command"
	"github.com/souk/souk/internal/plaintext"
	"github.com/souk/souk/internal/secret"
)

const (
	variablePrefix = "SOUK_"
	// DevnetVariable names the folder of the network that `souk devnet run` started.
	// Without --config, a program reads the file with its own name from there.
	DevnetVariable = variablePrefix + "DEVNET"

	agoragenticKeyVariable = "AGORAGENTIC_API_KEY"
	subgraphVariable       = "AZZLE_SUBGRAPH_URL"
)

// commandLine is a program's flags and SOUK_ variables.
type commandLine struct {
	name           string
	subgraphURL    string
	args           []string
	flags          *flag.FlagSet
	variables      map[string]string // those that nothing has claimed yet
	agoragenticKey string

	configPath    string
	overrides     []string
	json, verbose bool
	dryRun        bool
	metrics       string
	notify        *command.Command
}

func newCommandLine(name string, p *Process) *commandLine {
	c := &commandLine{
		name: name, args: p.Args[min(1, len(p.Args)):],
		flags: flag.NewFlagSet(name, flag.ContinueOnError), variables: map[string]string{},
	}
	c.flags.SetOutput(io.Discard)
	c.flags.StringVar(&c.configPath, "config", "", "the agent's TOML `file`")
	c.flags.Func("set", "change a setting of that file, as `key=value`; may be repeated", func(text string) error {
		c.overrides = append(c.overrides, text)
		return nil
	})
	c.flags.BoolVar(&c.json, "json", false, "log lines of JSON")
	c.flags.BoolVar(&c.verbose, "verbose", false, "log every step")
	c.flags.BoolVar(&c.dryRun, "dry-run", false, "log what the bot would do and the cost, and sign nothing")
	c.flags.StringVar(&c.metrics, "metrics", "", "serve /metrics and /healthz at this `address`, such as 127.0.0.1:9464")
	CommandVar(c.flags, &c.notify, "notify", 30*time.Second, "run this `command` with each alert as JSON on standard input")
	if p.Flags != nil {
		p.Flags.VisitAll(func(own *flag.Flag) { c.flags.Var(own.Value, own.Name, own.Usage) })
	}
	for _, pair := range p.Env {
		if url, ok := strings.CutPrefix(pair, subgraphVariable+"="); ok {
			c.subgraphURL = url
		}
		// An empty variable is most often a script's unset one, and must not lift a cap.
		if key, value, _ := strings.Cut(pair, "="); strings.HasPrefix(key, variablePrefix) && value != "" {
			c.variables[key] = value
		} else if key == agoragenticKeyVariable {
			c.agoragenticKey = value
		}
	}
	return c
}

var variableName = strings.NewReplacer(".", "_", "-", "_")

// claim returns the variable that stands for a flag or a setting, and its value or "".
func (c *commandLine) claim(name string) (variable, value string) {
	variable = variablePrefix + strings.ToUpper(variableName.Replace(name))
	defer delete(c.variables, variable)
	return variable, c.variables[variable]
}

func (c *commandLine) parse() error {
	var errs []error
	c.flags.VisitAll(func(f *flag.Flag) {
		if variable, value := c.claim(f.Name); value != "" && f.Value.Set(value) != nil {
			errs = append(errs, c.usageError("%s: %s is no value for --%s", variable, secret.Quote(value), f.Name))
		}
	})
	switch err := c.flags.Parse(c.args); {
	case errors.Is(err, flag.ErrHelp):
		return err
	case err != nil:
		return c.usageError("%s", secret.Mask(err.Error()))
	case c.flags.NArg() > 0:
		return c.usageError("unexpected argument %s", secret.Quote(c.flags.Arg(0)))
	}
	return errors.Join(errs...)
}

func (c *commandLine) usageError(format string, args ...any) error {
	return fmt.Errorf("%w: %s; see %s --help", ErrUsage, fmt.Sprintf(format, args...), c.name)
}

func (c *commandLine) printUsage(w io.Writer) {
	fmt.Fprintf(w, "Usage: %s --config FILE [flags]\n\n", c.name)
	c.flags.SetOutput(w)
	c.flags.PrintDefaults()
	fmt.Fprint(w, "\nA flag or a setting can also be a variable, such as SOUK_CONFIG or SOUK_EVM_RPC.\n")
}

// config reads the file, then the variables, then --set.
func (c *commandLine) config(ctx context.Context, log *slog.Logger) (souk.Config, error) {
	path := c.configPath
	if _, dir := c.claim("devnet"); dir != "" {
		path = cmp.Or(path, filepath.Join(dir, c.name+".toml"))
	}
	if path == "" {
		return souk.Config{}, c.usageError("--config is missing; `souk devnet --dir D` writes some to try")
	}
	cfg, err := souk.LoadConfig(path)
	if err != nil {
		return cfg, err
	}
	keyFile, subgraph := cfg.Agoragentic.KeyFile, cfg.Azzle.SubgraphURL
	for name := range souk.Settings() {
		if variable, value := c.claim(name); value != "" {
			if err := cfg.Set(name, value); err != nil {
				return cfg, fmt.Errorf("%s: %w", variable, err)
			}
		}
	}
	for _, override := range c.overrides {
		name, value, ok := strings.Cut(override, "=")
		if !ok {
			return cfg, c.usageError("--set takes key=value, such as budget.spend.total=25")
		}
		if err := cfg.Set(name, value); err != nil {
			return cfg, fmt.Errorf("--set: %w", err)
		}
	}
	if c.subgraphURL != "" && cfg.Azzle.SubgraphURL == subgraph && strings.EqualFold(cfg.Azzle.Market, "v1") {
		if err := cfg.Set("azzle.subgraph_url", c.subgraphURL); err != nil {
			return cfg, fmt.Errorf("%s: %w", subgraphVariable, err)
		}
	}
	if cfg.Agoragentic.KeyFile == keyFile {
		err = c.takeAgoragenticKey(&cfg)
	}
	return cfg, cmp.Or(err, c.checkUnclaimed(ctx, log))
}

// takeAgoragenticKey leaves a devnet its own key, since the variable is likely to hold a live one.
func (c *commandLine) takeAgoragenticKey(cfg *souk.Config) (err error) {
	ag, live := &cfg.Agoragentic, strings.EqualFold(strings.TrimSpace(cfg.Network), souk.Mainnet)
	if c.agoragenticKey == "" || !ag.IsSet() || !live && ag.KeyFile != "" {
		return nil
	}
	if ag.Key, err = agoragentic.ParseAPIKey(c.agoragenticKey); err != nil {
		return &souk.ConfigError{Field: agoragenticKeyVariable, Err: err}
	}
	return nil
}

// checkUnclaimed warns of variables that mean nothing here, since they may be another
// program's. A misspelt cap is refused: the owner believes that it is in force.
func (c *commandLine) checkUnclaimed(ctx context.Context, log *slog.Logger) error {
	for _, variable := range slices.Sorted(maps.Keys(c.variables)) {
		if strings.HasPrefix(variable, variablePrefix+"BUDGET") {
			return c.usageError("%s is not a setting; budget.spend.total, for one, is SOUK_BUDGET_SPEND_TOTAL", secret.Quote(variable))
		}
		log.WarnContext(ctx, "ignoring a variable that is no setting or flag of this program", "variable", variable)
	}
	return nil
}

// logger escapes control characters in both formats, so outside text cannot steer a terminal.
func (c *commandLine) logger(w io.Writer) *slog.Logger {
	opts := &slog.HandlerOptions{}
	if c.verbose {
		opts.Level = slog.LevelDebug
	}
	if c.json {
		return slog.New(slog.NewJSONHandler(jsonLines{w}, opts))
	}
	return slog.New(slog.NewTextHandler(w, opts))
}

// jsonLines escapes what JSON need not, such as a change of direction. A handler writes a whole line at a time.
type jsonLines struct{ io.Writer }

func (w jsonLines) Write(line []byte) (int, error) {
	_, err := io.WriteString(w.Writer, plaintext.JSON(bytes.TrimSuffix(line, []byte("\n")))+"\n")
	return len(line), err
}
