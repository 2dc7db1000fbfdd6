package brain

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/internal/jsjson"
	"github.com/souk/souk/internal/textfile"
)

const maxAnswerSize = 64 << 10

// answerForms are the keys that each question takes beside "accept" and "reason", and an example of them.
// Every judge of work takes "revise", so that one program can serve them all.
var answerForms = map[string]struct {
	keys    []string
	example string
}{
	askAccept: {[]string{"least", "asking", "proofs"}, `, or {"accept": true, "least": "$4", "asking": "$6"},`},
	askCheck:  {[]string{"revise"}, `, or {"accept": false, "revise": true, "reason": "…"},`},
	askAttest: {keys: []string{"revise"}},
	askJudge:  {[]string{"revise", "split"}, `, or {"split": N} with N from 10 to 90,`},
}

type answer struct {
	accept, revise bool
	// splitBps is the worker's share, or zero if the answer is accept.
	splitBps      uint16
	reason        string
	least, asking price
	proofs        map[string]negotiation.CapabilityEvidence
}

// parseAnswer is strict, because a program may also print a stranger's text: in a stray
// line, or unescaped inside its reason. Neither may pass for the decision.
func parseAnswer(output []byte, ask string) (a answer, err error) {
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
	for key, value := range fields {
		if key != "accept" && key != "reason" && !slices.Contains(answerForms[ask].keys, key) {
			return a, fmt.Errorf("it has the unknown key %.40q", key)
		}
		if err := a.set(key, value); err != nil {
			return a, fmt.Errorf("%q: %w", key, err)
		}
	}
	_, decided := fields["accept"]
	switch {
	case decided == (a.splitBps > 0):
		return a, errors.New("it must hold exactly one decision")
	case a.revise && (a.accept || a.reason == ""):
		return a, errors.New(`"revise" needs "accept": false, and the changes to make as its "reason"`)
	case !a.asking.isZero() && (a.least.isZero() || !a.least.atMost(a.asking)):
		return a, errors.New(`"asking" needs a "least" that is in the same unit and no higher`)
	}
	return a, nil
}

func (a *answer) set(key string, value any) (err error) {
	text, ok := value.(string)
	switch key {
	case "accept":
		a.accept, ok = value.(bool)
	case "revise":
		a.revise, ok = value.(bool)
	case "reason":
		a.reason, ok = text, ok || value == nil
	case "split":
		percent, _ := value.(float64)
		a.splitBps = uint16(math.Round(min(max(percent, 0), 100) * 100))
		ok = azzle.Split.CheckShare(a.splitBps) == nil
	case "least":
		a.least, err = parsePrice(text)
	case "asking":
		a.asking, err = parsePrice(text)
	case "proofs":
		proofs, err := json.Marshal(value)
		decoder := json.NewDecoder(bytes.NewReader(proofs))
		decoder.DisallowUnknownFields()
		return errors.Join(err, decoder.Decode(&a.proofs))
	}
	if !ok {
		return errors.New("it has a value that it cannot take")
	}
	return err
}
