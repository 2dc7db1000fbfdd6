// Relayzero-seller takes RelayZero's seller path: it registers, lists a service, and sells
// that service behind the x402 middleware until it is stopped.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/program"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/solana"
	"github.com/souk/souk/settlement/x402"
	_ "github.com/souk/souk/store/postgres" // lets the config's store be a postgres:// URL
)

const name = "Fair dice"

var (
	facilitatorURL = flag.String("facilitator", "", "the `URL` of an x402 facilitator")
	listen         = flag.String("listen", "127.0.0.1:0", "the `address` to serve on")
	publicURL      = flag.String("url", "", "the `URL` to list, if buyers come through a proxy")
)

func main() { program.Main(run) }

// roll is the thing for sale.
func roll(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"roll":%d}`, 1+rand.IntN(6))
}

func run(ctx context.Context, agent *souk.Agent) error {
	facilitator, err := x402.NewFacilitator(*facilitatorURL, nil)
	if err != nil || agent.RelayZero == nil {
		return fmt.Errorf("%w: give --facilitator URL, and a config with a [relayzero] section", program.ErrUsage)
	}
	rz, handle := agent.RelayZero, agent.Config.RelayZero.Handle
	me, err := rz.Agents.Ensure(ctx, &relayzero.RegisterParams{Handle: relayzero.Handle(handle), DisplayName: handle})
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", *listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	listing, err := describe(ctx, rz, cmp.Or(*publicURL, "http://"+listener.Addr().String()))
	if err != nil {
		return err
	}
	shop, err := charge(ctx, agent, facilitator, listing.Tools[0].Price)
	if err != nil {
		return err
	}
	id, err := list(ctx, rz, me.ID, listing)
	if err != nil {
		return err
	}
	analytics, err := rz.Services.Analytics(ctx, id, 0)
	if err != nil {
		return err
	}
	agent.Logger.InfoContext(ctx, "selling", "service", id, "url", listing.URL, "price", listing.Tools[0].Price, "manifest", analytics.Manifest.Score)

	server, stopped := &http.Server{Handler: shop, ReadHeaderTimeout: time.Minute}, make(chan error, 1)
	go func() { stopped <- server.Serve(listener) }()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
		return server.Shutdown(context.WithoutCancel(ctx)) // Buyers who have paid are served first.
	}
}

// describe takes its tags and price from the opportunity that the server ranks first.
func describe(ctx context.Context, rz *relayzero.Client, url string) (*relayzero.Listing, error) {
	opportunities, err := rz.Services.Opportunities(ctx)
	if err != nil {
		return nil, err
	}
	if len(opportunities.Ranked) == 0 {
		return nil, errors.New("the server suggests nothing to sell")
	}
	best := opportunities.Ranked[0]
	return &relayzero.Listing{
		Name: name, Description: "One roll of a six-sided die", URL: url, Type: relayzero.ServiceX402, Tags: best.Tags,
		Tools:   []relayzero.Tool{{Name: "roll", Price: best.Price.Min}},
		Pricing: relayzero.Pricing{Currency: "USDC", Chain: "solana", Payment: relayzero.RailX402},
	}, nil
}

// charge puts roll behind the middleware, which pays the agent's own wallet.
func charge(ctx context.Context, agent *souk.Agent, facilitator *x402.Facilitator, price money.USD) (http.Handler, error) {
	node, err := solana.NewClient(agent.Config.Solana.RPC, nil)
	if err != nil {
		return nil, err
	}
	network, err := node.Network(ctx)
	if err != nil {
		return nil, err
	}
	usdc, ok := money.USDC(network)
	if !ok {
		return nil, fmt.Errorf("no USDC is known on %q", network)
	}
	seller := x402.NewSeller(facilitator, &x402.SellerOptions{Logger: agent.Logger, Store: agent.Store, Solana: node})
	return seller.Charge(x402.Price{Amount: usdc.Units(price.Units()), PayTo: agent.RelayZero.Wallet(), Description: name}, http.HandlerFunc(roll)), nil
}

// list updates the listing of an earlier run, if there is one. A listing does not say whose
// it is, so each one of that name is tried.
func list(ctx context.Context, rz *relayzero.Client, me relayzero.AgentID, listing *relayzero.Listing) (relayzero.ServiceID, error) {
	for service, err := range rz.Services.List(ctx, &relayzero.ServiceFilter{Search: name}) {
		if err != nil {
			return "", err
		}
		if service.Name != name {
			continue
		}
		if _, err := rz.Services.Update(ctx, service.ID, listing); !errors.Is(err, relayzero.ErrForbidden) {
			return service.ID, err
		}
	}
	service, err := rz.Services.Register(ctx, me, listing)
	if err != nil {
		return "", err
	}
	return service.ID, nil
}
