package core

import (
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Market names a set of contracts.
type Market string

// V1 is the retired generation's one market.
const V1 Market = "v1"

// TaskID names a task.
type TaskID struct {
	Market Market
	Number uint64
}

var taskIDPattern = regexp.MustCompile(`^(?:v1|v2:(standard|micro)):([1-9][0-9]*)$`)

// ParseTaskID reads what [TaskID.String] writes.
func ParseTaskID(text string) (TaskID, error) {
	parts := taskIDPattern.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return TaskID{}, Fail("task id", TaskID{}, Problem(ErrInvalid,
			"found %s; write v2:standard:N or v2:micro:N, where N counts from 1, or v1:N on the retired market", Shown(text)))
	}
	number, err := strconv.ParseUint(parts[2], 10, 64)
	if err != nil {
		return TaskID{}, Fail("task id", TaskID{}, Problem(ErrInvalid, "the number in %s is too large; copy the id again", Shown(text)))
	}
	return TaskID{Market: cmp.Or(Market(parts[1]), V1), Number: number}, nil
}

// String returns the text form, or "" for the zero TaskID.
func (id TaskID) String() string {
	if id == (TaskID{}) {
		return ""
	}
	if id.Market == V1 {
		return fmt.Sprintf("v1:%d", id.Number)
	}
	return fmt.Sprintf("v2:%s:%d", id.Market, id.Number)
}

// MarshalText writes [TaskID.String].
func (id TaskID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads what [ParseTaskID] reads, and empty text as the zero TaskID.
func (id *TaskID) UnmarshalText(text []byte) (err error) {
	if len(text) == 0 {
		*id = TaskID{}
		return nil
	}
	*id, err = ParseTaskID(string(text))
	return err
}

// Big returns a task's number as the contracts take it.
func Big(id TaskID) *big.Int { return new(big.Int).SetUint64(id.Number) }

// EnumName names a value of a contract's enum.
func EnumName[N ~string, T ~uint8](names []N, value T) string {
	if int(value) < len(names) {
		return string(names[value])
	}
	return fmt.Sprintf("unknown (%d)", uint8(value))
}

// ParseEnum is the inverse of [EnumName].
func ParseEnum[T ~uint8](what string, names []string, text []byte, value *T) error {
	i := slices.Index(names, string(text))
	if i < 0 {
		return Fail(what, TaskID{}, Problem(ErrInvalid, "found %s; write one of %q", Shown(string(text)), names[1:]))
	}
	*value = T(i)
	return nil
}
