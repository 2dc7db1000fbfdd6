package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/souk/souk/cmd/souk/internal/console"
	"github.com/souk/souk/cmd/souk/internal/ui"
)

func newUICommand() *cobra.Command {
	var port uint16
	cmd := withConfig(&cobra.Command{
		Use:   "ui",
		Short: "Watch an agent in the browser",
		Long: "Serves a read-only page on 127.0.0.1, and prints its link, which holds a token that is new at each run.\n" +
			"It can run beside the agent's bots.",
	}, func(ctx context.Context, c *call) error {
		server, err := ui.Start(ctx, port, ui.Agent{Name: configName(c.cmd), Config: c.config})
		if err != nil {
			return err
		}
		if err = announcePage(c.Console, server.URL); err == nil {
			<-ctx.Done()
		}
		return errors.Join(err, server.Close())
	})
	cmd.Flags().Uint16Var(&port, "port", 0, "listen on this `PORT`; the default is a free one")
	return cmd
}

func announcePage(c *console.Console, url string) error {
	return c.Result(map[string]string{"url": url}, "Open %s (Ctrl-C stops it)", url)
}

// configName is "worker" for worker.toml.
func configName(cmd *cobra.Command) string {
	path, _ := cmd.Flags().GetString("config") // withConfig defines it
	return strings.TrimSuffix(filepath.Base(cmp.Or(path, os.Getenv("SOUK_CONFIG"), "agent")), ".toml")
}
