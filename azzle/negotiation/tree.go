package negotiation

import (
	"reflect"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/souk/souk/internal/ajv"
	"github.com/souk/souk/internal/jsjson"
	"github.com/souk/souk/settlement"
)

// This file moves values between Go types and parsed JSON. encoding/json would
// let "Amount" stand in for the validated "amount", refuse times and integers
// that ajv passes, and read the other version's fields, which nothing has validated.

// A member is a struct field's tags.
type member struct {
	key      string
	optional bool
	only     settlement.Version
}

func (m member) in(version settlement.Version) bool { return m.only == 0 || m.only == version }

var membersByType sync.Map

func membersOf(t reflect.Type) []member {
	if known, ok := membersByType.Load(t); ok {
		return known.([]member)
	}
	members := make([]member, t.NumField())
	for i := range members {
		tag := t.Field(i).Tag
		key, optional := strings.CutSuffix(tag.Get("json"), ",omitzero")
		only, _ := strconv.Atoi(tag.Get("only"))
		members[i] = member{key, optional, settlement.Version(only)}
	}
	membersByType.Store(t, members)
	return members
}

// read fills v from a node that has met its schema.
func (p *protocol) read(v reflect.Value, node any) {
	switch node := node.(type) {
	case nil:
	case string:
		readString(v, node)
	case jsjson.Object:
		switch v = allocated(v); v.Kind() {
		case reflect.Map:
			v.Set(reflect.ValueOf(node))
		case reflect.Struct:
			for i, m := range membersOf(v.Type()) {
				if m.in(p.version) {
					p.read(v.Field(i), node[m.key])
				}
			}
		}
	case []any:
		if v.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), len(node), len(node)))
			for i, item := range node {
				p.read(v.Index(i), item)
			}
		}
	case float64:
		if v = allocated(v); v.CanInt() {
			v.SetInt(int64(min(node, maxSequence)))
		} else if v.CanFloat() {
			v.SetFloat(node)
		}
	case bool:
		if v = allocated(v); v.Kind() == reflect.Bool {
			v.SetBool(node)
		}
	}
}

func allocated(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		return v.Elem()
	}
	return v
}

func readString(v reflect.Value, s string) {
	if v.Kind() == reflect.String {
		if !utf8.ValidString(s) {
			s = strings.ToValidUTF8(s, "\uFFFD") // lone surrogates
		}
		v.SetString(s)
		return
	}
	switch to := v.Addr().Interface().(type) {
	case *time.Time:
		// An offset can take a time out of the years that can be written again.
		if *to, _ = ajv.ParseTime(s); to.Year() > 9999 {
			*to = time.Date(9999, time.December, 31, 23, 59, 59, 0, time.UTC)
		} else if to.Year() < 0 {
			*to = time.Date(0, time.January, 1, 0, 0, 0, 0, time.UTC)
		}
	case *common.Hash:
		*to = common.HexToHash(s)
	case *common.Address:
		*to = common.HexToAddress(s)
	}
}

// write returns the node for v.
func (p *protocol) write(v reflect.Value) any {
	switch value := v.Interface().(type) {
	case time.Time:
		return ajv.FormatTime(value)
	case common.Hash:
		return value.Hex()
	case common.Address:
		return hexutil.Encode(value[:])
	}
	switch v.Kind() {
	case reflect.Pointer:
		return p.write(v.Elem())
	case reflect.String:
		return strings.ToValidUTF8(v.String(), "\uFFFD")
	case reflect.Slice:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = p.write(v.Index(i))
		}
		return items
	case reflect.Struct:
		return p.writeStruct(v)
	}
	return v.Interface()
}

func (p *protocol) writeStruct(v reflect.Value) jsjson.Object {
	o := jsjson.Object{}
	for i, m := range membersOf(v.Type()) {
		if field := v.Field(i); !field.IsZero() || m.in(p.version) && !m.optional {
			o[m.key] = p.write(field)
		}
	}
	// These members can have only one value, so the Go types leave them out.
	switch v.Interface().(type) {
	case Task:
		o["schemaVersion"] = taskVersion(p.version)
	case Compensation:
		if p.version == settlement.V2 {
			o["mode"], o["decimals"] = "fixed_total", 18
		}
	}
	return o
}
