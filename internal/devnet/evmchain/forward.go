package evmchain

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/ethereum/go-ethereum/rpc"
)

// object is a JSON object, in the form in which go-ethereum's methods return one.
type object = map[string]any

// method finds one of go-ethereum's own eth_ methods by its Go name. Only reflection
// can call them, since their parameters have types that are internal to go-ethereum.
func (g *geth) method(name string) reflect.Value {
	for _, api := range g.apis {
		if method := reflect.ValueOf(api.Service).MethodByName(name); method.IsValid() {
			return method
		}
	}
	panic("evmchain: go-ethereum has no method " + name)
}

// forward calls one of go-ethereum's own methods. Its errors keep their code and data.
func forward[T any](ctx context.Context, c *Chain, name string, params ...any) (none T, err error) {
	method, args := c.geth.method(name), []reflect.Value{reflect.ValueOf(ctx)}
	for i, param := range params {
		arg, err := convert(param, method.Type().In(i+1))
		if err != nil {
			return none, refusalError{-32602, fmt.Sprintf("invalid argument %d: %v", i, err)}
		}
		args = append(args, arg)
	}
	results := method.Call(args)
	if err, failed := results[1].Interface().(error); failed {
		return none, err
	}
	result, err := convert(results[0].Interface(), reflect.TypeFor[T]())
	if err != nil {
		return none, err
	}
	return result.Interface().(T), nil
}

// forwardAt is forward for a method whose second parameter is a block.
func forwardAt[T any](ctx context.Context, c *Chain, name string, first any, at *rpc.BlockNumberOrHash, rest ...any) (none T, err error) {
	block, err := c.blockParam(ctx, at)
	if err != nil {
		return none, err
	}
	return forward[T](ctx, c, name, append([]any{first, &block}, rest...)...)
}

// convert goes through JSON only if value is not of the wanted type already.
func convert(value any, want reflect.Type) (_ reflect.Value, err error) {
	if reflect.TypeOf(value) == want {
		return reflect.ValueOf(value), nil
	}
	text, isText := value.(json.RawMessage)
	if !isText {
		if text, err = json.Marshal(value); err != nil {
			return reflect.Value{}, err
		}
	}
	converted := reflect.New(want)
	return converted.Elem(), json.Unmarshal(text, converted.Interface())
}
