package contracts

import (
	"bytes"
	"embed"
	"encoding/hex"
	"fmt"
	"sync"

	"github.com/ethereum/go-ethereum/accounts/abi"
)

//go:embed compiled
var compiled embed.FS

var parsedABIs sync.Map // contract name to *abi.ABI

// ABI returns the interface of a contract in src, such as "Token" (mint,
// setBlocked), "Usdc", "OracleControl" (setPrices, setValid) or "SwapExecutor"
// (setSpreadBps, setMaxAdmissibleWethInput). The result is shared: do not change it.
func ABI(contract string) (*abi.ABI, error) {
	if parsed, ok := parsedABIs.Load(contract); ok {
		return parsed.(*abi.ABI), nil
	}
	text, err := compiled.ReadFile("compiled/" + contract + ".abi")
	if err != nil {
		return nil, fmt.Errorf("contracts: no contract is named %q", contract)
	}
	parsed, err := abi.JSON(bytes.NewReader(text))
	if err != nil {
		return nil, fmt.Errorf("contracts: ABI of %s: %w", contract, err)
	}
	parsedABIs.Store(contract, &parsed)
	return &parsed, nil
}

// Pack returns the calldata of one function of a contract in src.
func Pack(contract, function string, args ...any) ([]byte, error) {
	parsed, err := ABI(contract)
	if err != nil {
		return nil, err
	}
	data, err := parsed.Pack(function, args...)
	if err != nil {
		return nil, fmt.Errorf("contracts: pack %s.%s: %w", contract, function, err)
	}
	return data, nil
}

func creationCode(contract string) ([]byte, error) {
	text, err := compiled.ReadFile("compiled/" + contract + ".bin")
	if err != nil {
		return nil, err
	}
	return hex.AppendDecode(nil, bytes.TrimSpace(text))
}
