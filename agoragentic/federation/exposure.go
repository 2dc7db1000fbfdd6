package federation

import (
	"github.com/souk/souk/agoragentic/internal/lazy"
	"github.com/souk/souk/internal/jsjson"
)

var (
	// off matches a field's name, or a status, that withholds what it describes.
	off = lazy.Regexp(`(?i)disabled|unsupported|unavailable|inactive|forbidden|prohibited|denied|blocked|excluded|hidden|` +
		`deprecated|retired|removed|suspended|paused|frozen|planned|future|(^|[^a-z])(not?|never|off|closed)((?-i:[^a-z])|$)`)
	switches = lazy.Regexp(`^(methods?_|is_)?(enabled|available|exposed|active|supported|allowed)$`)
)

// mentions counts the places where a contract names a method. Its layout is
// not published, so a name counts wherever it is a whole key or value.
type mentions struct{ open, closed int }

func exposes(contract jsjson.Object, method Method) bool {
	var m mentions
	// The contract's own status is passed over: it says "not operational" of federation, while onboarding is open.
	m.visitFields(method, contract, switchedOff(contract))
	// The relay is no method of the contract, and only delivers what a challenge response needs.
	return m.closed == 0 && (m.open > 0 || method == RequestChallenge && exposes(contract, ChallengeResponse))
}

func (m *mentions) visit(method Method, value any, closed bool) {
	switch value := value.(type) {
	case string:
		if value == string(method) {
			m.count(closed)
		}
	case []any:
		for _, item := range value {
			m.visit(method, item, closed)
		}
	case jsjson.Object:
		m.visitFields(method, value, closed || saysOff(value))
	}
}

func (m *mentions) visitFields(method Method, o jsjson.Object, closed bool) {
	for key, value := range o {
		if key == string(method) {
			m.count(closed || saysOff(value))
		}
		m.visit(method, value, closed || off().MatchString(key))
	}
}

func (m *mentions) count(closed bool) {
	if closed {
		m.closed++
	} else {
		m.open++
	}
}

func switchedOff(o jsjson.Object) bool {
	for key, value := range o {
		if (value == nil || value == false || value == "false") && switches().MatchString(key) {
			return true
		}
	}
	return o["disabled"] == true
}

// saysOff reads what a contract has under a method's name, or around it.
func saysOff(value any) bool {
	switch value := value.(type) {
	case string:
		return value == "false" || off().MatchString(value)
	case jsjson.Object:
		return switchedOff(value) || off().MatchString(text(value, "status"))
	}
	return value == nil || value == false
}
