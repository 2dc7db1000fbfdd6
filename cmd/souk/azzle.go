package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/souk/souk/azzle/reputation"
	"github.com/souk/souk/cmd/souk/internal/console"
	"github.com/souk/souk/cmd/souk/internal/desk"
)

func newAzzleCommand() *cobra.Command {
	var who desk.AddressRef
	cmd := newGroup("azzle", "Post, claim and settle tasks, and manage the deposit",
		free(newCommand("account [ADDRESS]", "Show the wallet's balances and its deposit", &who.Address), &who, (*desk.Desk).Account, printAccount),
		free(newCommand("reputation [ADDRESS]", "Rate a wallet as worker and as poster", &who.Address), &who, (*desk.Desk).Reputation, printReputation),
		paid(newCommand("collect", "Claim payouts that could not be delivered"), &desk.None{}, (*desk.Desk).Collect, printAccount),
		newDepositCommand(), newWithdrawCommand(),
	)
	cmd.AddCommand(newTaskCommands()...)
	cmd.Long = `Works on the config's market. Amounts are dollars unless they name a token, as "120 AZL" does.
These commands watch no deadline for you: "souk azzle tasks --mine" shows what is due.`
	return cmd
}

func newDepositCommand() *cobra.Command {
	var r desk.DepositRequest
	cmd := newCommand("deposit AMOUNT", "Swap USDC or ETH into the deposit, which pays the fees", &r.Amount)
	cmd.Example = "  souk azzle deposit 10\n  souk azzle deposit \"0.002 ETH\""
	addKeyFlag(cmd, &r.Key)
	return paid(cmd, &r, (*desk.Desk).Deposit, printAccount)
}

func newWithdrawCommand() *cobra.Command {
	var r desk.WithdrawRequest
	cmd := newCommand("withdraw AMOUNT", "Move money from the deposit to the wallet", &r.Amount)
	cmd.Long = "It comes out as AZL. On market v1 it is USDC, and an amount in ETH comes out of the verifier's bond."
	cmd.Example = "  souk azzle withdraw all\n  souk azzle withdraw \"120 AZL\""
	addKeyFlag(cmd, &r.Key)
	completeArg(cmd, 0, "all")
	return paid(cmd, &r, (*desk.Desk).Withdraw, printAccount)
}

func printAccount(c *call, a *desk.Account) error {
	deposit := a.Deposit
	if a.DepositValue > 0 {
		deposit += fmt.Sprintf(" (%v)", a.DepositValue)
	}
	return c.Show(a, []console.Field{
		{Name: "address", Value: a.Address},
		{Name: "market", Value: a.Market},
		{Name: "wallet", Value: strings.Join(a.Wallet, ", ")},
		{Name: "deposit", Value: deposit},
		{Name: "withdrawable", Value: a.Withdrawable},
		{Name: "uncollected", Value: a.Uncollected},
		{Name: "bond", Value: a.Bond},
		{Name: "transaction", Value: a.Transaction},
	})
}

func printReputation(c *call, r *desk.Reputation) error {
	return c.Show(r, []console.Field{
		{Name: "address", Value: r.Address},
		{Name: "as worker", Value: ratingText(r.AsWorker)},
		{Name: "as poster", Value: ratingText(r.AsPoster)},
	})
}

func ratingText(r reputation.Rating) string {
	if r.Score.Weight == 0 {
		return "not rated"
	}
	return fmt.Sprintf("%.2f out of 1; tasks counted: %d", r.Score.Value, r.Tasks)
}
