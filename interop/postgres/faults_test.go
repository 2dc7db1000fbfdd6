//go:build unix

package postgres

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/ethclient"

	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/internal/reconcile"
	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/store"
)

var (
	ether = money.Ether(money.Devnet)
	ample = pay.Policy{Spend: pay.Caps[money.USD]{Total: 1_000_000 * money.Dollar}, Gas: pay.Caps[money.Amount]{Total: ether.MustParse("1")}}
	payer = contracts.Named("poster")
)

const dollar = 1_000_000

func genesis() *contracts.Deployment {
	return must(contracts.Genesis(&contracts.Options{Bare: true, Funds: map[common.Address]contracts.Funds{payer.Address: {USDC: big.NewInt(1000 * dollar)}}}))
}

// Each bill is a dollar, owed to an address of its own.
func payeeOf(bill int) common.Address { return common.BigToAddress(big.NewInt(int64(0xb11100 + bill))) }

func bills(db *store.Store) *store.Notes[struct{}] { return store.NewNotes[struct{}](db, "bills") }

func setPaid(ctx context.Context, db *store.Store, bill int, paid bool) error {
	return bills(db).Update(ctx, strconv.Itoa(bill), func(note *store.Note[struct{}]) error {
		note.Done = paid
		return nil
	})
}

type loudSigner struct{ wallet.EVMSigner }

func (s loudSigner) SignTx(ctx context.Context, tx *types.Transaction, chainID *big.Int) (*types.Transaction, error) {
	report("signed", tx.Nonce())
	return s.EVMSigner.SignTx(ctx, tx, chainID)
}

// runPayer pays the open bills, together with the rest of its fleet.
func runPayer(url, node string, freezes bool) {
	ctx, token := context.Background(), genesis().USDC
	db := must(store.OpenURL(ctx, url))
	gate := must(pay.New(db, ample, &pay.Options{CheckInterval: time.Second}))
	sender := must(evm.NewSender(must(evm.Dial(ctx, evmchain.ChainID, []string{node}, nil)), loudSigner{must(wallet.NewEVMKey(payer.Key))},
		gate, &evm.SenderOptions{PollInterval: 200 * time.Millisecond}))
	send := func(ctx context.Context, key string, bill int) error {
		amount := money.Asset{Network: money.Devnet, Address: token.Hex(), Symbol: "USDC", Decimals: 6}.MustParse("1")
		_, err := sender.Send(ctx, key, key, func(context.Context) (*evm.Call, error) {
			return &evm.Call{To: token, Data: bindings.NewERC20().PackTransfer(payeeOf(bill), amount.Units()), Intent: pay.Intent{
				Charges: []pay.Charge{{Class: pay.Spend, Amount: amount, Value: money.Dollar}},
			}}, nil
		})
		return err
	}
	var looks atomic.Int32
	loop := reconcile.NewOn(db, "bills", func(ctx context.Context, bill int) (time.Time, error) {
		report("began", bill)
		if freezes && looks.Add(1) == 2 {
			report("froze", bill)
			must(0, syscall.Kill(os.Getpid(), syscall.SIGSTOP))
			<-ctx.Done()
			// With no key and no cancellation, only the fence stands in the way.
			report("fenced", errors.Is(send(context.WithoutCancel(ctx), "", bill), store.ErrLeaseLost))
		}
		if err := send(ctx, fmt.Sprint("bill/", bill), bill); err != nil {
			return time.Time{}, err
		}
		return time.Time{}, setPaid(ctx, db, bill, true)
	}, &reconcile.Options[int]{Long: func(int) bool { return true }, MaxLong: 2, WallClock: true})
	go loop.Run(ctx)
	go gate.Run(ctx) //nolint:errcheck // it ends with the process
	go reconcile.Sole(ctx, db, "bills", nil, func(ctx context.Context) {
		// One poke for each, so that what a fault interrupts is left to the sweep.
		for poked := map[string]bool{}; ctx.Err() == nil; time.Sleep(100 * time.Millisecond) {
			open, _ := bills(db).Open(ctx)
			for _, bill := range open {
				if !poked[bill] {
					loop.Poke(must(strconv.Atoi(bill)))
				}
				poked[bill] = true
			}
		}
	})
	report("ready", "")
	must(io.Copy(io.Discard, os.Stdin))
}

