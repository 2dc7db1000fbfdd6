package scaffold

import (
	"bytes"
	"errors"
	"fmt"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/souk/souk/examples"
)

const examplesPath = soukModule + "/examples/"

// Kinds are the examples that a project can start from.
var Kinds = []string{"poster", "worker", "verifier", "arena", "buyer", "broker"}

// ErrNotEmpty means that a project's folder already holds a file that it would write.
var ErrNotEmpty = errors.New("it exists, and nothing was written; choose a new folder")

// Project is a module of the author's own.
type Project struct {
	Kind, Module string
	Souk         Source
}

// Name is the last part of the module's path.
func (p *Project) Name() string { return path.Base(p.Module) }

// Write writes the project into dir, replacing nothing, and returns the names of its files.
func (p *Project) Write(dir string) ([]string, error) {
	files, err := p.files()
	if err != nil {
		return nil, err
	}
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return nil, fmt.Errorf("%s: %w", filepath.Join(dir, name), ErrNotEmpty)
		}
	}
	for _, name := range names {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o750); err != nil {
			return nil, err
		}
		if err := os.WriteFile(file, files[name], 0o600); err != nil {
			return nil, err
		}
	}
	return names, nil
}

func (p *Project) files() (map[string][]byte, error) {
	files, config := map[string][]byte{}, Mainnet()
	var errs [7]error
	files["go.mod"], files["go.sum"], errs[0] = p.Souk.moduleFiles(p.Module)
	files["README.md"], errs[1] = render("README.md.tmpl", p)
	files[".github/workflows/test.yml"], errs[2] = render("workflow.yml.tmpl", p)
	files[".gitignore"], errs[3] = Ignore()
	files[config.File()], errs[4] = config.Text()
	files["devnet.sh"], errs[5] = render("devnet.sh.tmpl", p)
	errs[6] = p.copyPackage(files, p.Kind)
	return files, errors.Join(errs[:]...)
}

// copyPackage adds a package of the examples to files, and those of them that it imports.
func (p *Project) copyPackage(files map[string][]byte, dir string) error {
	entries, err := fs.ReadDir(examples.Source, dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		from := path.Join(dir, entry.Name())
		to := strings.TrimPrefix(from, p.Kind+"/")
		if entry.IsDir() || files[to] != nil {
			continue
		}
		if files[to], err = fs.ReadFile(examples.Source, from); err != nil {
			return err
		}
		if path.Ext(to) == ".go" {
			if err := p.adopt(files, to); err != nil {
				return err
			}
		}
	}
	return nil
}

// adopt points a file's imports of the examples at the project's own copies.
func (p *Project) adopt(files map[string][]byte, name string) error {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, files[name], parser.ParseComments)
	if err != nil {
		return err
	}
	for _, spec := range file.Imports {
		if dir, ok := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), examplesPath); ok {
			spec.Path.Value = strconv.Quote(p.Module + "/" + strings.TrimPrefix(dir, p.Kind+"/"))
			if err := p.copyPackage(files, dir); err != nil {
				return err
			}
		}
	}
	var text bytes.Buffer
	err = format.Node(&text, positions, file)
	files[name] = text.Bytes()
	return err
}
