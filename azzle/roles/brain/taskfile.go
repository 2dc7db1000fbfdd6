package brain

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/internal/secret"
	"github.com/souk/souk/internal/textfile"
	"github.com/souk/souk/settlement/money"
)

const maxFileSize = 4 << 20

// TaskFile is a poster's list of tasks.
type TaskFile struct {
	path  string
	tasks []entry
}

type entry struct {
	line      int
	id, scope string
	// The reward is in dollars or, if they are zero, in AZL.
	dollars  money.USD
	azl      money.Amount
	duration time.Duration
}

// LoadTasks reads a TOML file of up to 4 MiB, in which each task is like this:
//
//	[[task]]
//	id = "haiku"
//	scope = "Write a haiku about escrow."
//	reward = "$5" # or "15000000 AZL"
//	duration = "2d"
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
	keys   map[string]int // the line of each key of the last task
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
		if char, _ := utf8.DecodeRune(r.rest); char > unicode.MaxASCII && char != utf8.RuneError {
			failure.Message = fmt.Sprintf("%#U cannot stand here", char) // the parser would name its first byte
		}
		return r.errorAt(r.line, fmt.Errorf(`not valid TOML (%s); write key = "value" with straight quotes and plain spaces, `+
			`and put text with quotes, backslashes or several lines between ''' and '''`, failure.Message))
	}
	if len(r.tasks) == 0 {
		return r.errorAt(1, errors.New("it has no tasks; start each with [[task]]"))
	}
	return errors.Join(r.parser.Error(), r.endTask())
}

// advance counts the lines up to an offset in the file.
func (r *fileReader) advance(offset int) {
	n := min(max(offset-(len(r.parser.Data())-len(r.rest)), 0), len(r.rest))
	r.line, r.rest = r.line+bytes.Count(r.rest[:n], []byte("\n")), r.rest[n:]
}

func (r *fileReader) expression(node *unstable.Node) error {
	var parts []string
	for key := node.Key(); key.Next(); {
		r.advance(int(key.Node().Raw.Offset))
		parts = append(parts, string(key.Node().Data))
	}
	key := strings.ToLower(strings.Join(parts, "."))
	switch {
	case node.Kind == unstable.ArrayTable && key == "task":
		err := r.endTask()
		r.tasks, r.keys = append(r.tasks, entry{line: r.line}), map[string]int{}
		return err
	case node.Kind != unstable.KeyValue || len(r.tasks) == 0:
		return r.errorAt(r.line, fmt.Errorf("%s is not part of a task; start each task with [[task]]", secret.Quote(key)))
	case r.keys[key] > 0:
		return r.errorAt(r.line, fmt.Errorf("%s is already set on line %d; start another task with [[task]]", key, r.keys[key]))
	}
	r.keys[key] = r.line
	if err := r.tasks[len(r.tasks)-1].set(key, string(node.Value().Data)); err != nil {
		return r.errorAt(r.line, err)
	}
	return nil
}

func (r *fileReader) endTask() error {
	if len(r.tasks) == 0 {
		return nil
	}
	e := r.tasks[len(r.tasks)-1]
	for _, example := range []string{`id = "a-name-of-its-own"`, `scope = "What to do"`, `reward = "$5"`, `duration = "2d"`} {
		if key, _, _ := strings.Cut(example, " "); r.keys[key] == 0 {
			return r.errorAt(e.line, fmt.Errorf("this task has no %s; add a line such as %s", key, example))
		}
	}
	if first, taken := r.ids[e.id]; taken {
		return r.errorAt(r.keys["id"], fmt.Errorf("the task on line %d has the id %q too; give each its own", first, e.id))
	}
	r.ids[e.id] = e.line
	return nil
}

var idForm = regexp.MustCompile(`^[\pL\pN_.-]{1,64}$`)

func (e *entry) set(key, text string) error {
	text = strings.TrimSpace(text)
	switch key {
	case "id":
		if e.id = strings.ToLower(text); !idForm.MatchString(text) {
			return errors.New(`id: write up to 64 letters, digits, dots, dashes and underscores, such as "logo-2"`)
		}
	case "scope":
		if e.scope = text; text == "" || len(text) > azzle.MaxScopeBytes {
			return fmt.Errorf("scope: it has %d bytes of text; write 1 to %d, and link to the rest", len(text), azzle.MaxScopeBytes)
		}
	case "reward":
		if err := e.setReward(text); err != nil {
			return fmt.Errorf("reward: %w", err)
		}
	case "duration":
		if e.duration = parseDuration(text); e.duration < roles.MinDuration || e.duration > azzle.MaxTaskDuration {
			return fmt.Errorf(`duration: found %s; write a time from an hour to 30 days with its unit, such as "36h" or "2d"`, secret.Quote(text))
		}
	default:
		return fmt.Errorf("unknown key %s; a task takes id, scope, reward and duration", secret.Quote(key))
	}
	return nil
}

func (e *entry) setReward(text string) (err error) {
	switch upper := strings.ToUpper(text); {
	case strings.HasSuffix(upper, "AZL"):
		e.azl, err = money.Asset{Symbol: "AZL", Decimals: 18}.Parse(text)
	case strings.HasPrefix(upper, "$") || strings.HasSuffix(upper, "USD"):
		e.dollars, err = money.ParseUSD(text)
	default:
		return fmt.Errorf(`%s is in neither dollars nor AZL; write it as "$5" or "15000000 AZL"`, secret.Quote(text))
	}
	if err == nil && e.dollars == 0 && e.azl.IsZero() {
		return errors.New("it is nothing; write an amount above zero")
	}
	return err
}

var daysOrHours = regexp.MustCompile(`^(\d{1,4})(d|days?|hours?)$`)

// parseDuration returns zero for text that is no duration.
func parseDuration(text string) time.Duration {
	text = strings.Join(strings.Fields(strings.ToLower(text)), "")
	match := daysOrHours.FindStringSubmatch(text)
	if match == nil {
		duration, _ := time.ParseDuration(text)
		return duration
	}
	count, _ := strconv.Atoi(match[1])
	if match[2][0] == 'd' {
		count *= 24
	}
	return time.Duration(count) * time.Hour
}
