package official

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"time"
)

// patience is how long any one step may take, on a machine that is badly overloaded.
const patience = 2 * time.Minute

// A process is peer.js.
type process struct {
	cmd      *exec.Cmd
	stdin    io.WriteCloser
	exited   chan struct{}
	streamed func(Message)

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan line
}

type line struct {
	ID       int
	Result   json.RawMessage
	Error    string
	Streamed *Message
}

type args map[string]any

func startProcess(log io.Writer, streamed func(Message)) (*process, error) {
	_, source, _, _ := runtime.Caller(0)
	suite := filepath.Dir(filepath.Dir(source))
	p := &process{exited: make(chan struct{}), streamed: streamed, waiting: map[int]chan line{}}
	p.cmd = exec.CommandContext(context.Background(), filepath.Join(suite, "node"), filepath.Join(suite, "peer.js"))
	p.cmd.Stderr = log
	stdin, inErr := p.cmd.StdinPipe()
	stdout, outErr := p.cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, p.cmd.Start()); err != nil {
		return nil, err
	}
	p.stdin = stdin
	go func() {
		defer close(p.exited)
		p.read(stdout, log)
		_ = p.cmd.Wait() // calls report that it has gone
	}()
	return p, nil
}

func (p *process) read(stdout io.Reader, log io.Writer) {
	for reader := bufio.NewReader(stdout); ; {
		text, err := reader.ReadBytes('\n')
		if err != nil {
			return
		}
		var l line
		switch {
		case json.Unmarshal(text, &l) != nil:
			_, _ = log.Write(text) // libxmtp logs to stdout
		case l.Streamed != nil:
			p.streamed(*l.Streamed)
		default:
			p.mu.Lock()
			if reply, ok := p.waiting[l.ID]; ok {
				reply <- l
				delete(p.waiting, l.ID)
			}
			p.mu.Unlock()
		}
	}
}

// call runs one of peer.js's ops, and decodes what it returns into result, unless that is nil.
func (p *process) call(op string, a args, result any) error {
	reply := make(chan line, 1)
	p.mu.Lock()
	p.lastID++
	id := p.lastID
	p.waiting[id] = reply
	p.mu.Unlock()
	if err := json.NewEncoder(p.stdin).Encode(args{"id": id, "op": op, "args": a}); err != nil {
		return fmt.Errorf("%s: %w", op, err)
	}
	select {
	case l := <-reply:
		if l.Error != "" {
			return fmt.Errorf("%s: %s", op, l.Error)
		}
		if result == nil {
			return nil
		}
		return json.Unmarshal(l.Result, result)
	case <-p.exited:
		return fmt.Errorf("%s: the peer has exited", op)
	case <-time.After(patience):
		return fmt.Errorf("%s: no answer in %v", op, patience)
	}
}

func (p *process) close() {
	_ = p.stdin.Close()
	select {
	case <-p.exited:
	case <-time.After(patience):
		p.kill()
	}
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may have exited
	<-p.exited
}
