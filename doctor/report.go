package doctor

import (
	"errors"
	"fmt"
	"slices"

	"github.com/souk/souk"
)

// Status is how a check came out.
type Status string

// The statuses.
const (
	Passed Status = "ok"
	// Warning is for what limits the agent or needs the owner, and does not stop it.
	Warning Status = "warn"
	Failed  Status = "fail"
)

// A Check is one finding. Its texts hold no secret and no more of a URL than its host, but may quote a server.
type Check struct {
	// Name is like "store" or "azzle oracle". Several findings can share one.
	Name   string `json:"name"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
	// Remedy is set unless the check passed.
	Remedy string `json:"remedy,omitempty"`
}

// A Report lists checks in a fixed order. A platform that the config leaves out has none.
type Report struct {
	Checks []Check `json:"checks"`
}

// Count returns how many checks have a status.
func (r *Report) Count(status Status) (n int) {
	for _, c := range r.Checks {
		if c.Status == status {
			n++
		}
	}
	return n
}

// configCheck names each mistake in the config or in a file that it names, whichever probe finds it.
const configCheck = "config"

// Misconfigured reports whether the config, or a file that it names, has a mistake.
func (r *Report) Misconfigured() bool {
	return slices.ContainsFunc(r.Checks, func(c Check) bool { return c.Name == configCheck && c.Status == Failed })
}

// A sheet holds the findings of one probe.
type sheet []Check

func (s *sheet) pass(name, format string, args ...any) {
	*s = append(*s, Check{Name: name, Status: Passed, Detail: fmt.Sprintf(format, args...)})
}

func (s *sheet) warn(name, detail, remedy string) {
	*s = append(*s, Check{name, Warning, detail, remedy})
}
func (s *sheet) fail(name, detail, remedy string) {
	*s = append(*s, Check{name, Failed, detail, remedy})
}

// failed notes err, if there is one. Each mistake in the config that it holds becomes a finding of its own.
func (s *sheet) failed(name string, err error, remedy string) bool {
	_, mistake := errors.AsType[*souk.ConfigError](err)
	joined, several := err.(interface{ Unwrap() []error })
	switch {
	case mistake && several:
		for _, one := range joined.Unwrap() {
			s.failed(name, one, remedy)
		}
	case mistake:
		s.fail(configCheck, err.Error(), "correct that setting, or the file that it names; see docs/configuration.md")
	case err != nil:
		s.fail(name, err.Error(), remedy)
	}
	return err != nil
}
