package souk

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/souk/souk/internal/secret"
	"github.com/souk/souk/internal/textfile"
)

const maxConfigBytes = 1 << 20

// LoadConfig reads a TOML file. Paths in it are relative to the file's folder.
// It checks each value and refuses an unknown key; [Open] checks that nothing is missing.
// Its error is a [*ConfigError].
func LoadConfig(path string) (Config, error) {
	text, err := textfile.Read(path, maxConfigBytes)
	if err != nil {
		if secret.InPath(path) {
			path = "(its path looks like a secret and is not shown)"
		}
		return Config{}, &ConfigError{File: path, Err: fmt.Errorf("%w; give the path of a TOML file", secret.WithoutPath(err))}
	}
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return Config{}, &ConfigError{File: path, Err: err}
	}
	file := configFile{path: path, dir: dir, seen: map[string]int{}}
	file.settings = file.config.settings()
	if err := file.read(text); err != nil {
		return Config{}, err
	}
	return file.config, nil
}

// configFile walks TOML's syntax tree instead of decoding it. That keeps each value's line
// and its digits as written, and the decoder's errors would quote lines that may hold a key.
type configFile struct {
	path, dir string
	parser    unstable.Parser
	config    Config
	settings  []setting      // of config
	seen      map[string]int // the offset at which each setting was set
}

func (f *configFile) read(text []byte) error {
	f.parser.Reset(text)
	table := ""
	for f.parser.NextExpression() {
		node := f.parser.Expression()
		if node.Kind == unstable.KeyValue {
			if err := f.assign(table, node); err != nil {
				return err
			}
			continue
		}
		var at int
		switch table, at = keyOf("", node); {
		case table == "" || keysOf(table) == nil:
			return f.errorAt(at, "", unknownKey(table))
		case node.Kind == unstable.ArrayTable:
			return f.errorAt(at, table, errors.New("write the table's name in single brackets"))
		}
	}
	if failure, ok := errors.AsType[*unstable.ParserError](f.parser.Error()); ok {
		return f.syntaxError(table, min(max(cap(text)-cap(failure.Highlight), 0), len(text)))
	}
	return f.parser.Error()
}

// keyOf returns the full name of a key or table, and its offset in the file.
func keyOf(table string, node *unstable.Node) (name string, at int) {
	parts := []string{table}
	for key := node.Key(); key.Next(); {
		parts, at = append(parts, string(key.Node().Data)), int(key.Node().Raw.Offset)
	}
	return foldName(strings.TrimPrefix(strings.Join(parts, "."), ".")), at
}

func (f *configFile) assign(table string, pair *unstable.Node) error {
	name, at := keyOf(table, pair)
	if pair.Value().Kind == unstable.InlineTable && name != "" && keysOf(name) != nil {
		for child := pair.Value().Children(); child.Next(); {
			if err := f.assign(name, child.Node()); err != nil {
				return err
			}
		}
		return nil
	}
	s, err := lookup(f.settings, name)
	if err != nil {
		return f.errorAt(at, "", err)
	}
	if first, twice := f.seen[name]; twice {
		return f.errorAt(at, name, fmt.Errorf("it is already set on line %d; keep one", f.lineAt(first)))
	}
	f.seen[name] = at
	if err := f.set(s.value, pair.Value()); err != nil {
		return f.errorAt(at, name, err)
	}
	return nil
}

func (f *configFile) set(to value, node *unstable.Node) error {
	list, isList := to.(listValue)
	switch {
	case isList && node.Kind == unstable.Array:
		var items []string
		for item := node.Children(); item.Next(); {
			items = append(items, string(item.Node().Data))
		}
		return list.setItems(items)
	case node.Kind == unstable.Array || node.Kind == unstable.InlineTable:
		return errors.New("write a single value, not a list or a table")
	}
	if err := to.set(string(node.Data)); err != nil {
		return err
	}
	if store, ok := to.(storeValue); ok && !isURL(*store.path.field) {
		to = store.path
	}
	if path, ok := to.(pathValue); ok && *path.field != "" {
		if node.Kind != unstable.String {
			return errors.New("write a path in quotes")
		}
		return f.anchor(path.field)
	}
	return nil
}

// anchor makes a path mean the same from any working directory.
func (f *configFile) anchor(path *string) error {
	base := f.dir
	if rest, ok := strings.CutPrefix(filepath.ToSlash(*path), "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			return fmt.Errorf("%w; write the path in full", err)
		}
		base, *path = home, rest
	}
	if !filepath.IsAbs(*path) {
		*path = filepath.Join(base, *path)
	}
	return nil
}

var assignment = regexp.MustCompile(`^\s*([\w.]+)\s*=\s*(.*)`)

// syntaxError names the setting on the line at fault, and says what is wrong in words of its own.
func (f *configFile) syntaxError(table string, at int) error {
	text := f.parser.Data()
	line, _, _ := bytes.Cut(text[bytes.LastIndexByte(text[:at], '\n')+1:], []byte("\n"))
	problem := errors.New(`not valid TOML; write key = "value", with straight quotes, and a Windows path in single ones`)
	if r, size := utf8.DecodeRune(text[at:]); size > 0 && !strings.ContainsRune(" \t\n", r) &&
		(unicode.IsSpace(r) || !unicode.IsGraphic(r)) && !bytes.HasPrefix(text[at:], []byte("\r\n")) {
		return f.errorAt(at, "", fmt.Errorf("TOML does not allow the invisible character %U here; retype the space or line break", r))
	}
	match := assignment.FindSubmatch(line)
	if match == nil {
		return f.errorAt(at, "", problem)
	}
	s, err := lookup(f.settings, foldName(strings.TrimPrefix(table+"."+string(match[1]), ".")))
	if err != nil {
		return f.errorAt(at, "", problem)
	}
	if amount, ok := s.value.(amountValue); ok {
		written, _, _ := bytes.Cut(match[2], []byte("#"))
		if err := amount.set(string(written)); err != nil {
			problem = err
		}
	}
	return f.errorAt(at, s.name, problem)
}

func (f *configFile) lineAt(offset int) int {
	return bytes.Count(f.parser.Data()[:offset], []byte("\n")) + 1
}

func (f *configFile) errorAt(offset int, field string, err error) error {
	return &ConfigError{File: f.path, Line: f.lineAt(offset), Field: field, Err: err}
}
