package demo

import (
	"context"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/settlement/money"
)

// A phrase puts one kind of event into words, and returns "" for any other.
type phrase func(*types.Log) string

func on[E any](contract common.Address, unpack func(*types.Log) (*E, error), say func(*E) string) phrase {
	return func(log *types.Log) string {
		event, err := unpack(log)
		if err != nil || log.Address != contract {
			return ""
		}
		return say(event)
	}
}

// narrate adds what the market's contracts logged in a range of blocks to the timeline.
func (s *stage) narrate(ctx context.Context, from, to uint64) error {
	phrases := s.books.phrases()
	for log, err := range s.books.chain.Logs(ctx, ethereum.FilterQuery{FromBlock: new(big.Int).SetUint64(from), ToBlock: new(big.Int).SetUint64(to)}) {
		if err != nil {
			return err
		}
		for _, say := range phrases {
			if text := say(&log); text != "" {
				s.tell(time.Unix(int64(log.BlockTimestamp), 0), "%s", text)
			}
		}
	}
	return nil
}

func (b *books) phrases() []phrase {
	m, who := b.market.Manifest(), b.nameOf
	registry, escrow, court := bindings.NewTaskRegistryV2(), bindings.NewEscrowVaultV2(), bindings.NewArbitrationModuleV2()
	gateway, vault := bindings.NewAzlPaymentGateway(), bindings.NewAgentDepositVaultV2()
	azl := func(units *big.Int) string { return grouped(b.market.AZL().Units(units).Decimal()) + " AZL" }
	// A scene's task needs no name until a second is posted.
	posted := 0
	named := func(id *big.Int, alone string) string {
		if posted > 1 {
			return b.market.TaskID(id.Uint64()).String()
		}
		return alone
	}
	payout := func(format string, to common.Address, amount *big.Int) string {
		if amount.Sign() == 0 {
			return ""
		}
		return fmt.Sprintf(format, azl(amount), who(to))
	}
	return []phrase{
		on(m.PaymentGateway, gateway.UnpackPaymentFundedEvent, func(e *bindings.AzlPaymentGatewayPaymentFunded) string {
			return fmt.Sprintf("%s deposits %s, which buys %s", who(e.Payer), money.USDFromUnits(e.InputUsd6), azl(e.AzlReceived))
		}),
		on(m.TaskRegistry, registry.UnpackTaskPostedEvent, func(e *bindings.TaskRegistryV2TaskPosted) string {
			posted++
			return fmt.Sprintf("%s posts %s for %s (%s)", who(e.Poster), b.market.TaskID(e.TaskId.Uint64()), azl(e.TotalAmount), money.USDFromUnits(e.AmountUsd6))
		}),
		on(m.TaskRegistry, registry.UnpackTaskClaimedEvent, func(e *bindings.TaskRegistryV2TaskClaimed) string {
			return who(e.Worker) + " claims " + named(e.TaskId, "it")
		}),
		on(m.EscrowVault, escrow.UnpackFundedEvent, func(e *bindings.EscrowVaultV2Funded) string {
			return fmt.Sprintf("%s puts %s in escrow", who(e.Poster), azl(e.Amount))
		}),
		on(m.TaskRegistry, registry.UnpackTaskDeliveredEvent, func(e *bindings.TaskRegistryV2TaskDelivered) string {
			return named(e.TaskId, "the analysis") + " is delivered"
		}),
		on(m.TaskRegistry, registry.UnpackTaskCompletedEvent, func(e *bindings.TaskRegistryV2TaskCompleted) string {
			return named(e.TaskId, "the task") + " is complete: it passed its poster's check"
		}),
		on(m.ArbitrationModule, court.UnpackDisputeOpenedEvent, func(e *bindings.ArbitrationModuleV2DisputeOpened) string {
			return fmt.Sprintf("%s opens a dispute, and %s is assigned", who(e.Opener), who(e.Arbitrator))
		}),
		on(m.ArbitrationModule, court.UnpackEvidenceSubmittedEvent, func(e *bindings.ArbitrationModuleV2EvidenceSubmitted) string {
			return who(e.Party) + " commits to its evidence"
		}),
		on(m.ArbitrationModule, court.UnpackRulingPhaseStartedEvent, func(*bindings.ArbitrationModuleV2RulingPhaseStarted) string {
			return "the evidence window has closed, and the verifier recomputes the figures"
		}),
		on(m.ArbitrationModule, court.UnpackRuledEvent, func(e *bindings.ArbitrationModuleV2Ruled) string {
			return fmt.Sprintf("the ruling stands: %s", azzle.Outcome(e.Outcome))
		}),
		on(m.EscrowVault, escrow.UnpackReleasedEvent, func(e *bindings.EscrowVaultV2Released) string {
			return payout("escrow pays %s to %s", e.Worker, e.Amount)
		}),
		on(m.EscrowVault, escrow.UnpackRefundedEvent, func(e *bindings.EscrowVaultV2Refunded) string {
			return payout("escrow refunds %s to %s", e.Poster, e.Amount)
		}),
		on(m.DepositVault, vault.UnpackExitFeeDebitedEvent, func(e *bindings.AgentDepositVaultV2ExitFeeDebited) string {
			return payout(who(e.Account)+"'s deposit pays %s of compensation to %s", e.Harmed, e.Compensation)
		}),
	}
}
