package program

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/internal/plaintext"
	"github.com/souk/souk/settlement/pay"
)

// The exit codes of every program.
const (
	ExitDone   = 0 // it finished, or was asked to stop
	ExitFailed = 1
	ExitUsage  = 2 // bad usage or config; nothing was signed
)

// ErrUsage marks an error as the caller's mistake. A bot wraps it to refuse its own flags,
// or a config that lacks its platform, with [ExitUsage].
var ErrUsage = errors.New("bad usage")

// Bot is a program's work. It returns when it is done, or once ctx ends.
type Bot func(ctx context.Context, agent *souk.Agent) error

// Main parses the command line, opens the agent, runs bot and exits.
// Declare the bot's own flags with package flag before calling it.
func Main(bot Bot) {
	ctx, stop := SignalContext(context.Background())
	code := Run(ctx, &Process{
		Args: os.Args, Env: os.Environ(), Flags: flag.CommandLine, Stdout: os.Stdout, Stderr: os.Stderr,
	}, bot)
	stop()
	os.Exit(code)
}

// SignalContext returns a context that the first interrupt or SIGTERM cancels.
// A second signal then ends the process in the usual way.
func SignalContext(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// Process is what [Main] takes from the operating system, so that a test can supply it.
type Process struct {
	// Args is the command line, starting with the program's name.
	Args []string
	// Env holds variables as NAME=value.
	Env []string
	// Flags holds the bot's own flags. It may be nil.
	Flags *flag.FlagSet
	// Stdout and Stderr discard if they are nil.
	Stdout, Stderr io.Writer
}

// Run is [Main] without the process: it returns the exit code.
func Run(ctx context.Context, p *Process, bot Bot) int {
	name := "bot"
	if len(p.Args) > 0 {
		name = strings.TrimSuffix(filepath.Base(p.Args[0]), ".exe")
	}
	stdout, stderr := cmp.Or(p.Stdout, io.Discard), cmp.Or(p.Stderr, io.Discard)
	line := newCommandLine(name, p)
	err := line.parse()
	if errors.Is(err, flag.ErrHelp) {
		line.printUsage(stdout)
		return ExitDone
	}
	log := line.logger(stdout)
	if err == nil {
		err = run(ctx, line, p.Env, log, bot)
	}
	if ctx.Err() != nil && onlyStopped(ctx, err) {
		log.InfoContext(ctx, "stopped")
		return ExitDone
	}
	if err != nil && line.json {
		log.ErrorContext(ctx, "failed", "error", err, "exit", ExitCode(err))
	}
	return Report(stderr, name, err)
}

func run(ctx context.Context, line *commandLine, env []string, log *slog.Logger, bot Bot) error {
	cfg, err := line.config(ctx, log)
	if err != nil {
		return err
	}
	for _, f := range line.givenCommands() {
		cmd, err := f.open(env, log)
		if err != nil {
			return err
		}
		defer cmd.Close()
	}
	if line.dryRun {
		return dryRun(ctx, line, cfg, log, bot)
	}
	notify := notifier(line.notify, log)
	err = runBot(ctx, line, cfg, &souk.Options{Logger: log, NeedsOwner: notify}, bot)
	if err != nil && ctx.Err() == nil {
		notify(ctx, souk.Alert{Time: time.Now(), Message: "the bot has failed, and is not running", Details: map[string]string{"error": err.Error()}})
	}
	return err
}

// dryRun notifies nobody, since its alerts are not the real bot's.
func dryRun(ctx context.Context, line *commandLine, cfg souk.Config, log *slog.Logger, bot Bot) error {
	log.InfoContext(ctx, "dry run: nothing will be signed, sent or stored", "network", cfg.Network)
	err := runBot(ctx, line, cfg, &souk.Options{Logger: log, DryRun: true}, bot)
	if errors.Is(err, pay.ErrDryRun) {
		log.InfoContext(ctx, "dry run: the bot can go no further", "reason", err)
		return nil
	}
	return err
}

func runBot(ctx context.Context, line *commandLine, cfg souk.Config, opts *souk.Options, bot Bot) (err error) {
	events := newEventCounter()
	if line.metrics != "" {
		opts.Logger = slog.New(slog.NewMultiHandler(opts.Logger.Handler(), events))
	}
	agent, err := souk.Open(ctx, cfg, opts)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, agent.Close()) }()
	if line.metrics != "" {
		stop, err := monitor(ctx, line.metrics, agent, events)
		if err != nil {
			return err
		}
		defer stop()
	}
	return bot(ctx, agent)
}

// LoadConfig reads a config as [Main] does, for a program that parses its own flags: the file
// at path or SOUK_CONFIG, then the variables in env, then overrides of the form key=value.
func LoadConfig(ctx context.Context, name, path string, overrides, env []string, log *slog.Logger) (souk.Config, error) {
	line := newCommandLine(name, &Process{Env: env})
	if err := line.parse(); err != nil {
		return souk.Config{}, err
	}
	line.configPath, line.overrides = cmp.Or(path, line.configPath), append(line.overrides, overrides...)
	if line.configPath == "" {
		line.claim("devnet") // its folder has configs only under the bots' names
	}
	return line.config(ctx, log)
}

// onlyStopped reports whether err says no more than that ctx has ended.
func onlyStopped(ctx context.Context, err error) bool {
	return err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.Cause(ctx))
}

// ExitCode returns the code with which a program that ends in err exits.
func ExitCode(err error) int {
	_, badConfig := errors.AsType[*souk.ConfigError](err)
	switch {
	case err == nil:
		return ExitDone
	case badConfig || errors.Is(err, ErrUsage) || errors.Is(err, azzle.ErrManifest):
		return ExitUsage
	}
	return ExitFailed
}

// Report prints err, if there is one, after the program's name, and returns [ExitCode].
// Errors may quote strangers, so anything that a terminal would act on is escaped.
func Report(w io.Writer, name string, err error) int {
	if err != nil {
		for line := range strings.SplitSeq(err.Error(), "\n") {
			fmt.Fprintf(w, "%s: %s\n", name, plaintext.Terminal(line))
		}
	}
	return ExitCode(err)
}
