package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/mod/module"

	"github.com/souk/souk/cmd/souk/internal/scaffold"
	"github.com/souk/souk/internal/secret"
	"github.com/souk/souk/program"
)

func newNewCommand() *cobra.Command {
	var modulePath, checkout string
	cmd := &cobra.Command{
		Use:   "new " + strings.Join(scaffold.Kinds, "|") + " DIR",
		Short: "Start a bot of your own from an example",
		Long: `Writes a Go module with the example's source, a test and a script for the devnet, a config
and a GitHub Actions workflow. It depends on the copy of Souk that this program was built from.`,
		Example:   "  souk new worker mybot\n  cd mybot && sh devnet.sh",
		Args:      takes("the kind of bot", "DIR"),
		ValidArgs: scaffold.Kinds,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			project, dir := &scaffold.Project{Kind: strings.ToLower(args[0]), Module: modulePath}, args[1]
			if !slices.Contains(scaffold.Kinds, project.Kind) {
				return usageError(cmd, secret.Quote(args[0])+" is not one of "+strings.Join(scaffold.Kinds, ", "))
			}
			if project.Module == "" {
				absolute, err := filepath.Abs(dir)
				if err != nil {
					return err
				}
				project.Module = "example.com/" + strings.Join(strings.Fields(filepath.Base(absolute)), "-")
			}
			if err := module.CheckImportPath(project.Module); err != nil {
				return usageError(cmd, err.Error()+"; give a path with --module")
			}
			if checkout == "" {
				project.Souk, err = scaffold.OwnSource(cmd.Context())
			} else {
				project.Souk, err = scaffold.Checkout(checkout)
			}
			if err != nil {
				return fmt.Errorf("%w: %w", program.ErrUsage, err)
			}
			files, err := project.Write(dir)
			if errors.Is(err, scaffold.ErrNotEmpty) {
				return fmt.Errorf("%w: %w", program.ErrUsage, err)
			} else if err != nil {
				return err
			}
			return newConsole(cmd).Result(struct {
				Dir    string   `json:"dir"`
				Module string   `json:"module"`
				Files  []string `json:"files"`
			}{dir, project.Module, files}, "Your %s is in %s. Its decisions are in bot/bot.go, and `sh devnet.sh` there runs it with play money.", project.Kind, dir)
		},
	}
	cmd.Flags().StringVar(&modulePath, "module", "", "the module's `PATH` (default example.com/ and the folder's name)")
	cmd.Flags().StringVar(&checkout, "souk", "", "depend on the checkout of Souk in this `DIR`")
	return cmd
}
