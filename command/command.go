package command

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"time"

	"github.com/souk/souk/internal/secret"
)

// pipeGrace is how long a command's pipes may outlive it.
const pipeGrace = 5 * time.Second

var (
	// ErrTimeout reports a command that was killed at [Options.Timeout].
	ErrTimeout = errors.New("it ran out of time")
	// ErrTooMuchOutput reports a command that was killed for passing [Options.MaxOutput].
	ErrTooMuchOutput = errors.New("it printed too much")
)

var assignment = regexp.MustCompile(`^\w+=`)

// Options adjusts a command. Nil means the defaults.
type Options struct {
	// Env holds the command's variables as NAME=value. Souk's and the platforms' are
	// left out, so this can be [os.Environ]. The default is none.
	Env []string
	// Timeout bounds each run. The default is ten minutes.
	Timeout time.Duration
	// MaxOutput is the most bytes that a run may print to standard output. The default is 16 MiB.
	MaxOutput int
	// Logger hears, at debug level, the end of what each run prints to standard error.
	Logger *slog.Logger
}

// Command is a program and its arguments. It is safe for concurrent use: each run is a new process.
type Command struct {
	name string
	// prepare is a function so that printing a Command shows neither arguments nor variables.
	prepare   func(context.Context) *exec.Cmd
	timeout   time.Duration
	maxOutput int
	log       *slog.Logger

	open    context.Context // ends at Close
	close   context.CancelFunc
	running sync.RWMutex // read-locked by each run
}

// New splits line into words, honouring quotes, and checks that the first is a program.
// No shell is involved: a pipe or redirection is refused, and $VAR, ~ and * stay as they are.
func New(line string, options *Options) (*Command, error) {
	opts := *cmp.Or(options, &Options{})
	if opts.Timeout < 0 || opts.MaxOutput < 0 {
		return nil, errors.New("command: neither its time limit nor its output limit may be negative")
	}
	words, err := split(line)
	if err != nil {
		return nil, fmt.Errorf("command: %w", err)
	}
	if len(words) == 0 {
		return nil, errors.New(`command: it is empty; give a program and its arguments, such as "python3 brain.py"`)
	}
	if assignment.MatchString(words[0]) {
		return nil, errors.New("command: it starts with NAME=value, which only a shell understands; export the variable instead")
	}
	path, err := exec.LookPath(words[0])
	if failure, ok := errors.AsType[*exec.Error](err); ok {
		return nil, fmt.Errorf("command %s: %w; give an executable's path, such as ./brain, or start with its interpreter",
			shown(words[0]), secret.WithoutPath(failure.Err))
	}
	env := withoutSecrets(opts.Env)
	c := &Command{
		name: shown(words[0]),
		prepare: func(ctx context.Context) *exec.Cmd {
			cmd := exec.CommandContext(ctx, path, words[1:]...)
			cmd.Env = env
			return cmd
		},
		timeout: cmp.Or(opts.Timeout, 10*time.Minute), maxOutput: cmp.Or(opts.MaxOutput, 16<<20),
		log: cmp.Or(opts.Logger, slog.New(slog.DiscardHandler)),
	}
	c.open, c.close = context.WithCancel(context.Background())
	return c, nil
}

func shown(program string) string {
	if secret.InPath(program) {
		return secret.Quote(filepath.Base(program))
	}
	return fmt.Sprintf("%.200q", program)
}

// String names the program. It leaves out the arguments, which may hold a key.
func (c *Command) String() string { return "command " + c.name }

// Run gives input to a new process, and returns its standard output if it exits with status 0.
// Anything else is an error, which ends with the last of its standard error.
// However the run ends, the processes that it started are killed with it.
func (c *Command) Run(ctx context.Context, input []byte) ([]byte, error) {
	c.running.RLock()
	defer c.running.RUnlock()
	if err := c.open.Err(); err != nil {
		return nil, fmt.Errorf("%s is closed: %w", c, err)
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	defer context.AfterFunc(c.open, func() { stop(nil) })()
	ctx, cancel := context.WithTimeoutCause(ctx, c.timeout, fmt.Errorf("%w, and was killed after %s", ErrTimeout, c.timeout))
	defer cancel()

	stdout, stderr := &capped{limit: c.maxOutput, overflow: stop}, &tail{}
	cmd := c.prepare(ctx)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = bytes.NewReader(input), stdout, stderr, pipeGrace
	err := runAsGroup(cmd)
	if errors.Is(err, exec.ErrWaitDelay) {
		err = errors.New("it exited, but left a process that holds its output open; wait for that process")
	}
	err = cmp.Or(context.Cause(ctx), err)
	switch words := stderr.String(); {
	case err != nil && words != "":
		return nil, fmt.Errorf("%s: %w; its last words: %q", c, err, words)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", c, err)
	case words != "":
		c.log.DebugContext(ctx, c.String(), "stderr", words)
	}
	return stdout.bytes, nil
}

// Close kills the runs that are under way, waits for them, and refuses further ones.
func (c *Command) Close() {
	c.close()
	c.running.Lock()
	defer c.running.Unlock()
}
