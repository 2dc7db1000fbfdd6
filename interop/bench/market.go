package main

import (
	"bytes"
	"io"
	"maps"
	"math/big"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/settlement/money"
)

const (
	milliseconds = "ms"
	roundTrip    = 20 * time.Millisecond
)

var (
	registry = bindings.NewTaskRegistryV2()
	scopes   = bindings.NewTaskScopeRegistryV2()
)

// A farMarket is AZZLE's micro market on a node that is a round trip away.
type farMarket struct {
	manifest *azzle.Manifest
	genesis  contracts.Options
	chain    *evmchain.Chain
	// arrived and answered, if set, see each request reach the node, and its reply reach the client.
	arrived, answered func(request []byte)
}

// planMarket gives each account AZL, and a deposit that is good for a thousand tasks.
func planMarket(accounts ...string) (*farMarket, error) {
	deployed, err := contracts.Genesis(nil)
	if err != nil {
		return nil, err
	}
	m := &farMarket{genesis: contracts.Options{Time: time.Now(), Funds: map[common.Address]contracts.Funds{}}}
	if m.manifest, err = azzle.ParseManifest(deployed.Manifests["micro"]); err != nil {
		return nil, err
	}
	for _, name := range accounts {
		m.endow(contracts.Named(name).Address, 8)
	}
	return m, nil
}

// endow gives an account ether and AZL, and has it deposit $100 so many times.
func (m *farMarket) endow(account common.Address, deposits int) {
	const each = 100 * money.Dollar
	all := (money.USD(deposits) * each).Units()
	m.genesis.Funds[account] = contracts.Funds{ETH: big.NewInt(params.Ether), USDC: all, AZL: azlWorth(1000 * money.Dollar)}
	m.planAs(account, m.manifest.USDC, bindings.NewERC20().PackApprove(m.manifest.PaymentGateway, all))
	for range deposits {
		m.planAs(account, m.manifest.PaymentGateway, bindings.NewAzlPaymentGateway().PackFundWithUsdc(each.Units(), common.Big1, big.NewInt(m.genesis.Time.Unix())))
	}
}

// azlWorth is at the devnet's starting price.
func azlWorth(value money.USD) *big.Int { return new(big.Int).Mul(value.Units(), big.NewInt(3e18)) }

// plan adds a call to the genesis state.
func (m *farMarket) plan(from string, to common.Address, data []byte) {
	m.planAs(contracts.Named(from).Address, to, data)
}

func (m *farMarket) planAs(from, to common.Address, data []byte) {
	m.genesis.Calls = append(m.genesis.Calls, contracts.Call{From: from, To: to, Data: data})
}

func (m *farMarket) postCall(reward money.USD) []byte {
	return registry.PackPost(azlWorth(reward), uint64(m.genesis.Time.Add(24*time.Hour).Unix()))
}

func (m *farMarket) start() error {
	deployed, err := contracts.Genesis(&m.genesis)
	if err != nil {
		return err
	}
	m.chain, err = evmchain.Start(&evmchain.Options{Alloc: deployed.Alloc, GenesisTime: m.genesis.Time, Front: m.delay})
	return err
}

// delay holds each request for half a round trip, and its reply for the other half.
func (m *farMarket) delay(node http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, err := io.ReadAll(r.Body)
		if err != nil {
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(request))
		travel := func(hook func([]byte)) {
			time.Sleep(roundTrip / 2)
			if hook != nil {
				hook(request)
			}
		}
		reply := httptest.NewRecorder()
		travel(m.arrived)
		node.ServeHTTP(reply, r)
		travel(m.answered)
		maps.Copy(w.Header(), reply.Header())
		w.WriteHeader(reply.Code)
		_, _ = reply.Body.WriteTo(w) // The client checks what arrives.
	})
}

func (m *farMarket) Close() error {
	if m == nil || m.chain == nil {
		return nil
	}
	return m.chain.Close()
}

func inMilliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
