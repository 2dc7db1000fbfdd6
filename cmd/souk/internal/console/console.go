package console

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/souk/souk/internal/plaintext"
)

// Console writes results to one stream, and questions and progress to another.
type Console struct {
	in       *bufio.Reader
	keyboard int // the descriptor of in, if it is a terminal, or else -1
	out, err io.Writer
	json     bool

	mu      sync.Mutex // one question or spinner at a time
	spinner *progressbar.ProgressBar
}

// New returns a console that prints results as JSON if asJSON is set.
func New(in io.Reader, out, err io.Writer, asJSON bool) *Console {
	return &Console{in: bufio.NewReader(in), keyboard: terminalOf(in), out: out, err: err, json: asJSON}
}

// terminalOf returns the descriptor of a stream that is a terminal, or else -1.
func terminalOf[S any](stream S) int {
	if f, ok := any(stream).(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		return int(f.Fd())
	}
	return -1
}

// Copy prints a stranger's document: as it is to a file or pipe, and defused to a terminal.
func (c *Console) Copy(document io.Reader) error {
	if terminalOf(c.out) < 0 {
		_, err := io.Copy(c.out, document)
		return err
	}
	for lines := bufio.NewReader(document); ; {
		line, err := lines.ReadString('\n')
		if line != "" {
			fmt.Fprintln(c.out, plaintext.Terminal(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")))
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

const maxSecretBytes = 64 << 10

// Secret reads a line from the keyboard without showing it, or else all of a pipe.
func (c *Console) Secret(ctx context.Context, prompt string) ([]byte, error) {
	if c.keyboard < 0 {
		return await(ctx, func() ([]byte, error) { return io.ReadAll(io.LimitReader(c.in, maxSecretBytes)) })
	}
	before, err := term.GetState(c.keyboard)
	if err != nil {
		return nil, err
	}
	defer func() { _ = term.Restore(c.keyboard, before) }() // an interrupted read would leave the echo off
	fmt.Fprintf(c.err, "%s (it will not be shown): ", prompt)
	defer fmt.Fprintln(c.err)
	return await(ctx, func() ([]byte, error) { return term.ReadPassword(c.keyboard) })
}

var errInterrupted = errors.New("interrupted")

// await gives up on a read when ctx ends.
func await(ctx context.Context, read func() ([]byte, error)) ([]byte, error) {
	var text []byte
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = read()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, errInterrupted
	case err := <-done:
		return text, err
	}
}

// Result prints value as JSON, or else one line for people.
func (c *Console) Result(value any, format string, args ...any) error {
	if c.json {
		return c.printJSON("", value, "\n")
	}
	_, err := fmt.Fprintln(c.out, plaintext.Terminal(fmt.Sprintf(format, args...)))
	return err
}

// Note prints a line that is no part of the result.
func (c *Console) Note(format string, args ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.interrupt(fmt.Sprintf(format, args...))
}

// interrupt prints lines in the spinner's place.
func (c *Console) interrupt(lines ...string) {
	if c.spinner != nil {
		_ = c.spinner.Clear() // at worst they follow it on its line
	}
	for _, line := range lines {
		fmt.Fprintln(c.err, plaintext.Terminal(line))
	}
}

func (c *Console) printJSON(before string, value any, after string) error {
	encoded, err := json.Marshal(value)
	if err == nil {
		_, err = io.WriteString(c.out, before+plaintext.JSON(encoded)+after)
	}
	return err
}

// ErrNoAnswer means that standard input ended before an answer.
var ErrNoAnswer = errors.New("nobody answered; add --yes to go ahead without being asked")

// Confirm shows lines and asks a question. Anything but "y" or "yes" is a no.
func (c *Console) Confirm(ctx context.Context, question string, lines ...string) (bool, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.interrupt(lines...)
	fmt.Fprintf(c.err, "%s [y/N] ", plaintext.Terminal(question))
	line, err := await(ctx, func() ([]byte, error) { return c.in.ReadBytes('\n') })
	if len(line) == 0 || c.keyboard < 0 {
		fmt.Fprintln(c.err) // nothing has echoed a line's end
	}
	if errors.Is(err, errInterrupted) {
		return false, err
	} else if len(line) == 0 {
		return false, ErrNoAnswer
	}
	answer := strings.ToLower(strings.TrimSpace(string(line)))
	return answer == "y" || answer == "yes", nil
}

// Wait runs work. On a terminal it shows a spinner meanwhile, with the count that work reports.
func (c *Console) Wait(doing string, work func(progress func(done int)) error) error {
	if terminalOf(c.err) < 0 {
		return work(func(int) {})
	}
	spinner := progressbar.NewOptions(-1, progressbar.OptionSetWriter(c.err), progressbar.OptionSetDescription(doing),
		progressbar.OptionSpinnerType(14), progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionThrottle(spinEvery/2))
	c.mu.Lock()
	c.spinner = spinner
	c.mu.Unlock()
	counts, result := make(chan int), make(chan error)
	go func() { result <- work(func(done int) { counts <- done }) }()
	tick := time.NewTicker(spinEvery)
	defer tick.Stop()
	for done := 0; ; {
		select {
		case done = <-counts:
		case <-tick.C:
			if c.mu.TryLock() { // not over a question
				spinner.Describe(doing + countText(done))
				c.mu.Unlock()
			}
		case err := <-result:
			_ = spinner.Clear()
			return err
		}
	}
}

const spinEvery = 200 * time.Millisecond

func countText(done int) string {
	if done == 0 {
		return ""
	}
	return fmt.Sprintf(" (%d)", done)
}