func TestAFleetPaysEachBillOnceThroughKillsFreezesAndARestart(t *testing.T) {
	db, ctx, deployed := storetest.Server(t), t.Context(), genesis()
	chain := must(evmchain.Start(&evmchain.Options{Alloc: deployed.Alloc}))
	defer chain.Close()
	var fleet []*process
	for _, nature := range []string{"freezes", "dies", "lasts", "lasts"} {
		fleet = append(fleet, start(t, "payer", db.Source, chain.URL(), nature))
	}
	frozen, killed, owner := fleet[0], fleet[1], db.Open()
	storetest.Eventually(t, "all are ready", func() bool { return len(said("ready", fleet...)) == len(fleet) })

	issued := 0
	issueUntil := func(what string, holds func() bool) {
		storetest.Eventually(t, what, func() bool {
			if open, _, _ := bills(owner).Count(ctx); open < 16 {
				must(0, setPaid(ctx, owner, issued, false))
				issued++
			}
			return holds()
		})
	}
	awaitPayment := func() {
		storetest.Eventually(t, "every bill is paid", func() bool {
			open, _, err := bills(owner).Count(ctx)
			return open == 0 && err == nil
		})
	}

	issueUntil("one is frozen", func() bool { return len(said("froze", frozen)) > 0 })
	signed := len(said("signed", killed))
	issueUntil("another is paying", func() bool { return len(said("signed", killed)) > signed+3 })
	must(0, killed.Kill())
	awaitPayment()
	stranded := said("froze", frozen)[0]
	if took := lastSaid("began", stranded, fleet[1:]...).Sub(lastSaid("froze", stranded, frozen)); took < 0 || took > 30*time.Second {
		t.Errorf("the takeover took %v", took)
	} else {
		t.Logf("the takeover took %v", took.Round(100*time.Millisecond))
	}
	must(0, frozen.Signal(syscall.SIGCONT))
	storetest.Eventually(t, "the frozen one has tried to pay", func() bool { return len(said("fenced", frozen)) > 0 })
	if said("fenced", frozen)[0] != "true" {
		t.Error("the frozen process was not stopped by its fence")
	}

	target := issued + 60
	issueUntil("the fleet is busy again", func() bool { return issued > target })
	pgCtl(t, "stop", "-m", "immediate")
	time.Sleep(2 * time.Second) // for what the journal had already allowed
	signed = len(said("signed", fleet...))
	time.Sleep(3 * time.Second)
	if more := len(said("signed", fleet...)) - signed; more > 0 {
		t.Errorf("%d transactions were signed while the database was away", more)
	}
	pgCtl(t, "restart") // unlike start, it remembers the port
	backAt := time.Now()
	awaitPayment()
	t.Logf("the last of %d bills was paid %v after the database came back", issued, time.Since(backAt).Round(100*time.Millisecond))

	node := must(ethclient.Dial(chain.URL()))
	defer node.Close()
	for bill := range issued {
		got := must(node.CallContract(ctx, ethereum.CallMsg{To: &deployed.USDC, Data: bindings.NewERC20().PackBalanceOf(payeeOf(bill))}, nil))
		if units := new(big.Int).SetBytes(got).Int64(); units != dollar {
			t.Errorf("bill %d was paid %d units", bill, units)
		}
	}
	totals := must(must(pay.New(owner, ample, nil)).Totals(ctx))
	gas := ether.Units(new(big.Int).Sub(deployed.Alloc[payer.Address].Balance, must(node.BalanceAt(ctx, payer.Address, nil))))
	if totals.Spend.Total != money.USD(issued)*money.Dollar || totals.Spend.Reserved != 0 || !totals.Gas.Total.Equal(gas) {
		t.Errorf("the journal has %+v and %v of gas; the chain has %d bills and %v", totals.Spend, totals.Gas.Total, issued, gas)
	}
	if nonce := must(node.NonceAt(ctx, payer.Address, nil)); nonce != uint64(issued) {
		t.Errorf("%d transactions for %d bills", nonce, issued)
	}
}
