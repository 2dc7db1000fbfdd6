package brain

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/souk/souk/internal/secret"
	"github.com/souk/souk/internal/textfile"
)

const maxFileSize = 4 << 20

// TaskFile is a poster's list of tasks.
type TaskFile struct {
	path  string
	tasks []entry
}

// LoadTasks reads a TOML file of up to 4 MiB, in which each task is like this:
//
//	[[task]]
//	id = "haiku"
//	scope = "Write a haiku about escrow."
//	reward = "$5" # or "15000000 AZL"
//	duration = "2d"
//
// Further keys hire one worker, pay in parts, and name a supervisor or verifiers; see docs/commands.md.
func LoadTasks(path string) (*TaskFile, error) {
	text, err := textfile.Read(path, maxFileSize)
	if err != nil {
		return nil, fmt.Errorf("task file %s: %w; give the path of a TOML file", path, secret.WithoutPath(err))
	}
	// Saving a file with other line ends must not change its scopes.
	r := &fileReader{TaskFile: TaskFile{path: path}, rest: bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), line: 1, ids: map[string]int{}}
	if err := r.read(); err != nil {
		return nil, err
	}
	return &r.TaskFile, nil
}

func (f *TaskFile) errorAt(line int, err error) error {
	return fmt.Errorf("task file %s, line %d: %w", f.path, line, err)
}

// fileReader walks TOML's syntax tree, since a decoder forgets the lines.
type fileReader struct {
	TaskFile
	parser unstable.Parser
	rest   []byte // the text that line has not counted yet
	line   int
	ids    map[string]int // the line of each task
}

func (r *fileReader) read() error {
	r.parser.Reset(r.rest)
	for r.parser.NextExpression() {
		if err := r.expression(r.parser.Expression()); err != nil {
			return err
		}
	}
	if failure, ok := errors.AsType[*unstable.ParserError](r.parser.Error()); ok {
		r.advance(cap(r.parser.Data()) - cap(failure.Highlight))
		return r.errorAt(r.line, r.explain(failure))
	}
	if len(r.tasks) == 0 {
		return r.errorAt(1, errors.New("it has no tasks; start each with [[task]]"))
	}
	return errors.Join(r.parser.Error(), r.endTask())
}

var numberWithComma = regexp.MustCompile(`([\w-]+)\s*=\s*(\$?[\d.]+,\d[\d,.]*)`)

// explain words the parser's failure, which is at the start of r.rest.
func (r *fileReader) explain(failure *unstable.ParserError) error {
	line := bytes.SplitN(r.parser.Data(), []byte("\n"), r.line+1)[r.line-1]
	if match := numberWithComma.FindStringSubmatch(string(line)); match != nil {
		return fmt.Errorf("%s is %s, whose comma may mark thousands or decimals; write it without one", secret.Quote(match[1]), secret.Quote(match[2]))
	}
	if char, _ := utf8.DecodeRune(r.rest); char > unicode.MaxASCII && char != utf8.RuneError {
		failure.Message = fmt.Sprintf("%#U cannot stand here", char) // the parser would name its first byte
	}
	return fmt.Errorf(`not valid TOML (%s); write key = "value" with straight quotes and plain spaces, `+
		`and put text with quotes, backslashes or several lines between ''' and '''`, failure.Message)
}

// advance counts the lines up to an offset in the file.
func (r *fileReader) advance(offset int) {
	n := min(max(offset-(len(r.parser.Data())-len(r.rest)), 0), len(r.rest))
	r.line, r.rest = r.line+bytes.Count(r.rest[:n], []byte("\n")), r.rest[n:]
}

// keyOf ignores case, and takes a dash for an underscore.
func keyOf(node *unstable.Node) string {
	var parts []string
	for key := node.Key(); key.Next(); {
		parts = append(parts, string(key.Node().Data))
	}
	return strings.ReplaceAll(strings.ToLower(strings.Join(parts, ".")), "-", "_")
}

func (r *fileReader) expression(node *unstable.Node) error {
	if key := node.Key(); key.Next() {
		r.advance(int(key.Node().Raw.Offset))
	}
	key := keyOf(node)
	switch {
	case node.Kind == unstable.ArrayTable && key == "task":
		err := r.endTask()
		r.tasks = append(r.tasks, entry{line: r.line, lines: map[string]int{}})
		return err
	case node.Kind != unstable.KeyValue || len(r.tasks) == 0:
		return r.errorAt(r.line, fmt.Errorf("%s is not part of a task; start each task with [[task]]", secret.Quote(key)))
	}
	e := &r.tasks[len(r.tasks)-1]
	if e.lines[key] > 0 {
		return r.errorAt(r.line, fmt.Errorf("%s is already set on line %d; start another task with [[task]]", key, e.lines[key]))
	}
	e.lines[key] = r.line
	if err := e.set(key, node.Value()); err != nil {
		return r.errorAt(r.line, err)
	}
	return nil
}

func (r *fileReader) endTask() error {
	if len(r.tasks) == 0 {
		return nil
	}
	e := &r.tasks[len(r.tasks)-1]
	if line, err := e.check(); err != nil {
		return r.errorAt(line, err)
	}
	if first, taken := r.ids[e.id]; taken {
		return r.errorAt(e.lines["id"], fmt.Errorf("the task on line %d has the id %q too; give each its own", first, e.id))
	}
	r.ids[e.id], e.key = e.line, e.storedKey()
	return nil
}
