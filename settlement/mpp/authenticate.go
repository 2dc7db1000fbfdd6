package mpp

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// An authChallenge is one scheme of a WWW-Authenticate header (RFC 9110, 11.6.1).
type authChallenge struct {
	scheme string
	params map[string]string // by lower-case name
	err    error
}

var (
	// listItem runs to a comma outside quotes, or to the end if a quote is left open.
	listItem = regexp.MustCompile(`(?s)(?:[^,"]|"(?:[^"\\]|\\.)*"?)+`)
	// A scheme is a word that no equals sign follows.
	leadingScheme = regexp.MustCompile(`(?s)^([^\s="]+)(?:\s+([^\s=].*))?$`)
	// A bare value may hold more than HTTP's token, such as a time's colons.
	parameter  = regexp.MustCompile(`(?s)^([^\s="]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s"]*))$`)
	quotedPair = regexp.MustCompile(`(?s)\\(.)`)
)

// parseAuthenticate keeps a fault to the challenge that has it.
func parseAuthenticate(value string) []*authChallenge {
	var challenges []*authChallenge
	for _, item := range listItem.FindAllString(value, -1) {
		item = strings.TrimSpace(item)
		if m := leadingScheme.FindStringSubmatch(item); m != nil {
			challenges, item = append(challenges, &authChallenge{scheme: m[1], params: map[string]string{}}), m[2]
		}
		if item != "" && len(challenges) > 0 {
			challenges[len(challenges)-1].add(item)
		}
	}
	return challenges
}

func (c *authChallenge) add(item string) {
	m := parameter.FindStringSubmatch(item)
	if m == nil {
		c.err = errors.New(`a parameter is not name="value"`)
		return
	}
	name := strings.ToLower(m[1])
	if _, twice := c.params[name]; twice {
		c.err = fmt.Errorf("parameter %.40q appears twice", name)
	}
	c.params[name] = quotedPair.ReplaceAllString(m[2], "$1") + m[3]
}
