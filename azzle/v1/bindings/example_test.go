package bindings_test

import (
	"fmt"
	"log"
	"math/big"

	"github.com/souk/souk/azzle/v1/bindings"
)

func Example() {
	registry := bindings.NewTaskRegistry()
	call := registry.PackClaimTask(big.NewInt(42))

	contract := registry.GetABI()
	method, err := contract.MethodById(call)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(method.Sig, new(big.Int).SetBytes(call[4:]))
	// Output: claimTask(uint256) 42
}
