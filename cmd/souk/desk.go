package main

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"github.com/souk/souk"
	"github.com/souk/souk/cmd/souk/internal/console"
	"github.com/souk/souk/cmd/souk/internal/desk"
	"github.com/souk/souk/internal/plaintext"
)

// An operation is a method of [desk.Desk].
type operation[Request, View any] func(*desk.Desk, context.Context, Request) (View, error)

// A printer shows a view to people, or as JSON.
type printer[View any] func(*call, View) error

// free has cmd run an operation that costs nothing, on the request that its flags and arguments fill.
func free[Request, View any](cmd *cobra.Command, request *Request, do operation[Request, View], show printer[View]) *cobra.Command {
	return withAgent(cmd, func(ctx context.Context, c *call, _ *souk.Agent) error {
		return perform(ctx, c, *request, do, show)
	})
}

// paid is [free] for an operation that may spend.
func paid[Request, View any](cmd *cobra.Command, request *Request, do operation[Request, View], show printer[View]) *cobra.Command {
	return withSpending(cmd, func(ctx context.Context, s *spender, _ *souk.Agent) error {
		return performOnce(ctx, s, request, do, show)
	})
}

// performOnce is [perform] under a key, if the request takes one.
func performOnce[Request, View any](ctx context.Context, s *spender, request *Request, do operation[Request, View], show printer[View]) error {
	keyed, ok := any(request).(desk.Keyed)
	if !ok {
		return perform(ctx, s.call, *request, do, show)
	}
	terms, err := json.Marshal(request)
	if err != nil {
		return err
	}
	return s.once(ctx, *keyed.OperationKey(), terms, func(key string) error {
		*keyed.OperationKey() = key
		return perform(ctx, s.call, *request, do, show)
	})
}

func perform[Request, View any](ctx context.Context, c *call, request Request, do operation[Request, View], show printer[View]) error {
	var view View
	if err := c.Wait(c.cmd.CommandPath(), func(func(int)) (err error) {
		view, err = do(c.desk, ctx, request)
		return err
	}); err != nil {
		return err
	}
	return show(c, view)
}

// newCommand returns a command whose arguments fill the targets. In use, optional ones are in brackets.
func newCommand(use, short string, targets ...*string) *cobra.Command {
	names := strings.Fields(use)[1:]
	return &cobra.Command{Use: use, Short: short, ValidArgsFunction: cobra.NoFileCompletions, Args: func(cmd *cobra.Command, args []string) error {
		wanted := len(names)
		for wanted > len(args) && strings.HasPrefix(names[wanted-1], "[") {
			wanted--
		}
		if err := takes(names[:wanted]...)(cmd, args); err != nil {
			return err
		}
		for i, arg := range args {
			*targets[i] = arg
		}
		return nil
	}}
}

// fields prints a view a line to a field.
func fields[View any](of func(View) []console.Field) printer[View] {
	return func(c *call, view View) error { return c.Show(view, of(view)) }
}

// rows prints a page as a table.
func rows[T any](table console.Table[T]) printer[desk.Page[T]] {
	return func(c *call, page desk.Page[T]) error {
		defer noteMore(c, page)
		return table.Print(c.Console, console.Slice(page.Items, nil))
	}
}

func noteMore[T any](c *call, page desk.Page[T]) {
	if page.More {
		c.Note("These are the first %d. --limit 0 lists all.", len(page.Items))
	}
}

// says prints a sentence to people, in place of the view.
func says[View any](sentence string) printer[View] {
	return func(c *call, view View) error { return c.Result(view, "%s", sentence) }
}

// paragraphs gives a stranger's text a field for each line, so that none can pass for a field of ours.
func paragraphs(name, text string) (lines []console.Field) {
	for line := range strings.Lines(text) {
		lines = append(lines, console.Field{Name: name, Value: strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")})
		name = ""
	}
	return lines
}

const briefWidth = 60

// brief fits a stranger's text in the last column of a table.
func brief(text string) string {
	return ansi.Truncate(plaintext.Terminal(strings.Join(strings.Fields(text), " ")), briefWidth, "…")
}
