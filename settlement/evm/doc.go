// Package evm reads an EVM chain, and sends transactions to it through the gate.
//
//	chain, err := evm.Dial(ctx, 8453, []string{rpcURL}, nil)
//	sender, err := evm.NewSender(chain, key, gate, nil)
//	receipt, err := sender.Send(ctx, "approve/42", "approve 5 USDC", func(context.Context) (*evm.Call, error) {
//		return &evm.Call{To: token, Data: data}, nil
//	})
//
// A [Client] reads: the newest block, a [Batch] of calls at one block, and logs,
// which [Client.Follow] also yields as they come. It retries, fails over between
// nodes, and never shows a block older than the last receipt. A [Sender] makes each
// keyed transaction take effect at most once, whenever the process is killed.
package evm
