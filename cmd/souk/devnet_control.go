package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/souk/souk/cmd/souk/internal/console"
	"github.com/souk/souk/devnet"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/internal/secret"
	"github.com/souk/souk/program"
)

const (
	defaultDevnetDir = ".devnet"
	maxControlReply  = 1 << 20
)

// runningDevnet is a network that another process serves.
type runningDevnet struct {
	devnet.Info
	dir string
}

// findDevnet looks in dir, or else where `souk devnet run` says, or else in the usual folder.
func findDevnet(dir string) (*runningDevnet, error) {
	d := &runningDevnet{dir: cmp.Or(dir, os.Getenv(program.DevnetVariable), defaultDevnetDir)}
	text, err := os.ReadFile(filepath.Join(d.dir, "devnet.json"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, d.notRunning()
	} else if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, &d.Info); err != nil {
		return nil, fmt.Errorf("%w: devnet.json in %s: %w", program.ErrUsage, d.dir, err)
	}
	if control, err := httpx.ParseBaseURL(d.URLs.Control); err != nil || !httpx.IsLoopback(control.Hostname()) {
		return nil, fmt.Errorf("%w: devnet.json in %s names no control server on this machine", program.ErrUsage, d.dir)
	}
	return d, nil
}

func (d *runningDevnet) notRunning() error {
	return fmt.Errorf("%w: no devnet is running in %s; start `souk devnet --dir %[2]s` in another terminal", program.ErrUsage, d.dir)
}

// control posts to the devnet's control server.
func control[Reply any](ctx context.Context, d *runningDevnet, path string, form url.Values) (reply Reply, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, d.URLs.Control+path+"?"+form.Encode(), nil)
	if err != nil {
		return reply, err
	}
	resp, err := httpx.NewClient(nil).Do(request)
	if err != nil {
		return reply, cmp.Or(ctx.Err(), d.notRunning())
	}
	defer resp.Body.Close()
	body, err := httpx.ReadAll(resp.Body, maxControlReply)
	if err != nil {
		return reply, err
	}
	if resp.StatusCode == http.StatusOK {
		return reply, json.Unmarshal(body, &reply)
	}
	var failure struct{ Error string }
	_ = json.Unmarshal(body, &failure) // the status stands in for it
	if resp.StatusCode == http.StatusBadRequest {
		return reply, fmt.Errorf("%w: %s", program.ErrUsage, failure.Error)
	}
	return reply, errors.New(cmp.Or(failure.Error, resp.Status))
}

type controlFunc func(cmd *cobra.Command, d *runningDevnet, args []string) error

func newDevnetControlCommands(dir *string) []*cobra.Command {
	steer := func(cmd *cobra.Command, run controlFunc) *cobra.Command {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			d, err := findDevnet(*dir)
			if err != nil {
				return err
			}
			return run(cmd, d, args)
		}
		return cmd
	}
	fault := &cobra.Command{
		Use: "fault VERB [NAME=VALUE...]", Short: "Cause a fault, or end them all with heal",
		Example: "  souk devnet fault outage route=evm\n  souk devnet fault reorg blocks=2\n  souk devnet fault heal",
	}
	completeArg(fault, 0, devnet.Verbs()...)
	return []*cobra.Command{
		steer(&cobra.Command{Use: "advance TIME", Short: "Move a running devnet's chain time forward, as by 25h", Args: takes("TIME")}, advanceDevnet),
		steer(&cobra.Command{Use: "fund ADDRESS", Short: "Give play money to an EVM or Solana address, or an Agoragentic agent", Args: takes("ADDRESS")}, fundOnDevnet),
		steer(&cobra.Command{Use: "freeze", Short: "Stop paid work on Agoragentic", Args: takes()}, switchMarket("freeze-agoragentic", "frozen")),
		steer(&cobra.Command{Use: "open", Short: "Allow paid work on Agoragentic, which starts frozen", Args: takes()}, switchMarket("open-agoragentic", "open")),
		steer(fault, causeFault),
	}
}

func advanceDevnet(cmd *cobra.Command, d *runningDevnet, args []string) error {
	now, err := control[struct {
		Time  time.Time `json:"time"`
		Block uint64    `json:"block"`
	}](cmd.Context(), d, "/advance", url.Values{"by": args})
	if err != nil {
		return err
	}
	return newConsole(cmd).Result(now, "It is %s, in block %d.", now.Time.UTC().Format(console.TimeLayout), now.Block)
}

type funding struct {
	Address string `json:"address"`
	Given   string `json:"given"`
}

func (d *runningDevnet) fund(ctx context.Context, address string) (funding, error) {
	return control[funding](ctx, d, "/fund", url.Values{"address": {address}})
}

func fundOnDevnet(cmd *cobra.Command, d *runningDevnet, args []string) error {
	funded, err := d.fund(cmd.Context(), args[0])
	if err != nil {
		return err
	}
	return newConsole(cmd).Result(funded, "Gave %s %s.", funded.Address, funded.Given)
}

func switchMarket(verb, state string) controlFunc {
	return func(cmd *cobra.Command, d *runningDevnet, _ []string) error {
		if _, err := control[json.RawMessage](cmd.Context(), d, "/faults/"+verb, nil); err != nil {
			return err
		}
		return newConsole(cmd).Result(map[string]string{"agoragentic": state}, "Agoragentic is %s.", state)
	}
}

func causeFault(cmd *cobra.Command, d *runningDevnet, args []string) error {
	if len(args) == 0 {
		return usageError(cmd, "VERB is missing; give one of "+strings.Join(devnet.Verbs(), ", "))
	}
	form := url.Values{}
	for _, arg := range args[1:] {
		name, value, ok := strings.Cut(arg, "=")
		if !ok {
			return usageError(cmd, secret.Quote(arg)+" is not NAME=VALUE")
		}
		form.Add(name, value)
	}
	fired, err := control[map[string]int](cmd.Context(), d, "/faults/"+url.PathEscape(args[0]), form)
	if err != nil {
		return err
	}
	var counts []string
	for _, kind := range slices.Sorted(maps.Keys(fired)) {
		counts = append(counts, fmt.Sprintf("%d × %s", fired[kind], kind))
	}
	return newConsole(cmd).Result(fired, "Done. Fired so far: %s.", cmp.Or(strings.Join(counts, ", "), "nothing"))
}
