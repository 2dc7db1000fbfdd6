package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
)

// ErrBadURL means that a store's URL cannot work as it is written. No error repeats its password.
var ErrBadURL = errors.New("the store's URL cannot be used")

// An Opener opens the store at a URL.
type Opener func(ctx context.Context, url string) (*Store, error)

var openers sync.Map // scheme → Opener

// Register makes [OpenURL] know a scheme. Importing package postgres does so for its own.
func Register(scheme string, open Opener) { openers.Store(scheme, open) }

// OpenURL opens a store on a database server. As with database/sql, the program must import its driver:
//
//	import _ "github.com/souk/souk/store/postgres"
func OpenURL(ctx context.Context, url string) (*Store, error) {
	scheme, _, _ := strings.Cut(url, "://")
	if open, ok := openers.Load(scheme); ok {
		return open.(Opener)(ctx, url)
	}
	if scheme == "postgres" || scheme == "postgresql" {
		return nil, fmt.Errorf("%w: this program was built without PostgreSQL; "+
			`add import _ "github.com/souk/souk/store/postgres" to its main package`, ErrBadURL)
	}
	return nil, fmt.Errorf("%w: it must start with postgres://", ErrBadURL)
}
