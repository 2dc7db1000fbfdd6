package negotiation

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/souk/souk/internal/ajv"
	"github.com/souk/souk/settlement"
)

// A rule is a JSON Schema.
type rule map[string]any

// fields are an object's members. A name that ends in * is required.
type fields map[string]rule

func (f fields) with(more fields) fields {
	all := maps.Clone(f)
	maps.Copy(all, more)
	return all
}

func (f fields) split() (properties fields, required []string) {
	properties, required = fields{}, []string{}
	for _, name := range slices.Sorted(maps.Keys(f)) {
		bare, needed := strings.CutSuffix(name, "*")
		if properties[bare] = f[name]; needed {
			required = append(required, bare)
		}
	}
	return properties, required
}

func object(f fields) rule {
	properties, required := f.split()
	plain := map[string]string{}
	for name, r := range properties {
		if form, _ := r["format"].(string); reflect.DeepEqual(r, aString) || reflect.DeepEqual(r, format(form)) {
			plain[name] = form
			delete(properties, name)
		}
	}
	return rule{"type": "object", "properties": properties, "strings": plain, "required": required}
}

func closed(f fields) rule {
	properties, required := f.split()
	return rule{"type": "object", "properties": properties, "required": required, "additionalProperties": false}
}

func oneOf(values ...any) rule       { return rule{"enum": values} }
func listOf(item rule) rule          { return rule{"type": "array", "items": item} }
func upTo(length int) rule           { return rule{"type": "string", "maxLength": length} }
func matching(regexp string) rule    { return rule{"type": "string", "pattern": regexp} }
func format(name string) rule        { return rule{"type": "string", "format": name} }
func atLeast(least int) rule         { return rule{"whole": []int{least}} }
func between(least, most int64) rule { return rule{"whole": []int64{least, most}} }

func compile(r rule) *ajv.Schema {
	text, _ := json.Marshal(r) // Rules hold only strings, numbers and more rules.
	return ajv.New(string(text))
}

// A kind is one message type in one version.
type kind struct {
	goType   reflect.Type
	tag      string // the payload's own "type"
	envelope *ajv.Schema
}

// A protocol is what one version accepts.
type protocol struct {
	version settlement.Version
	name    string
	kinds   map[string]kind
	link    *ajv.Schema
}

var protocols = [...]func() *protocol{
	sync.OnceValue(func() *protocol { return newProtocol(settlement.V1) }),
	sync.OnceValue(func() *protocol { return newProtocol(settlement.V2) }),
}

func protocolOf(version settlement.Version) (*protocol, error) {
	switch version {
	case settlement.V1:
		return protocols[0](), nil
	case settlement.V2, 0:
		return protocols[1](), nil
	}
	return nil, fmt.Errorf("negotiation: version %d is unknown; use V1 or V2", version)
}

func newProtocol(version settlement.Version) *protocol {
	p := &protocol{version: version, name: fmt.Sprintf("azzle-xmtp-v%d", version), kinds: map[string]kind{}}
	for payload, r := range payloadRules(version) {
		goType := reflect.TypeOf(payload).Elem()
		tag := "azzle/" + goType.Name()
		if _, isLink := payload.(*IdentityLink); isLink {
			tag = fmt.Sprintf("azzle/identity-link/v%d", version)
		}
		r["properties"].(fields)["type"] = oneOf(tag)
		r["required"] = append(r["required"].([]string), "type")
		if goType.Name() == linkKind {
			p.link = compile(r)
		}
		p.kinds[goType.Name()] = kind{goType, tag, compile(envelopeRule(version, r))}
	}
	return p
}
