// Package install_test installs Souk as a user would, with no checkout in reach.
package install_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

// The version never changes, so that the build cache serves later runs.
var souk = module.Version{Path: "github.com/souk/souk", Version: "v0.0.0-install"}

func TestFromAModuleZip(t *testing.T) {
	proxy := t.TempDir()
	versions := filepath.Join(proxy, souk.Path, "@v")
	source := snapshot(t)
	var archive bytes.Buffer
	check(t, zip.CreateFromDir(&archive, souk, source))
	goMod, err := os.ReadFile(filepath.Join(source, "go.mod"))
	check(t, err)
	for name, content := range map[string][]byte{
		"list":                 []byte(souk.Version + "\n"),
		souk.Version + ".info": fmt.Appendf(nil, `{"Version": %q}`, souk.Version),
		souk.Version + ".mod":  goMod,
		souk.Version + ".zip":  archive.Bytes(),
	} {
		write(t, filepath.Join(versions, name), content)
	}

	u := newUser(t, "GOPROXY=file://"+proxy+","+cacheProxy(t))
	u.install()
	for _, kind := range []string{"poster", "worker", "verifier", "arena", "buyer", "broker"} {
		u.newProject(kind)
	}
}

func TestFromGit(t *testing.T) {
	repo := snapshot(t)
	git := &user{t: t, env: []string{"GIT_CONFIG_GLOBAL=" + os.DevNull}}
	git.run(repo, "git", "init", "--quiet")
	git.run(repo, "git", "add", "--force", ".")
	git.run(repo, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message", "Souk")
	git.run(repo, "git", "tag", souk.Version)

	u := newUser(t, "GOPROXY="+cacheProxy(t), "GOPRIVATE="+souk.Path, "GIT_ALLOW_PROTOCOL=file",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+repo+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+souk.Path)
	u.install()
	u.newProject("worker")
}

func TestFromACheckout(t *testing.T) {
	u := newUser(t, "GOPROXY=off")
	u.run("../..", "go", "install", "./cmd/souk")
	u.newProject("worker")

	u.env = append(u.env, "PATH="+u.home+string(filepath.ListSeparator)+os.Getenv("PATH"))
	if log := u.run(filepath.Join(u.home, "myworker"), "sh", "devnet.sh"); strings.Count(log, "state=completed") != 3 {
		t.Errorf("the worker was not paid three times:\n%s", log)
	}
}

// snapshot copies the files that git would commit.
func snapshot(t *testing.T) string {
	dir := t.TempDir()
	listing := (&user{t: t}).run("../..", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	for name := range strings.SplitSeq(strings.TrimSuffix(listing, "\x00"), "\x00") {
		if content, err := os.ReadFile(filepath.Join("../..", name)); !os.IsNotExist(err) {
			check(t, err)
			write(t, filepath.Join(dir, name), content)
		}
	}
	return dir
}

func moduleCache(t *testing.T) string {
	return strings.TrimSpace((&user{t: t}).run(".", "go", "env", "GOMODCACHE"))
}

func cacheProxy(t *testing.T) string { return "file://" + moduleCache(t) + "/cache/download" }

// forget takes the test's version of Souk out of the module cache, and with it the clones of its throwaway repositories.
func forget(t *testing.T, cache string) {
	extracted := filepath.Join(cache, souk.String())
	_ = filepath.WalkDir(extracted, func(path string, _ fs.DirEntry, _ error) error { return os.Chmod(path, 0o700) }) // it may be absent
	paths, err := filepath.Glob(filepath.Join(cache, "cache/download", souk.Path, "@v", souk.Version+".*"))
	check(t, err)
	clones, err := filepath.Glob(filepath.Join(cache, "cache/vcs/*.info"))
	check(t, err)
	for _, info := range clones {
		if origin, _ := os.ReadFile(info); bytes.HasSuffix(origin, []byte(souk.Path)) {
			paths = append(paths, info, strings.TrimSuffix(info, ".info"))
		}
	}
	for _, path := range append(paths, extracted) {
		check(t, os.RemoveAll(path))
	}
}

type user struct {
	t    *testing.T
	home string
	env  []string
}

func newUser(t *testing.T, env ...string) *user {
	cache, home := moduleCache(t), t.TempDir()
	forget(t, cache)
	t.Cleanup(func() { forget(t, cache) })
	// Go's index of the module cache takes a version's files to be unchanging, and ours are not.
	return &user{t, home, append(env, "GOBIN="+home, "GOSUMDB=off", "GOWORK=off", "GODEBUG=goindex=0")}
}

func (u *user) install() {
	u.run(u.home, "go", "install", souk.Path+"/cmd/souk@"+souk.Version)
	u.run(u.home, filepath.Join(u.home, "souk"), "demo")
}

func (u *user) newProject(kind string) {
	dir := filepath.Join(u.home, "my"+kind)
	u.run(u.home, filepath.Join(u.home, "souk"), "new", kind, dir)
	if out := u.run(dir, "go", "test", "-count=1", "./..."); !strings.Contains(out, "ok  \texample.com/my"+kind+"/bot") {
		u.t.Errorf("the %s has no passing test:\n%s", kind, out)
	}
	u.run(dir, "go", "run", ".", "--help")
}

func (u *user) run(dir, name string, args ...string) string {
	u.t.Helper()
	cmd := exec.CommandContext(u.t.Context(), name, args...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), u.env...), &stderr
	out, err := cmd.Output()
	if err != nil {
		u.t.Fatalf("%s %v: %v\n%s%s", name, args, err, out, &stderr)
	}
	return string(out)
}

func write(t *testing.T, path string, content []byte) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	check(t, os.WriteFile(path, content, 0o600))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
