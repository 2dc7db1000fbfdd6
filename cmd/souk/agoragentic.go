package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/souk/souk"
	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/cmd/souk/internal/console"
	"github.com/souk/souk/cmd/souk/internal/desk"
)

func newAgoragenticCommand() *cobra.Command {
	var listing desk.ListingRef
	var receipt desk.ReceiptRef
	return newGroup("agoragentic", "Find and buy services",
		free(newCommand("status", "Show whether paid work is open, and the balance"), &desk.None{}, (*desk.Desk).MarketStatus, fields(statusFields)),
		free(newCommand("show LISTING", "Show a listing and the input that it takes", &listing.Listing), &listing, (*desk.Desk).Listing, fields(listingFields)),
		free(newCommand("receipt ID", "Show the platform's record of a purchase", &receipt.Receipt), &receipt, (*desk.Desk).Receipt, fields(receiptFields)),
		newSearchCommand(), newBuyCommand(), newRegisterCommand(),
	)
}

func statusFields(s *desk.MarketStatus) []console.Field {
	lines := []console.Field{{Name: "paid work", Value: "open"}, {Name: "reason", Value: s.Reason}}
	if !s.Open {
		lines[0].Value = "closed; free work still runs"
	}
	if s.Balance != nil {
		lines = append(lines, console.Field{Name: "balance", Value: *s.Balance})
	}
	return lines
}

func priceText(l *desk.Listing) string {
	if l.Price == nil {
		return "not stated"
	}
	return l.Price.String()
}

func listingFields(l *desk.Listing) []console.Field {
	return append([]console.Field{
		{Name: "listing", Value: l.ID},
		{Name: "name", Value: l.Name},
		{Name: "seller", Value: l.Seller},
		{Name: "price", Value: priceText(l)},
		{Name: "category", Value: l.Category},
		{Name: "verification", Value: cmp.Or(l.Verification, "none")},
		{Name: "input", Value: string(l.InputSchema)},
		{Name: "output", Value: string(l.OutputSchema)},
	}, paragraphs("description", l.Description)...)
}

func receiptFields(r *agoragentic.Receipt) []console.Field {
	return []console.Field{
		{Name: "receipt", Value: r.ID},
		{Name: "invocation", Value: r.InvocationID},
		{Name: "settlement", Value: r.Settlement()},
		{Name: "record", Value: string(r.Raw)},
	}
}

func newSearchCommand() *cobra.Command {
	var q desk.ListingQuery
	cmd := newCommand("search [TEXT]", "List what is on sale", &q.Text)
	cmd.Flags().StringVar(&q.Category, "category", "", "only the category of this `NAME`")
	cmd.Flags().StringVar(&q.MaxPrice, "max-price", "", "only up to these `DOLLARS`")
	addLimitFlag(cmd, &q.Paging)
	return free(cmd, &q, (*desk.Desk).Listings, rows(console.Table[*desk.Listing]{
		Headers: []string{"LISTING", "PRICE", "VERIFICATION", "SELLER", "NAME"},
		Row: func(l *desk.Listing) []any {
			return []any{l.ID, priceText(l), l.Verification, brief(l.Seller), brief(l.Name)}
		},
		Empty: "Nothing like that is on sale.",
	}))
}

func newBuyCommand() *cobra.Command {
	var order desk.Order
	cmd := newCommand("buy TASK", "Buy one call of a listing, and print its output", &order.Task)
	cmd.Long = "A price above the config's agoragentic.approve_up_to also waits for \"souk approvals approve\"."
	cmd.Example = `  souk agoragentic buy summarize --input '{"text": "One. Two."}' --max-price 0.10`
	addTextFlag(cmd, &order.Input, "input", "the input, as a `JSON` object")
	cmd.Flags().StringVar(&order.Listing, "listing", "", "buy the listing of this `ID`, in place of the platform's choice")
	cmd.Flags().StringVar(&order.MaxPrice, "max-price", "", "pay at most these `DOLLARS`; without it, only free work is ordered")
	addKeyFlag(cmd, &order.Key)
	return withSpending(cmd, func(ctx context.Context, s *spender, _ *souk.Agent) error {
		if s.dryRun { // free work passes no gate, so nothing else would stop it
			listing, err := s.desk.Choose(ctx, order)
			if err != nil {
				return err
			}
			if listing.Price != nil && *listing.Price == 0 {
				return s.agree(ctx, fmt.Sprintf("Agoragentic listing %s is free", listing.ID))
			}
			order.Listing, order.Key = string(listing.ID), ""
		}
		return performOnce(ctx, s, &order, (*desk.Desk).Buy, printPurchase)
	})
}

func printPurchase(c *call, p *agoragentic.Purchase) error {
	receipt := string(p.Receipt)
	if p.Evidence != nil {
		receipt = string(p.Evidence.ID)
	}
	c.Note("Listing %s cost %v. Settlement: %s. Receipt: %s.", p.Listing, p.Cost, p.Settlement, receipt)
	if wantsJSON(c.cmd) {
		return c.Show(p, nil)
	}
	return c.Copy(io.MultiReader(bytes.NewReader(p.Output), strings.NewReader("\n")))
}
