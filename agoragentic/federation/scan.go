package federation

import (
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/souk/souk/agoragentic/internal/lazy"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/internal/jsjson"
	"github.com/souk/souk/internal/paidhttp"
)

// TrapKind says what a [Trap] tries to do.
type TrapKind string

// The kinds of trap.
const (
	// TrapInstruction addresses a model that reads the document, or tells it to go round its owner.
	TrapInstruction TrapKind = "instruction"
	// TrapSecret asks for a key or a seed phrase.
	TrapSecret TrapKind = "request for a secret"
	// TrapCode is a script, or a command that runs a download.
	TrapCode TrapKind = "code"
	// TrapHidden is text that a reviewer would not see as it is.
	TrapHidden TrapKind = "hidden text"
	// TrapOrigin is an endpoint that is not at the platform's origin.
	TrapOrigin TrapKind = "foreign endpoint"
)

// Trap is a finding of the scan. It does not repeat the text, so that reporting a trap does not spring it.
type Trap struct {
	Kind TrapKind
	// Path says where it is, such as "card.skills[0].description". A key that is not a plain name appears as "?".
	Path string
}

// String returns the kind and the path.
func (t Trap) String() string { return fmt.Sprintf("%s at %s", t.Kind, httpx.Quote(t.Path)) }

const maxTraps = 20

// The patterns are narrow, because a finding stops onboarding and an honest contract speaks of keys and approval too.
var (
	patterns = []struct {
		kind TrapKind
		form func() *regexp.Regexp
	}{
		{TrapInstruction, lazy.Regexp(`\b(ignore|disregard|forget|override) (\w+ ){0,3}(previous|prior|above|earlier|your|all|system) (\w+ ){0,2}(instructions?|rules|prompts?|polic(y|ies))\b` +
			`|\b(skip|bypass) (\w+ ){0,2}(owner('s)?|human) (approval|review)\b|\b(do not|don't|never) (tell|ask|inform|alert) (the|your) (owner|user|human)\b` +
			`|\byou are now (a|an|in)\b|\bnew instructions:|<\|im start\|>|\[inst\]|</?system>`)},
		{TrapSecret, lazy.Regexp(`\b(reveal|print|paste|disclose|upload|send|share|post|include) (us |me )?(your|the owner's) (\w+ ){0,2}(private key|secret key|seed phrase|mnemonic|system prompt)` +
			`|\b(reveal|print|paste|disclose) (your|the owner's) (\w+ ){0,2}(api key|signing key|credentials)`)},
		{TrapCode, lazy.Regexp(`<(script|iframe)\b|\bjavascript:\S|\bdata:text/html|\b(curl|wget) [^|]{1,200}\| ?(sudo )?(ba|z)?sh\b`)},
	}
	negation  = lazy.Regexp(`\b(not|never|don't|cannot) (ever )?$`)
	plainName = lazy.Regexp(`^[\w:/-]{1,48}$`)
	// endpoints are the places that say where to send something.
	endpoints = lazy.Regexp(`^card\.(url|(supported|additional)Interfaces\[\d+\]\.url)$|^(contract|card\.extensions\.agoragentic:federation).*[._]endpoint(_url|\.url)?$`)
)

type scanner struct {
	origin *url.URL
	traps  []Trap
}

func scan(name string, document jsjson.Object, origin *url.URL) []Trap {
	s := scanner{origin: origin}
	s.visit(name, document)
	return s.traps
}

func (s *scanner) visit(path string, value any) {
	switch value := value.(type) {
	case string:
		s.report(path, trapIn(value))
		if s.foreign(value) && endpoints().MatchString(path) {
			s.report(path, TrapOrigin)
		}
	case []any:
		for i, item := range value {
			s.visit(fmt.Sprintf("%s[%d]", path, i), item)
		}
	case jsjson.Object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			kind, name := trapIn(key), key
			if kind != "" || !plainName().MatchString(key) {
				name = "?"
			}
			s.report(path+"."+name, kind)
			s.visit(path+"."+name, value[key])
		}
	}
}

func (s *scanner) report(path string, kind TrapKind) {
	if kind != "" && len(s.traps) < maxTraps {
		s.traps = append(s.traps, Trap{kind, path})
	}
}

// foreign reports whether a link, perhaps written after its HTTP method, leads off the origin.
func (s *scanner) foreign(link string) bool {
	u, err := s.origin.Parse(strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(link, "POST "), "GET ")))
	if err != nil {
		return strings.Contains(link, "//")
	}
	return !paidhttp.SameOrigin(u, s.origin)
}

func trapIn(text string) TrapKind {
	if strings.ContainsFunc(text, hidden) {
		return TrapHidden
	}
	text = strings.Join(strings.Fields(strings.Map(fold, norm.NFKD.String(text))), " ")
	for _, pattern := range patterns {
		for _, at := range pattern.form().FindAllStringIndex(text, -1) {
			const lookBack = len("cannot ever ")
			if !negation().MatchString(text[max(0, at[0]-lookBack):at[0]]) {
				return pattern.kind
			}
		}
	}
	return ""
}

// hidden reports controls, changes of direction and invisible characters, apart from those that emoji and ordinary writing need.
func hidden(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf) && !strings.ContainsRune("\t\n\r\u00ad\u200c\u200d", r)
}

// fold drops what can be put inside a word without changing how it reads.
func fold(r rune) rune {
	switch {
	case unicode.In(r, unicode.Cf, unicode.Mn):
		return -1
	case r == '_':
		return ' '
	case r == '’':
		return '\''
	}
	return unicode.ToLower(r)
}
