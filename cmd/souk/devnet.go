package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/souk/souk/devnet"
	"github.com/souk/souk/program"
)

func newDevnetCommand() *cobra.Command {
	opts := &devnet.Options{RealTime: true}
	cmd := &cobra.Command{
		Use:   "devnet --dir DIR",
		Short: "Run the platforms on this machine, with play money",
		Long: `Run an EVM chain with both AZZLE markets and V1, a Solana ledger, an x402 facilitator,
RelayZero and an XMTP node on free loopback ports, until interrupted.

DIR gets devnet.json and a config for each funded agent: poster, worker, verifier, arena,
rival, buyer and broker. Every start is a new network, with new keys and empty stores.`,
		Example: "  souk devnet --dir .devnet\n  go run ./examples/worker --config .devnet/worker.toml",
		Args:    noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if opts.Dir == "" {
				return usageError(cmd, "--dir is missing; name a folder for the configs and keys")
			}
			return withDevnet(cmd, opts, func(network *devnet.Network) error {
				if err := printReady(cmd.OutOrStdout(), network, wantsJSON(cmd)); err != nil {
					return err
				}
				<-cmd.Context().Done()
				return nil
			})
		},
	}
	cmd.PersistentFlags().StringVar(&opts.Dir, "dir", "", "folder for devnet.json and the agents' configs, keys and stores")
	cmd.PersistentFlags().BoolVar(&opts.Bare, "bare", false, "start the contracts as just deployed, with no agent funded")
	cmd.PersistentFlags().BoolVar(&opts.V1Invitations, "v1-invitations", false, "make a direct hire on V1 wait for the worker to accept or decline")
	cmd.AddCommand(append(newDevnetControlCommands(&opts.Dir), newDevnetRunCommand(opts))...)
	return cmd
}

func withDevnet(cmd *cobra.Command, opts *devnet.Options, use func(*devnet.Network) error) error {
	network, err := devnet.Start(cmd.Context(), opts)
	_, badPath := errors.AsType[*fs.PathError](err)
	switch {
	case opts.Dir != "" && (badPath || errors.Is(err, devnet.ErrForeignFile)):
		return fmt.Errorf("%w: --dir: %w", program.ErrUsage, err)
	case err != nil:
		return err
	}
	return errors.Join(use(network), network.Close())
}

// printReady ends with the line that scripts wait for. With --json too, it starts with "ready".
func printReady(w io.Writer, network *devnet.Network, asJSON bool) error {
	info := network.Info()
	if asJSON {
		text, err := json.Marshal(info)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(w, "%s\nready\n", text)
		return err
	}
	_, err := fmt.Fprintf(w, `evm          %s
subgraph     %s
solana       %s
facilitator  %s
relayzero    %s
xmtp         %s
control      %s
ready: the agents' configs are in %q; stop with Ctrl-C
`, info.URLs.EVM, info.URLs.Subgraph, info.URLs.Solana, info.URLs.Facilitator, info.URLs.RelayZero, info.URLs.XMTP, info.URLs.Control, network.Dir())
	return err
}
