package shape

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
)

type strictKey struct{}

// Strict returns a context in which [Check] has effect.
func Strict(ctx context.Context) context.Context { return context.WithValue(ctx, strictKey{}, true) }

// Check names the needed fields of T that none of the objects has. One row may lack what the others have.
func Check[T any](ctx context.Context, objects ...json.RawMessage) error {
	if ctx.Value(strictKey{}) == nil || len(objects) == 0 {
		return nil
	}
	if lacks := missing(reflect.TypeFor[T](), objects, ""); len(lacks) > 0 {
		return fmt.Errorf("it lacks %s", strings.Join(lacks, ", "))
	}
	return nil
}

func missing(t reflect.Type, objects []json.RawMessage, prefix string) (lacks []string) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	for field := range t.Fields() {
		if field.Tag.Get("shape") != "needed" {
			continue
		}
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if values := valuesOf(name, objects); len(values) == 0 {
			lacks = append(lacks, prefix+name)
		} else {
			lacks = append(lacks, missing(field.Type, values, prefix+name+".")...)
		}
	}
	return lacks
}

func valuesOf(name string, objects []json.RawMessage) (values []json.RawMessage) {
	for _, object := range objects {
		var fields map[string]json.RawMessage
		if json.Unmarshal(object, &fields) == nil && fields[name] != nil && string(fields[name]) != "null" {
			values = append(values, fields[name])
		}
	}
	return values
}
