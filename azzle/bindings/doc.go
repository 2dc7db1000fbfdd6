// Package bindings packs calls to AZZLE's V2 contracts and unpacks their
// results, events and errors. It does no I/O and holds no bytecode.
//
//	registry := bindings.NewTaskRegistryV2()
//	result, err := node.CallContract(ctx, ethereum.CallMsg{To: &address, Data: registry.PackTasks(id)}, nil)
//	if err != nil {
//		return err
//	}
//	task, err := registry.UnpackTasks(result)
//
// Most programs want package azzle instead, which simulates each write, passes
// it through the spending gate and explains reverts. Nothing here is budgeted.
//
// The code is go-ethereum's abigen v2 output, a file per contract. A struct of
// several results carries its contract's name, as in [TaskRegistryV2TasksOutput].
// An ABI is parsed when its constructor is first called, so importing the
// package costs nothing. Bindings are safe for concurrent use.
//
// Pack methods panic on a nil *big.Int, where TryPack methods return an error.
// UnpackError needs at least the four bytes of a selector.
//
// # The two markets
//
// The standard and micro markets run different builds. The getters of the
// MicroOnly types exist on micro alone, at the address of the contract they are
// named after; on standard they revert with no data. On micro, upper-case
// constants such as ENTRY_DEPOSIT_USD6 still return standard's values.
package bindings

//go:generate go run ../../internal/gen/bindings ../../testdata/vectors/azzle/abi-v2.json bindings
