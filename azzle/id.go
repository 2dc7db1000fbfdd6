package azzle

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Market names one of AZZLE's two markets. They share tokens and an oracle, but
// task numbers, deposits, bonds and reputation do not cross between them.
type Market string

// The markets.
const (
	// Standard is for tasks of up to $2,000.
	Standard Market = "standard"
	// Micro is for tasks of up to $50, at about a tenth of the fees.
	Micro Market = "micro"
)

func (m Market) validate() error {
	if m != Standard && m != Micro {
		return fmt.Errorf("found %s; write %q or %q", shown(string(m)), Standard, Micro)
	}
	return nil
}

// TaskID names a task. Its text form is "v2:standard:42".
type TaskID struct {
	Market Market
	Number uint64
}

var taskIDPattern = regexp.MustCompile(`^v2:(standard|micro):([1-9][0-9]*)$`)

// ParseTaskID reads "v2:standard:42" or "v2:micro:42". It refuses a bare number,
// which names a different task in each market; see [Client.TaskID].
func ParseTaskID(text string) (TaskID, error) {
	parts := taskIDPattern.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return TaskID{}, fail("task id", TaskID{}, problem(ErrInvalid,
			"found %s; write v2:standard:N or v2:micro:N, where N counts from 1", shown(text)))
	}
	number, err := strconv.ParseUint(parts[2], 10, 64)
	if err != nil {
		return TaskID{}, fail("task id", TaskID{}, problem(ErrInvalid, "the number in %s is too large; copy the id again", shown(text)))
	}
	return TaskID{Market: Market(parts[1]), Number: number}, nil
}

// String returns the text form, or "" for the zero TaskID.
func (id TaskID) String() string {
	if id == (TaskID{}) {
		return ""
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

// shown quotes outside text for an error, unless it is long enough to be a key
// that was pasted in the wrong place.
func shown(text string) string {
	const longest = 40
	if len(text) > longest {
		return fmt.Sprintf("%d bytes of other text", len(text))
	}
	return strconv.Quote(text)
}
