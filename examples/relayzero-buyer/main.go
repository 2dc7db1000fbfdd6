// Relayzero-buyer takes RelayZero's buyer path: it reads the menu, plans a purchase, pays
// for a verdict on a token, and checks the receipt. It can then buy from a listed service.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/program"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/proof"
	"github.com/souk/souk/settlement/x402"
	_ "github.com/souk/souk/store/postgres" // lets the config's store be a postgres:// URL
)

func main() {
	mint := flag.String("mint", "So11111111111111111111111111111111111111112", "the `address` of the token to ask about")
	service := flag.String("service", "", "also buy from the x402 service with this `id`")
	program.Main(func(ctx context.Context, agent *souk.Agent) error {
		if agent.RelayZero == nil {
			return fmt.Errorf("%w: the config has no [relayzero] section", program.ErrUsage)
		}
		if err := buyVerdict(ctx, agent, *mint); err != nil || *service == "" {
			return err
		}
		return buyService(ctx, agent, relayzero.ServiceID(*service))
	})
}

const preflightPath = "/v1/workflows/trading-defense/preflight"

func buyVerdict(ctx context.Context, agent *souk.Agent, mint string) error {
	rz := agent.RelayZero
	menu, err := rz.Services.Menu(ctx)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(menu.Bundles, func(b relayzero.Bundle) bool { return b.Entrypoint.Path == preflightPath })
	if i < 0 {
		return errors.New("the menu does not offer the trading preflight")
	}
	intent, err := rz.Payments.Checkout(ctx, &relayzero.CheckoutParams{
		SpendPlan:      relayzero.SpendPlan{Endpoint: menu.Bundles[i].Entrypoint.Endpoint, MaxPrice: new(relayzero.ListPrice("POST " + preflightPath))},
		PreferredRails: []relayzero.Rail{relayzero.RailX402},
	})
	if err != nil {
		return err
	}
	rails, err := rz.Payments.Rails(ctx)
	if err != nil {
		return err
	}
	if intent.Status != relayzero.IntentReady || !rails.X402.Enabled {
		return fmt.Errorf("cannot pay by x402: the checkout is %q", intent.Status)
	}
	advice, err := rz.Intel.TradingPreflight(ctx, &relayzero.Trade{Mint: mint, Action: "buy"}, nil)
	if err != nil {
		return err
	}
	agent.Logger.InfoContext(ctx, "bought a verdict", "verdict", advice.Verdict, "risk", advice.RiskScore, "price", advice.Pricing.Price)
	return checkReceipt(ctx, agent)
}

// checkReceipt checks the first receipt that the server lists for the wallet's purchases of a verdict.
func checkReceipt(ctx context.Context, agent *souk.Agent) error {
	rz := agent.RelayZero
	keys, err := rz.Receipts.IssuerKeys(ctx)
	if err != nil {
		return err
	}
	for receipt, err := range rz.Receipts.List(ctx, &relayzero.ReceiptFilter{Wallet: rz.Wallet(), Path: preflightPath, Status: relayzero.ReceiptSettled}) {
		if err != nil {
			return err
		}
		export, err := rz.Receipts.ExportRail(ctx, receipt.ID)
		if err != nil {
			return err
		}
		result, err := proof.Check(export.Raw, keys...)
		if err == nil {
			agent.Logger.InfoContext(ctx, "checked a receipt", "id", receipt.ID, "proof", result.Verdict)
		}
		return err
	}
	return errors.New("the server lists no receipt")
}

// buyService pays a stranger, so it uses the agent's plain x402 client, which sends none of RelayZero's headers.
func buyService(ctx context.Context, agent *souk.Agent, id relayzero.ServiceID) error {
	service, err := agent.RelayZero.Services.Service(ctx, id)
	if err != nil {
		return err
	}
	if service.Type != relayzero.ServiceX402 || len(service.Tools) == 0 {
		return fmt.Errorf("%w: --service: it is not an x402 service with a listed price", program.ErrUsage)
	}
	ctx, cancel := context.WithTimeout(x402.WithMaxPrice(ctx, service.Tools[0].Price), 4*time.Minute)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, service.URL, nil)
	if err != nil {
		return err
	}
	resp, err := agent.HTTP.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("the service answered with status %d", resp.StatusCode)
	}
	reply, err := io.ReadAll(io.LimitReader(resp.Body, 1<<10))
	if err == nil {
		agent.Logger.InfoContext(ctx, "bought from a service", "name", service.Name, "reply", string(reply))
	}
	return err
}
