package main

import (
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/souk/souk/cmd/souk/internal/desk"
	"github.com/souk/souk/internal/textfile"
)

const (
	listPage     = 30
	maxTextBytes = 1 << 20
)

func addLimitFlag(cmd *cobra.Command, paging *desk.Paging) {
	cmd.Flags().UintVar(&paging.Limit, "limit", listPage, "list at most `N`; 0 is all")
}

func addKeyFlag(cmd *cobra.Command, key *string) {
	cmd.Flags().StringVar(key, "key", "", "name the payment, so that this `KEY` is paid once even if the command is repeated after it succeeded")
}

// emptyFlag names a flag that was given no text, as by a script's unset variable. It must not
// pass for one that was left out, which would lift a limit or drop a key.
func emptyFlag(cmd *cobra.Command) string {
	for _, name := range []string{"key", "max-price", "listing", "duration", "config"} {
		if f := cmd.Flag(name); f != nil && f.Changed && strings.TrimSpace(f.Value.String()) == "" {
			return name
		}
	}
	return ""
}

// addChoiceFlag adds a flag whose usual values the shell completes.
func addChoiceFlag(cmd *cobra.Command, target *string, name, usage string, values ...string) {
	cmd.Flags().StringVar(target, name, "", usage+": "+strings.Join(values, ", "))
	completeFlag(cmd, name, values...)
}

func completeFlag(cmd *cobra.Command, name string, values ...string) {
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

// completeArg has the shell complete the argument at a position, which counts from 0.
func completeArg(cmd *cobra.Command, position int, values ...string) {
	cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) != position {
			return nil, cobra.ShellCompDirectiveDefault
		}
		return values, cobra.ShellCompDirectiveNoFileComp
	}
}

// addTextFlag adds a flag that is its own text, or @ and the name of a file.
func addTextFlag(cmd *cobra.Command, target *string, name, usage string) {
	cmd.Flags().Func(name, usage+", or @FILE", func(value string) (err error) {
		*target, err = readText(value)
		return err
	})
}

// readText gives the same text for a file however it was saved, since its hash may go on the chain.
func readText(value string) (string, error) {
	path, isFile := strings.CutPrefix(value, "@")
	if !isFile {
		return value, nil
	}
	if path == "" {
		return "", errors.New("write a file's name after the @")
	}
	content, err := textfile.Read(path, maxTextBytes)
	text := strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(content)))
	if err == nil && text == "" {
		err = errors.New("the file is empty")
	}
	return text, err
}

// textOrFile reads a flag that is its own value, or @ and the name of a file whose every byte counts.
func textOrFile(value string) ([]byte, error) {
	if path, isFile := strings.CutPrefix(value, "@"); isFile {
		return os.ReadFile(path)
	}
	return []byte(value), nil
}
