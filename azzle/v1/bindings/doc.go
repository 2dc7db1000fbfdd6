// Package bindings packs calls to AZZLE's retired V1 contracts and unpacks their
// results, events and errors. It does no I/O and holds no bytecode.
//
//	registry := bindings.NewTaskRegistry()
//	result, err := node.CallContract(ctx, ethereum.CallMsg{To: &address, Data: registry.PackTasks(id)}, nil)
//	if err != nil {
//		return err
//	}
//	task, err := registry.UnpackTasks(result)
//
// Most programs want package v1 instead. Nothing here is budgeted, and nothing here
// keeps money out of the deployment on Base, whose escrow is flawed.
//
// The code is go-ethereum's abigen v2 output, a file per contract, and works as
// the V2 bindings do.
package bindings

//go:generate go run ../../../internal/gen/bindings ../../../testdata/vectors/azzle/abi-v1.json bindings
