package command_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk/command"
)

// TestMain lets the test binary be the owner's command.
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "be" {
		os.Exit(m.Run())
	}
	switch args := os.Args[3:]; os.Args[2] {
	case "cat":
		_, _ = io.Copy(os.Stdout, os.Stdin)
	case "args":
		fmt.Printf("%q", args)
	case "env":
		fmt.Print(os.Environ())
	case "crash":
		fmt.Print("half an answer")
		fmt.Fprint(os.Stderr, strings.Repeat("noise", 100_000), "\x1b[2Jout of credit")
		os.Exit(3)
	case "flood":
		for {
			fmt.Print(strings.Repeat("x", 1000))
		}
	case "hang":
		time.Sleep(time.Hour)
	case "parent": // starts a child, and exits once the child has been let go
		child := exec.CommandContext(context.Background(), os.Args[0], "be", "child", args[0])
		out, _ := child.StdoutPipe()
		_ = child.Start()
		_, _ = out.Read(make([]byte, 1))
	case "child": // holds a connection for as long as it lives
		conn, _ := new(net.Dialer).DialContext(context.Background(), "tcp", args[0])
		_, _ = conn.Read(make([]byte, 1))
		fmt.Print("let go")
		_, _ = conn.Read(make([]byte, 1))
	}
}

func self(t *testing.T, args string, opts *command.Options) *command.Command {
	t.Helper()
	cmd, err := command.New(`"`+os.Args[0]+`" be `+args, opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(cmd.Close)
	return cmd
}

func TestBytesPassUnchanged(t *testing.T) {
	input := bytes.Repeat([]byte("\x00\xff\r\n"), 100_000)
	if got, err := self(t, "cat", &command.Options{MaxOutput: len(input)}).Run(t.Context(), input); err != nil || !bytes.Equal(got, input) {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
}

func TestArgumentsAreTheOwnersAlone(t *testing.T) {
	unread := bytes.Repeat([]byte("$(input); "), 100_000)
	got, err := self(t, `args "two words" "a|b" $HOME *`, nil).Run(t.Context(), unread)
	if want := `["two words" "a|b" "$HOME" "*"]`; string(got) != want || err != nil {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestEnvironment(t *testing.T) {
	t.Setenv("SOUK_INHERITED", "withheld")
	var env []string
	for name := range strings.FieldsSeq(`SOUK_EVM_RPC souk_set AGORAGENTIC_API_KEY AZZLE_SUBGRAPH_URL RELAYZERO_KEY
		XMTP_DB_ENCRYPTION_KEY PRIVATE_KEY EVM_PRIVATE_KEY SOLANA_PRIVATE_KEY WALLET_KEY BASE_RPC_URL`) {
		env = append(env, name+"=withheld")
	}
	own := []string{"MODEL_API_KEY=own", "GITHUB_APP_PRIVATE_KEY=own", "NOTE=SOUK_X=own"}
	for kept, env := range map[int][]string{0: env, len(own): append(own, env...)} {
		got, err := self(t, "env", &command.Options{Env: env}).Run(t.Context(), nil)
		if err != nil || bytes.Contains(got, []byte("withheld")) || bytes.Count(got, []byte("=own")) != kept {
			t.Errorf("got %s, %v", got, err)
		}
	}
}

func TestAFailureGivesNoOutput(t *testing.T) {
	got, err := self(t, "crash --key hunter2", nil).Run(t.Context(), nil)
	text := fmt.Sprint(err)
	if got != nil || !strings.Contains(text, "exit status 3") || !strings.Contains(text, `\x1b[2Jout of credit`) ||
		len(text) > 1500 || strings.Contains(text, "hunter2") {
		t.Errorf("got %q, %v", got, err)
	}
	if got, err := self(t, "flood", &command.Options{MaxOutput: 5000}).Run(t.Context(), nil); got != nil || !errors.Is(err, command.ErrTooMuchOutput) {
		t.Errorf("flood: %d bytes, %v", len(got), err)
	}
	if _, err := self(t, "hang", &command.Options{Timeout: 50 * time.Millisecond}).Run(t.Context(), nil); !errors.Is(err, command.ErrTimeout) {
		t.Errorf("hang: %v", err)
	}
}

func TestNoProcessOutlivesARun(t *testing.T) {
	for ending, want := range map[string]error{"exit": nil, "cancel": context.Canceled, "close": context.Canceled} {
		t.Run(ending, func(t *testing.T) {
			listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
			if err != nil {
				t.Fatal(err)
			}
			defer listener.Close()
			cmd := self(t, "parent "+listener.Addr().String(), nil)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			result := make(chan error, 1)
			go func() {
				_, err := cmd.Run(ctx, nil)
				result <- err
			}()
			child, err := listener.Accept()
			if err != nil {
				t.Fatal(err)
			}
			defer child.Close()
			map[string]func(){"exit": func() { _, _ = child.Write([]byte{1}) }, "cancel": cancel, "close": cmd.Close}[ending]()
			if err := <-result; !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
			_ = child.SetDeadline(time.Now().Add(time.Minute))
			if _, err := child.Read(make([]byte, 1)); errors.Is(err, os.ErrDeadlineExceeded) {
				t.Error("the command's child is still alive")
			}
		})
	}
}

func TestBadCommandsAreRefusedAtOnce(t *testing.T) {
	lines := map[string]string{" ": "empty", "./no-such-brain --key hunter2": `"./no-such-brain"`, "KEY=hunter2 brain": "export", ".": "executable"}
	if runtime.GOOS != "windows" {
		lines["brain | tee hunter2"], lines[`brain "hunter2`], lines["./doc.go"] = "sh -c", "open quote", "permission denied"
	}
	for line, want := range lines {
		if _, err := command.New(line, nil); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v, want %s", line, err, want)
		}
	}
}
