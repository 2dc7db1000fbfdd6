package souk

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/souk/souk/internal/secret"
)

// A value points at one field of a Config.
type value interface {
	// set parses text into the field.
	set(text string) error
	// check reports a field that set would not have produced. The zero value passes.
	check() error
}

type textValue struct {
	field *string
	valid validator
}

func (v textValue) set(text string) error {
	*v.field = strings.TrimSpace(text)
	return v.check()
}

func (v textValue) check() error {
	if *v.field == "" {
		return nil
	}
	return v.valid(*v.field)
}

// An amountValue cannot be set to nothing, which would lift a cap without saying so.
type amountValue struct{ textValue }

func (v amountValue) set(text string) error {
	*v.field = strings.TrimSpace(text)
	return v.valid(*v.field)
}

type pathValue struct{ field *string }

func (v pathValue) set(text string) error {
	*v.field = strings.TrimSpace(text)
	return v.check()
}

func (v pathValue) check() error {
	switch {
	case isURL(*v.field):
		return errors.New("this is a URL, which is not shown; write the path of a file")
	case secret.InsteadOfPath(*v.field):
		return errors.New("this looks like a key or seed phrase, so it is not shown; a config holds only paths: put a key in a file of its own")
	case strings.ContainsFunc(*v.field, func(r rune) bool { return r < ' ' }):
		return errors.New(`the path holds a control character; write a Windows path in single quotes, as 'C:\keys\new.key'`)
	}
	return nil
}

// A storeValue is a path or a database's URL.
type storeValue struct{ path pathValue }

// connectionString matches what libpq takes in place of a URL, whose password must not become a file's name.
var connectionString = regexp.MustCompile(`(?i)(^|[\s;])(host|server|dbname|user|password)\s*=|^postgres(ql)?:`)

func isURL(text string) bool { return strings.Contains(text, "://") }

func (v storeValue) set(text string) error {
	*v.path.field = strings.TrimSpace(text)
	return v.check()
}

func (v storeValue) check() error {
	switch text := *v.path.field; {
	case strings.HasPrefix(text, "postgres://"), strings.HasPrefix(text, "postgresql://"):
		return nil
	case isURL(text), connectionString.MatchString(text):
		return errors.New("this is not shown, since it may hold a password; write the path of a file, or postgres://user:password@host:5432/database")
	}
	return v.path.check()
}

type listValue struct {
	field *[]string
	valid validator
	// ifEmpty is the remedy for an empty list, or "" if one is allowed.
	ifEmpty string
}

func (v listValue) set(text string) error {
	return v.setItems(strings.FieldsFunc(text, func(r rune) bool { return r == ',' }))
}

func (v listValue) setItems(items []string) error {
	if len(items) == 0 && v.ifEmpty != "" {
		return errors.New("the list is empty; " + v.ifEmpty)
	}
	*v.field = nil
	for _, item := range items {
		*v.field = append(*v.field, strings.TrimSpace(item))
	}
	return v.check()
}

func (v listValue) check() error {
	for i, item := range *v.field {
		if err := v.valid(item); err != nil {
			return fmt.Errorf("item %d: %w", i+1, err)
		}
	}
	return nil
}

type durationValue struct{ field *time.Duration }

var errDuration = errors.New(`write a time above zero with its unit (ms, s, m or h), such as "500ms" or "24h"`)

func (v durationValue) set(text string) (err error) {
	*v.field, err = time.ParseDuration(strings.ReplaceAll(foldName(text), " ", ""))
	if err != nil || *v.field <= 0 {
		return errDuration
	}
	return nil
}

func (v durationValue) check() error {
	if *v.field < 0 {
		return errDuration
	}
	return nil
}

type countValue struct{ field *uint64 }

// maxCount, as confirmations, is over five hours on Base and far past L1 finality.
const maxCount = 10_000

var errCount = fmt.Errorf("write a whole number from 1 to %d", maxCount)

func (v countValue) set(text string) (err error) {
	*v.field, err = strconv.ParseUint(strings.ReplaceAll(strings.TrimSpace(text), "_", ""), 10, 64)
	if err != nil || *v.field == 0 {
		return errCount
	}
	return v.check()
}

func (v countValue) check() error {
	if *v.field > maxCount {
		return errCount
	}
	return nil
}
