package brain

import (
	"errors"
	"fmt"
	"math"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/internal/jsjson"
	"github.com/souk/souk/internal/textfile"
)

const maxAnswerSize = 64 << 10

type answer struct {
	accept bool
	// splitBps is the worker's share, or zero if the answer is accept.
	splitBps uint16
	reason   string
}

// parseAnswer is strict, because a program may also print a stranger's text: in a stray
// line, or unescaped inside its reason. Neither may pass for the decision.
func parseAnswer(output []byte, maySplit bool) (a answer, err error) {
	if len(output) > maxAnswerSize {
		return a, fmt.Errorf("it is over the limit of %d bytes", maxAnswerSize)
	}
	text, err := textfile.Decode(output)
	if err != nil {
		return a, err
	}
	fields, err := jsjson.Parse(text)
	if err != nil {
		return a, err
	}
	decisions := 0
	for key, value := range fields {
		var ok bool
		switch {
		case key == "reason":
			a.reason, ok = value.(string)
			ok = ok || value == nil
		case key == "accept":
			a.accept, ok = value.(bool)
			decisions++
		case key == "split" && maySplit:
			percent, _ := value.(float64)
			a.splitBps = uint16(math.Round(min(max(percent, 0), 100) * 100))
			ok = azzle.Split.CheckShare(a.splitBps) == nil
			decisions++
		default:
			return a, fmt.Errorf("it has the unknown key %.40q", key)
		}
		if !ok {
			return a, fmt.Errorf("%q has a value that it cannot take", key)
		}
	}
	if decisions != 1 {
		return a, errors.New("it must hold exactly one decision")
	}
	return a, nil
}
