package contracts_test

import (
	"fmt"
	"math/big"
	"reflect"
	"strings"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
)

// names converts between ABI values and the scenarios' JSON, in which integers
// are decimal strings and "@name" is an address.
type names map[string]common.Address

func (n names) of(address common.Address) string {
	for name, a := range n {
		if a == address {
			return "@" + name
		}
	}
	return address.Hex()
}

// integer also reads an exponent, as in "1875e22".
func integer(text string) *big.Int {
	n, ok := new(big.Rat).SetString(text)
	if !ok || !n.IsInt() {
		panic("not an integer: " + text)
	}
	return n.Num()
}

func (n names) parse(t abi.Type, v any) any {
	text := fmt.Sprint(v)
	switch t.T {
	case abi.AddressTy:
		if common.IsHexAddress(text) {
			return common.HexToAddress(text)
		}
		address, ok := n[strings.TrimPrefix(text, "@")]
		if !ok {
			panic("nothing is named " + text)
		}
		return address
	case abi.UintTy:
		if t.Size > 64 {
			return integer(text)
		}
		return reflect.ValueOf(integer(text).Uint64()).Convert(t.GetType()).Interface()
	case abi.FixedBytesTy:
		return common.HexToHash(text)
	case abi.BytesTy:
		return hexutil.MustDecode(text)
	case abi.SliceTy:
		list := reflect.Zero(t.GetType())
		for _, item := range v.([]any) {
			list = reflect.Append(list, reflect.ValueOf(n.parse(*t.Elem, item)))
		}
		return list.Interface()
	default:
		return v
	}
}

func (n names) format(v any) any {
	switch v := v.(type) {
	case bool, string:
		return v
	case common.Address:
		return n.of(v)
	case [32]byte:
		return hexutil.Encode(v[:])
	case *big.Int, uint8, uint16, uint64:
		return fmt.Sprint(v)
	case []any:
		list := make([]any, len(v))
		for i := range v {
			list[i] = n.format(v[i])
		}
		return list
	}
	var tuple []any
	for _, field := range reflect.ValueOf(v).Fields() {
		tuple = append(tuple, field.Interface())
	}
	return n.format(tuple)
}

func (n names) formatEvent(contract string, event *abi.Event, log *types.Log) []any {
	fields := map[string]any{}
	indexed := abi.Arguments{}
	for _, input := range event.Inputs {
		if input.Indexed {
			indexed = append(indexed, input)
		}
	}
	if err := abi.ParseTopicsIntoMap(fields, indexed, log.Topics[1:]); err != nil {
		panic(err)
	}
	if err := event.Inputs.UnpackIntoMap(fields, log.Data); err != nil {
		panic(err)
	}
	line := []any{contract + "." + event.Name}
	for _, input := range event.Inputs {
		line = append(line, n.format(fields[input.Name]))
	}
	return line
}
