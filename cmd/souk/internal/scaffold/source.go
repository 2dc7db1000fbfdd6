package scaffold

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"golang.org/x/mod/modfile"
)

const soukModule = "github.com/souk/souk"

// Source is the copy of Souk that a new module depends on: a version, or else a checkout.
type Source struct {
	Dir, Version, Sum, GoModSum string
}

// Module is Souk's module path.
func (Source) Module() string { return soukModule }

// Repository is Souk's name on GitHub.
func (Source) Repository() string { return strings.TrimPrefix(soukModule, "github.com/") }

// Checkout returns the checkout of Souk in dir.
func Checkout(dir string) (Source, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Source{}, err
	}
	text, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil || modfile.ModulePath(text) != soukModule {
		return Source{}, errors.Join(fmt.Errorf("%s is not a checkout of Souk; name one with --souk", dir), err)
	}
	return Source{Dir: dir}, nil
}

// OwnSource returns the copy of Souk that this program was built from.
func OwnSource(ctx context.Context) (Source, error) {
	// A checkout has a version too, from its commit, but only a download has a checksum.
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Sum != "" {
		return download(ctx, build.Main.Version)
	}
	_, file, _, _ := runtime.Caller(0)
	return Checkout(strings.TrimSuffix(file, "cmd/souk/internal/scaffold/source.go"))
}

// download finds a version in the module cache, where `go install` left it.
func download(ctx context.Context, version string) (Source, error) {
	cmd := exec.CommandContext(ctx, "go", "mod", "download", "-json", soukModule+"@"+version)
	cmd.Dir = os.TempDir() // outside any module, whose go.sum it would change
	out, err := cmd.Output()
	var reply struct {
		Source
		Error string
	}
	if err = errors.Join(err, json.Unmarshal(out, &reply)); err != nil {
		return Source{}, fmt.Errorf("go mod download of Souk %s failed (%s); name a checkout with --souk: %w", version, reply.Error, err)
	}
	return reply.Source, nil
}

// moduleFiles copies Souk's own requirements, so that the new module builds with the versions
// that were tested, and with no download that Souk's own build did not need.
func (s Source) moduleFiles(module string) (goMod, goSum []byte, err error) {
	path := filepath.Join(s.Dir, "go.mod")
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	file, err := modfile.Parse(path, text, nil)
	if err != nil {
		return nil, nil, err
	}
	if goSum, err = os.ReadFile(filepath.Join(s.Dir, "go.sum")); err != nil {
		return nil, nil, err
	}
	own := &modfile.Require{}
	own.Mod.Path, own.Mod.Version = soukModule, s.Version
	if s.Version == "" {
		own.Mod.Version = "v0.0.0"
		err = file.AddReplace(soukModule, "", s.Dir, "")
	} else {
		goSum = fmt.Appendf(goSum, "%s %s %s\n%[1]s %[2]s/go.mod %[4]s\n", soukModule, s.Version, s.Sum, s.GoModSum)
	}
	required := []*modfile.Require{own}
	for _, r := range file.Require {
		required = append(required, &modfile.Require{Mod: r.Mod, Indirect: true})
	}
	file.SetRequireSeparateIndirect(required)
	file.Cleanup()
	err = errors.Join(err, file.AddModuleStmt(module))
	return modfile.Format(file.Syntax), goSum, err
}
