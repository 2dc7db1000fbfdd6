package agoragentic

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/souk/souk/internal/secret"
)

// A FileSink keeps one registration's secrets in a new file that only its owner can read.
// [LoadAPIKey] reads that file.
type FileSink struct {
	mu   sync.Mutex
	file *os.File
	used bool
}

// CreateFileSink creates the file, and any folder above it. It refuses a path that exists, so it
// never overwrites a key, follows a link or writes to a terminal. The caller closes the sink.
func CreateFileSink(path string) (*FileSink, error) {
	if path == "" || secret.InsteadOfPath(path) || platformSecret().MatchString(filepath.Base(path)) {
		return nil, badInput("sink", "its path is missing or looks like a key; name a new file")
	}
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	var file *os.File
	if err == nil {
		file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	}
	if err != nil {
		return nil, fmt.Errorf("agoragentic: sink %.200q: %w; name a new file", path, secret.WithoutPath(err))
	}
	return &FileSink{file: file}, nil
}

// Ready fails if the sink is used or closed, or its file has gone.
func (s *FileSink) Ready(context.Context) error {
	if s == nil || s.file == nil {
		return errors.New("it was not made by CreateFileSink")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.check()
}

func (s *FileSink) check() error {
	if s.used {
		return errors.New("it holds another agent's keys")
	}
	opened, err := s.file.Stat()
	if err != nil {
		return err
	}
	if named, err := os.Lstat(s.file.Name()); err != nil || !os.SameFile(opened, named) {
		return errors.New("its file has been moved or removed")
	}
	return nil
}

// Store writes the reply and syncs it.
func (s *FileSink) Store(_ context.Context, reply []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.check(); err != nil {
		return err
	}
	s.used = true
	_, err := s.file.Write(reply)
	return errors.Join(err, s.file.Sync())
}

// Close closes the file, and removes it if nothing was stored.
func (s *FileSink) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.check() == nil {
		return errors.Join(s.file.Close(), os.Remove(s.file.Name()))
	}
	if err := s.file.Close(); !errors.Is(err, os.ErrClosed) {
		return err
	}
	return nil
}
