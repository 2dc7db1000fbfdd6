package evm_test

import (
	"context"
	"fmt"
	"math/big"
	"os"
	"path/filepath"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/store/sqlite"
)

func ExampleClient_Do() {
	ctx := context.Background()
	node := must(evmchain.Start(&evmchain.Options{Alloc: genesis().Alloc}))
	defer node.Close()
	chain := must(evm.Dial(ctx, 31337, []string{node.URL()}, nil))

	var b evm.Batch
	tokens := evm.Read(&b, genesis().USDC, erc20.PackBalanceOf(payer.Address), erc20.UnpackBalanceOf)
	wei := b.Balance(payer.Address)
	head := must(chain.Do(ctx, &b))
	fmt.Println("block", head.Number, usdc.Units(tokens.Value), ether.Units(wei.Value))
	// Output: block 0 100 USDC 10000 ETH
}

func ExampleSender_Send() {
	ctx := context.Background()
	node := must(evmchain.Start(&evmchain.Options{Alloc: genesis().Alloc}))
	defer node.Close()
	dir := must(os.MkdirTemp("", "souk"))
	defer os.RemoveAll(dir)

	gate := must(pay.New(must(sqlite.Open(ctx, filepath.Join(dir, "agent.db"))), pay.Policy{
		Spend: pay.Caps[money.USD]{PerWindow: 5 * money.Dollar},
		Gas:   pay.Caps[money.Amount]{PerWindow: ether.MustParse("0.001")},
	}, nil))
	defer gate.Close()
	chain := must(evm.Dial(ctx, 31337, []string{node.URL()}, nil))
	sender := must(evm.NewSender(chain, must(wallet.NewEVMKey(payer.Key)), gate, nil))

	for range 2 {
		receipt := must(sender.Send(ctx, "invoice/7", "2 USDC to "+payee.Hex(), func(context.Context) (*evm.Call, error) {
			return &evm.Call{
				To:   genesis().USDC,
				Data: erc20.PackTransfer(payee, big.NewInt(2_000_000)),
				Intent: pay.Intent{Payee: payee.Hex(), Charges: []pay.Charge{
					{Class: pay.Spend, Amount: usdc.MustParse("2"), Value: 2 * money.Dollar},
				}},
			}, nil
		}))
		fmt.Println("block", receipt.BlockNumber, "spent", must(gate.Totals(ctx)).Spend.Total)
	}
	// Output:
	// block 1 spent $2.00
	// block 1 spent $2.00
}

func ExampleClient_Follow() {
	ctx := context.Background()
	node := must(evmchain.Start(&evmchain.Options{Alloc: genesis().Alloc}))
	defer node.Close()
	dir := must(os.MkdirTemp("", "souk"))
	defer os.RemoveAll(dir)
	db := must(sqlite.Open(ctx, filepath.Join(dir, "agent.db")))
	defer db.Close()
	chain := must(evm.Dial(ctx, 31337, []string{node.URL()}, nil))

	// The second run goes on from the first one's cursor.
	for run := range int64(2) {
		_ = node.Mine()
		filter := ethereum.FilterQuery{Addresses: []common.Address{genesis().USDC}, ToBlock: big.NewInt(run + 1)}
		for update, err := range chain.Follow(ctx, db, "usdc", filter, nil) {
			switch {
			case err != nil:
				fmt.Println(err)
			case update.Rewound:
				fmt.Println("forget block", update.From, "and later")
			default:
				fmt.Println("run", run, "has", len(update.Logs), "logs up to block", update.To.Number)
			}
		}
	}
	// Output:
	// run 0 has 0 logs up to block 0
	// run 0 has 0 logs up to block 1
	// run 1 has 0 logs up to block 2
}
