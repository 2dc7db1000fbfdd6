package command

import (
	"fmt"
	"strings"
)

// capped collects standard output, and ends the run that passes its limit.
type capped struct {
	bytes    []byte
	limit    int
	overflow func(error)
}

func (c *capped) Write(p []byte) (int, error) {
	if len(p) > c.limit-len(c.bytes) {
		err := fmt.Errorf("%w: the limit is %d bytes", ErrTooMuchOutput, c.limit)
		c.overflow(err)
		return 0, err
	}
	c.bytes = append(c.bytes, p...)
	return len(p), nil
}

const tailSize = 1000

// tail keeps the end of standard error, which is where a crash says why.
type tail struct{ bytes []byte }

func (t *tail) Write(p []byte) (int, error) {
	t.bytes = append(t.bytes, p...)
	t.bytes = t.bytes[max(0, len(t.bytes)-tailSize):]
	return len(p), nil
}

func (t *tail) String() string { return strings.TrimSpace(string(t.bytes)) }
