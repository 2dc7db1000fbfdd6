package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
)

// A node is the Node.js process that runs one row's peers. It lives through all
// the rounds, so that their code stays compiled. peer/main.js is the other end.
type node struct {
	cmd      *exec.Cmd
	requests io.WriteCloser
	replies  *json.Decoder
	names    []string
}

func startNode(ctx context.Context, id string, setup any) (*node, error) {
	return startProcess(exec.CommandContext(ctx, "node", "peer/main.js", id), setup)
}

func startProcess(cmd *exec.Cmd, setup any) (*node, error) {
	cmd.Env = append(os.Environ(), "NODE_ENV=production")
	cmd.Stderr = os.Stderr
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	n := &node{cmd: cmd, requests: stdin, replies: json.NewDecoder(stdout)}
	if err := n.ask(setup, &n.names); err != nil {
		return nil, errors.Join(err, n.Close())
	}
	return n, nil
}

func (n *node) peers() []string { return n.names }

func (n *node) ask(request, reply any) error {
	if err := json.NewEncoder(n.requests).Encode(request); err != nil {
		return fmt.Errorf("write to node: %w", err)
	}
	if err := n.replies.Decode(reply); err != nil {
		return fmt.Errorf("read from node: %w", err)
	}
	return nil
}

// Close ends the process by ending its input.
func (n *node) Close() error {
	_ = n.requests.Close() // Wait reports what matters.
	return n.cmd.Wait()
}
