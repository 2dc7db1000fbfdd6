package evmchain

import (
	"slices"

	"github.com/ethereum/go-ethereum/rpc"
)

// register gives the JSON-RPC endpoint its methods. One that is registered later replaces an earlier one.
func (c *Chain) register(limits *Provider, plain bool) error {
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
	for _, api := range apis {
		if err := c.rpc.RegisterName(api.Namespace, api.Service); err != nil {
			return err
		}
	}
	return nil
}
