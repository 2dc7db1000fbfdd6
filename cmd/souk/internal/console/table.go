package console

import (
	"fmt"
	"io"
	"iter"
	"strings"
	"time"

	"charm.land/lipgloss/v2"
	"charm.land/lipgloss/v2/table"
	"github.com/charmbracelet/x/ansi"

	"github.com/souk/souk/internal/plaintext"
)

// TimeLayout is how people see a time, which is always in UTC.
const TimeLayout = "2006-01-02 15:04:05Z"

// maxCell is the widest that a cell of a list is shown. It fits a transaction's hash.
const maxCell = 88

var (
	cell    = lipgloss.NewStyle().PaddingRight(2)
	heading = cell.Bold(true).Foreground(lipgloss.Cyan)
)

// Table says how people see a list of T. Scripts get T as JSON.
type Table[T any] struct {
	Headers []string
	// Row returns a cell for each header: a time, or anything that fmt prints.
	Row func(T) []any
	// Empty is said in place of a table with no rows.
	Empty string
}

// Print shows rows. In JSON they are one array, which is written as they come.
func (t Table[T]) Print(c *Console, rows iter.Seq2[T, error]) error {
	if c.json {
		return printArray(c, rows)
	}
	var cells [][]string
	for row, err := range rows {
		if err != nil {
			return err
		}
		var line []string
		for _, value := range t.Row(row) {
			line = append(line, ansi.Truncate(show(value), maxCell, "…"))
		}
		cells = append(cells, line)
	}
	if cells == nil {
		return c.Result(nil, "%s", t.Empty)
	}
	return c.printTable(table.New().Headers(t.Headers...).Rows(cells...))
}

func printArray[T any](c *Console, rows iter.Seq2[T, error]) error {
	before, end := "[\n", "[]\n"
	for row, err := range rows {
		if err == nil {
			err = c.printJSON(before, row, "")
		}
		if err != nil {
			return err // the array stays open, so that no script takes it for the whole
		}
		before, end = ",\n", "\n]\n"
	}
	_, err := io.WriteString(c.out, end)
	return err
}

// Slice is the rows of a call that returns them all at once.
func Slice[T any](rows []T, err error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		if err != nil {
			yield(*new(T), err)
			return
		}
		for _, row := range rows {
			if !yield(row, nil) {
				return
			}
		}
	}
}

// First ends rows after n of them. Zero means all.
func First[T any](n uint, rows iter.Seq2[T, error]) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		seen := uint(0)
		for row, err := range rows {
			if seen++; !yield(row, err) || seen == n {
				return
			}
		}
	}
}

// Field is one line of [Console.Show].
type Field struct {
	Name  string
	Value any
}

// Show prints value as JSON, or else those of its fields that are not empty, in full.
func (c *Console) Show(value any, fields []Field) error {
	if c.json {
		return c.printJSON("", value, "\n")
	}
	width := 0
	for _, f := range fields {
		width = max(width, len(f.Name))
	}
	var b strings.Builder
	for _, f := range fields {
		if text := show(f.Value); text != "" {
			fmt.Fprintf(&b, "%s%s\n", heading.Width(width+heading.GetPaddingRight()).Render(f.Name), text)
		}
	}
	_, err := lipgloss.Fprint(c.out, b.String())
	return err
}

// printTable leaves colour to lipgloss, which drops it for a pipe and under NO_COLOR.
func (c *Console) printTable(t *table.Table) error {
	t.BorderTop(false).BorderBottom(false).BorderLeft(false).BorderRight(false).BorderColumn(false).BorderHeader(false)
	t.Wrap(false).StyleFunc(func(row, _ int) lipgloss.Style {
		if row == table.HeaderRow {
			return heading
		}
		return cell
	})
	var b strings.Builder
	for line := range strings.Lines(t.String()) {
		b.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	_, err := lipgloss.Fprint(c.out, b.String())
	return err
}

func show(value any) string {
	at, isTime := value.(time.Time)
	switch {
	case value == nil, isTime && at.IsZero():
		return ""
	case isTime:
		return at.UTC().Format(TimeLayout)
	}
	return plaintext.Terminal(fmt.Sprint(value))
}
