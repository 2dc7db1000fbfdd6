package devnet

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

const infoFile = "devnet.json"

// ErrForeignFile reports a file in [Options.Dir] that the devnet would replace but did not write.
var ErrForeignFile = errors.New("the devnet did not write this file and will not replace it; move it, or choose another folder")

// folder is where a network keeps its files. Configs and devnet.json are at the top and are
// replaced by each start. Keys, manifests and stores are in a new subfolder each time: a journal
// means nothing on another chain, and this way nothing is ever deleted.
type folder struct {
	dir       string
	run       string // the subfolder's name
	temporary bool
}

func openFolder(dir string) (f *folder, err error) {
	f = &folder{temporary: dir == ""}
	if f.temporary {
		dir, err = os.MkdirTemp("", "souk-devnet-")
	} else {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return nil, err
	}
	if f.dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	errs := []error{f.checkOurs(infoFile)}
	for _, name := range fixedAgents {
		errs = append(errs, f.checkOurs(configFile(name)))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	// A script that waits for this file must not find the last network's.
	if err := os.Remove(filepath.Join(f.dir, infoFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	run, err := os.MkdirTemp(f.dir, time.Now().Format("run-20060102-150405-"))
	f.run = filepath.Base(run)
	return f, err
}

func (f *folder) checkOurs(name string) error {
	path := filepath.Join(f.dir, name)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	var info Info
	if bytes.Contains(text, []byte(configMark)) || json.Unmarshal(text, &info) == nil && info.URLs.Control != "" {
		return nil
	}
	return fmt.Errorf("%s: %w", path, ErrForeignFile)
}

func (f *folder) inRun(name string) string { return filepath.Join(f.dir, f.run, name) }

// replace writes a file at the top all at once, so that a reader never sees part of it.
func (f *folder) replace(name string, text []byte) error {
	if err := f.checkOurs(name); err != nil {
		return err
	}
	draft := f.inRun(name)
	if err := os.WriteFile(draft, text, 0o600); err != nil {
		return err
	}
	return os.Rename(draft, filepath.Join(f.dir, name))
}

func (f *folder) Close() error {
	if f.temporary {
		return os.RemoveAll(f.dir)
	}
	return nil
}
