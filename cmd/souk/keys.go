package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/souk/souk/cmd/souk/internal/console"
	"github.com/souk/souk/internal/secret"
	"github.com/souk/souk/program"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/settlement/wallet/solanakey"
)

// A key is either chain's, for commands that treat both alike.
type key struct {
	address string
	save    func(path string) error
}

type keyKind struct {
	name     string
	generate func() key
	parse    func(text []byte) (key, error)
	load     func(path string) (key, error)
}

var (
	evmKeys = newKeyKind("evm", wallet.GenerateEVMKey, wallet.ParseEVMKey, wallet.LoadEVMKey,
		func(k *wallet.EVMKey) key { return key{k.Address().Hex(), k.Save} })
	solanaKeys = newKeyKind("solana", solanakey.Generate, solanakey.Parse, solanakey.Load,
		func(k *solanakey.Key) key { return key{k.PublicKey().String(), k.Save} })
)

func newKeyKind[K any](name string, generate func() K, parse func([]byte) (K, error), load func(string) (K, error), wrap func(K) key) keyKind {
	checked := func(k K, err error) (key, error) {
		if err != nil {
			return key{}, fmt.Errorf("%w: %w", program.ErrUsage, err)
		}
		return wrap(k), nil
	}
	return keyKind{
		name:     name,
		generate: func() key { return wrap(generate()) },
		parse:    func(text []byte) (key, error) { return checked(parse(text)) },
		load:     func(path string) (key, error) { return checked(load(path)) },
	}
}

type keyReport struct {
	Kind    string `json:"kind"`
	Address string `json:"address"`
	File    string `json:"file"`
}

func newKeysCommand() *cobra.Command {
	return newGroup("keys", "Create and import keys, and show their addresses",
		newKeyCommand("new", "Create a key in a new file", func(_ context.Context, _ *console.Console, kind keyKind, path string) (key, error) {
			k := kind.generate()
			return k, saveKey(k, path)
		}),
		newKeyCommand("import", "Save a key that you type or pipe in to a new file", func(ctx context.Context, c *console.Console, kind keyKind, path string) (key, error) {
			text, err := c.Secret(ctx, "The private key")
			if err != nil {
				return key{}, err
			}
			k, err := kind.parse(text)
			if err != nil {
				return key{}, err
			}
			return k, saveKey(k, path)
		}),
		newKeyCommand("address", "Show the address of a key file", func(_ context.Context, _ *console.Console, kind keyKind, path string) (key, error) {
			return kind.load(path)
		}),
	)
}

func newKeyCommand(name, short string, run func(ctx context.Context, c *console.Console, kind keyKind, path string) (key, error)) *cobra.Command {
	cmd := &cobra.Command{
		Use: name + " evm|solana FILE", Short: short, Args: takes("evm or solana", "FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			kind, ok := map[string]keyKind{"evm": evmKeys, "solana": solanaKeys}[strings.ToLower(args[0])]
			if !ok {
				return usageError(cmd, secret.Quote(args[0])+" is neither evm nor solana")
			}
			c := newConsole(cmd)
			k, err := run(cmd.Context(), c, kind, args[1])
			if err != nil {
				return err
			}
			return c.Result(keyReport{kind.name, k.address, args[1]}, "%s", k.address)
		},
	}
	completeArg(cmd, 0, "evm", "solana")
	return cmd
}

func saveKey(k key, path string) error {
	if secret.InsteadOfPath(path) {
		return fmt.Errorf("%w: the file's name looks like a key; name a file, and give the key on standard input", program.ErrUsage)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	err := k.save(path)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%w: %s exists, and a key is never overwritten; choose another file", program.ErrUsage, path)
	}
	return err
}
