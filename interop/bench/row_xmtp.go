package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/shirou/gopsutil/process"

	"github.com/souk/souk/xmtp"
	"github.com/souk/souk/xmtp/xmtptest"
)

const (
	messagesPerSecond = "messages/s"
	megabytes         = "MB"

	xmtpSDK = "@xmtp/node-sdk"
	// All the rounds together stay within a fresh node's 3,000 writes, and the SDK's own 5,000 requests a minute.
	textsPerRound = 200
	textSize      = 200
	settlingTime  = time.Second
)

// An xmtpSide is a program in the xmtp folder, with a node of its own.
type xmtpSide struct {
	command []string
	network *xmtptest.Node
	folder  string
	// pair holds a sender and a receiver through all the rounds.
	pair *node
}

type xmtpAccount struct {
	Key        string `json:"key"`
	SealingKey string `json:"sealingKey"`
	DB         string `json:"db"`
	address    common.Address
}

type xmtpContest struct {
	round    func(*xmtpContest, context.Context, *xmtpSide) (float64, error)
	sides    map[string]*xmtpSide
	accounts [2]xmtpAccount
	texts    []string
	closers  []func() error
}

func startXMTP(round func(*xmtpContest, context.Context, *xmtpSide) (float64, error)) func(context.Context, string) (contest, error) {
	return func(ctx context.Context, _ string) (contest, error) {
		c := &xmtpContest{round: round, sides: map[string]*xmtpSide{}}
		if err := c.start(ctx); err != nil {
			return nil, errors.Join(err, c.Close())
		}
		return c, nil
	}
}

func (c *xmtpContest) start(ctx context.Context) error {
	// Not under the temporary folder, which is often in memory, where a sync costs nothing.
	folder, err := os.MkdirTemp(".", "journal-")
	if err != nil {
		return err
	}
	c.closers = append(c.closers, func() error { return os.RemoveAll(folder) })
	program := filepath.Join(folder, "xmtp")
	// Finding a Node.js that can load the SDK is no part of its start-up.
	build, find := exec.CommandContext(ctx, "go", "build", "-o", program, "./xmtp"), exec.CommandContext(ctx, "../xmtp/node", "--print-command")
	build.Stderr, find.Stderr = os.Stderr, os.Stderr
	nodeJS, err := find.Output()
	if err := errors.Join(err, build.Run()); err != nil {
		return err
	}
	for name, command := range map[string][]string{souk: {program}, xmtpSDK: strings.Split(string(nodeJS)+"xmtp/peer.js", "\n")} {
		side := &xmtpSide{command: command}
		if side.folder, err = os.MkdirTemp(folder, ""); err != nil {
			return err
		}
		if side.network, err = xmtptest.Listen(nil); err != nil {
			return err
		}
		side.network.LimitRate()
		c.sides[name], c.closers = side, append(c.closers, side.network.Close)
	}
	return nil
}

func (c *xmtpContest) peers() []string { return []string{xmtpSDK} }

func (c *xmtpContest) Close() error { return closeAll(c.closers) }

func (c *xmtpContest) deal() error {
	for i := range c.accounts {
		key, secret, err := throwawayEVMKey()
		if err != nil {
			return err
		}
		c.accounts[i] = xmtpAccount{Key: secret, SealingKey: randomHash().Hex(), address: key.Address()}
	}
	c.texts = make([]string, textsPerRound)
	for i := range c.texts {
		for len(c.texts[i]) < textSize {
			c.texts[i] += randomHash().Hex()[2:42]
		}
	}
	return nil
}

func (c *xmtpContest) play(ctx context.Context, side string) (float64, error) {
	return c.round(c, ctx, c.sides[side])
}

// register starts a process, and returns how long it took to register the accounts.
func (s *xmtpSide) register(ctx context.Context, accounts ...xmtpAccount) (*node, time.Duration, error) {
	accounts = slices.Clone(accounts)
	for i, a := range accounts {
		accounts[i].DB = filepath.Join(s.folder, a.address.Hex()+".db")
	}
	start := time.Now()
	n, err := startProcess(exec.CommandContext(ctx, s.command[0], s.command[1:]...), map[string]any{"url": s.network.URL(), "accounts": accounts})
	took := time.Since(start)
	if err != nil {
		return nil, 0, err
	}
	for _, a := range accounts {
		installations, err := xmtp.ListInstallations(ctx, s.network.URL(), a.address)
		if err := errors.Join(err, expect(len(installations), 1)); err != nil {
			return nil, 0, errors.Join(fmt.Errorf("wrong installations: %w", err), n.Close())
		}
	}
	return n, took, nil
}

func (c *xmtpContest) startUp(ctx context.Context, s *xmtpSide) (float64, error) {
	n, took, err := s.register(ctx, c.accounts[0])
	if err != nil {
		return 0, err
	}
	return 1000 * took.Seconds(), n.Close()
}

func (c *xmtpContest) memory(ctx context.Context, s *xmtpSide) (_ float64, err error) {
	n, _, err := s.register(ctx, c.accounts[0])
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, n.Close()) }()
	if err := n.ask([]string{}, new(batch[string])); err != nil {
		return 0, err
	}
	time.Sleep(settlingTime)
	if s.network.Streams() == 0 {
		return 0, errors.New("wrong result: the client is not streaming")
	}
	usage, err := (&process.Process{Pid: int32(n.cmd.Process.Pid)}).MemoryInfoWithContext(ctx)
	if err != nil {
		return 0, err
	}
	return float64(usage.RSS) / 1e6, nil
}

func (c *xmtpContest) send(ctx context.Context, s *xmtpSide) (_ float64, err error) {
	if s.pair == nil {
		if s.pair, _, err = s.register(ctx, c.accounts[:]...); err != nil {
			return 0, err
		}
		c.closers = append(c.closers, s.pair.Close)
	}
	var b batch[string]
	if err := s.pair.ask(c.texts, &b); err != nil {
		return 0, err
	}
	if !slices.Equal(b.Outputs, c.texts) {
		return 0, errors.New("wrong result: the texts that were streamed are not those that were sent")
	}
	return textsPerRound / b.Wall.Seconds(), nil
}
