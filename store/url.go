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

type openers struct{ open, openReadOnly Opener }

var drivers sync.Map // scheme → openers

// Register makes [OpenURL] and [OpenURLReadOnly] know a scheme. Importing package postgres does so for its own.
func Register(scheme string, open, openReadOnly Opener) {
	drivers.Store(scheme, openers{open, openReadOnly})
}

// OpenURL opens a store on a database server. As with database/sql, the program must import its driver:
//
//	import _ "github.com/souk/souk/store/postgres"
func OpenURL(ctx context.Context, url string) (*Store, error) {
	d, err := openersOf(url)
	if err != nil {
		return nil, err
	}
	return d.open(ctx, url)
}

// OpenURLReadOnly is [OpenURL] that creates and upgrades nothing, and whose every update fails.
func OpenURLReadOnly(ctx context.Context, url string) (*Store, error) {
	d, err := openersOf(url)
	if err != nil {
		return nil, err
	}
	return d.openReadOnly(ctx, url)
}

func openersOf(url string) (openers, error) {
	scheme, _, _ := strings.Cut(url, "://")
	if d, ok := drivers.Load(scheme); ok {
		return d.(openers), nil
	}
	if scheme == "postgres" || scheme == "postgresql" {
		return openers{}, fmt.Errorf("%w: this program was built without PostgreSQL; "+
			`add import _ "github.com/souk/souk/store/postgres" to its main package`, ErrBadURL)
	}
	return openers{}, fmt.Errorf("%w: it must start with postgres://", ErrBadURL)
}
