package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/souk/souk"
	"github.com/souk/souk/cmd/souk/internal/console"
	"github.com/souk/souk/cmd/souk/internal/scaffold"
	"github.com/souk/souk/internal/secret"
	"github.com/souk/souk/program"
)

type initFlags struct {
	network, devnetDir, evmKey, solanaKey string
	force                                 bool
}

type initReport struct {
	Config string `json:"config"`
	// Kept means that the config was there already, and is unchanged.
	Kept   bool      `json:"kept"`
	EVM    keyReport `json:"evm"`
	Solana keyReport `json:"solana"`
}

func newInitCommand() *cobra.Command {
	var f initFlags
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Make an agent's keys, and a config with a small budget",
		Long: `Writes devnet.toml or mainnet.toml, and the keys that it names. A key that is there already
is kept, and so is a config, unless you give --force. A running devnet also funds the keys.`,
		Example: "  souk init\n  souk init --network mainnet --solana-key ~/.config/solana/id.json",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 1 {
				return takes("DIR")(cmd, args)
			}
			return f.run(cmd, filepath.Clean(strings.Join(args, "")))
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.network, "network", souk.Devnet, "`NAME` is devnet, or mainnet for real money")
	flags.StringVar(&f.devnetDir, "devnet", "", "the running devnet's `DIR` (default "+defaultDevnetDir+")")
	flags.StringVar(&f.evmKey, "evm-key", "", "import the key for Base from this `FILE`")
	flags.StringVar(&f.solanaKey, "solana-key", "", "import the key for Solana from this `FILE`")
	flags.BoolVar(&f.force, "force", false, "replace the config, and keep the old one beside it")
	completeFlag(cmd, "network", souk.Devnet, souk.Mainnet)
	return cmd
}

func (f *initFlags) run(cmd *cobra.Command, dir string) (err error) {
	var running *runningDevnet
	config := scaffold.Mainnet()
	switch strings.ToLower(f.network) {
	case souk.Mainnet:
	case souk.Devnet:
		if running, err = findDevnet(f.devnetDir); err != nil {
			return fmt.Errorf("%w, or give --network mainnet", err)
		}
		config = scaffold.Devnet(running.URLs, time.Now())
	default:
		return usageError(cmd, "--network: "+secret.Quote(f.network)+" is neither devnet nor mainnet")
	}

	report := initReport{Config: filepath.Join(dir, config.File())}
	evm, evmErr := planKey(evmKeys, filepath.Join(dir, config.EVMKeyFile()), f.evmKey)
	solana, solanaErr := planKey(solanaKeys, filepath.Join(dir, config.SolanaKeyFile()), f.solanaKey)
	if err := errors.Join(evmErr, solanaErr); err != nil {
		return err
	}
	report.EVM, report.Solana = evm.keyReport, solana.keyReport
	if running != nil {
		if err := running.fundAll(cmd.Context(), evm.Address, solana.Address); err != nil {
			return err
		}
	}
	if err := errors.Join(evm.save(), solana.save(), ignoreKeys(dir)); err != nil {
		return err
	}
	if report.Kept, err = f.writeConfig(cmd.Context(), dir, config, running); err != nil {
		return err
	}
	return report.print(newConsole(cmd), config)
}

// A plannedKey is saved only once all of the command's input has proved good.
type plannedKey struct {
	keyReport
	save func() error
}

func planKey(kind keyKind, path, importFrom string) (plannedKey, error) {
	k := kind.generate()
	if importFrom != "" {
		var err error
		if k, err = kind.load(importFrom); err != nil {
			return plannedKey{}, fmt.Errorf("--%s-key: %w", kind.name, err)
		}
	}
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return plannedKey{keyReport{kind.name, k.address, path}, func() error { return saveKey(k, path) }}, nil
	}
	kept, err := kind.load(path)
	if err == nil && importFrom != "" && kept.address != k.address {
		err = fmt.Errorf("%w: --%s-key: %s holds the key of %s, and a key is never overwritten; use another folder", program.ErrUsage, kind.name, path, kept.address)
	}
	return plannedKey{keyReport{kind.name, kept.address, path}, func() error { return nil }}, err
}

func (d *runningDevnet) fundAll(ctx context.Context, addresses ...string) error {
	for _, address := range addresses {
		if _, err := d.fund(ctx, address); err != nil {
			return err
		}
	}
	return nil
}

// ignoreKeys keeps the keys out of git from within their folder, whatever the owner's own .gitignore says.
func ignoreKeys(dir string) error {
	return os.WriteFile(filepath.Join(dir, "keys", ".gitignore"), []byte("*\n"), 0o600)
}

func (f *initFlags) writeConfig(ctx context.Context, dir string, config *scaffold.Config, running *runningDevnet) (kept bool, err error) {
	path := filepath.Join(dir, config.File())
	_, absent := os.Lstat(path)
	if absent == nil && !f.force {
		return true, nil
	}
	if running != nil {
		id, err := config.RegisterOnDevnet(ctx, dir)
		if err == nil {
			err = running.fundAll(ctx, string(id))
		}
		if err != nil {
			return false, err
		}
	}
	if absent == nil {
		if err := os.Rename(path, path+time.Now().Format(".20060102-150405.000.old")); err != nil {
			return false, err
		}
	}
	if running != nil {
		if err := os.WriteFile(filepath.Join(dir, config.ManifestFile), running.Markets["micro"], 0o600); err != nil {
			return false, err
		}
	}
	text, err := config.Text()
	if err != nil {
		return false, err
	}
	return false, os.WriteFile(path, text, 0o600)
}

func (r *initReport) print(c *console.Console, config *scaffold.Config) error {
	file, next := r.Config, "souk doctor --config "+r.Config
	if r.Kept {
		file += " (it was there, and is unchanged; --force replaces it)"
	}
	if !config.Devnet() {
		next = "back up the keys, send a little ETH and USDC on Base and USDC on Solana, and run " + next
	}
	return c.Show(r, []console.Field{
		{Name: "config", Value: file},
		{Name: "base", Value: r.EVM.Address + " in " + r.EVM.File},
		{Name: "solana", Value: r.Solana.Address + " in " + r.Solana.File},
		{Name: "next", Value: next},
	})
}
