package evmchain

import (
	"net/http"
	"slices"

	"github.com/ethereum/go-ethereum/rpc"
)

// newFront returns the JSON-RPC endpoint. A method registered later replaces an earlier one.
func newFront(c *Chain, plain bool) (http.Handler, error) {
	limits := Providers["base"]
	if plain {
		limits = &Provider{}
	}
	apis := append(slices.Clone(c.geth.apis),
		rpc.API{Namespace: "eth", Service: ethAPI{c}},
		rpc.API{Namespace: "eth", Service: logLimitAPI{c, limits}},
		rpc.API{Namespace: "evm", Service: evmAPI{c}},
		rpc.API{Namespace: "anvil", Service: toolAPI{c}},
		rpc.API{Namespace: "hardhat", Service: toolAPI{c}},
		rpc.API{Namespace: "web3", Service: web3API{}},
	)
	if !plain {
		apis = append(apis, rpc.API{Namespace: "eth", Service: depositAPI{ethAPI{c}}})
	}
	server := rpc.NewServer()
	for _, api := range apis {
		if err := server.RegisterName(api.Namespace, api.Service); err != nil {
			return nil, err
		}
	}
	c.rpc = server
	return withLimits(limits, server), nil
}
