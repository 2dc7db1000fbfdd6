package money

import (
	"strconv"
	"strings"
)

// Network is a chain's CAIP-2 identifier.
type Network string

// The networks that Souk knows by name.
const (
	Base          Network = "eip155:8453"
	BaseSepolia   Network = "eip155:84532"
	Devnet        Network = "eip155:31337" // the EVM chain of Souk's own devnet
	Solana        Network = "solana:5eykt4UsFv8P8NJdTREpY1vzqKqZKvdp"
	SolanaDevnet  Network = "solana:EtWTRABZaYq6iMfeYKouRu166VU2xqa1"
	SolanaTestnet Network = "solana:4uhcVJyU9pJkvQyS88uRDiswHXSCkY3z"
)

// Cards and bank accounts have no chain, and stand where one would.
const (
	Fiat     Network = "fiat:live"
	FiatTest Network = "fiat:test" // a payment processor's test mode
)

const evmPrefix = "eip155:"

// EVM returns the network of an EVM chain id.
func EVM(chainID uint64) Network {
	return Network(evmPrefix + strconv.FormatUint(chainID, 10))
}

// ChainID returns the chain id of an EVM network, and false for any other.
func (n Network) ChainID() (uint64, bool) {
	digits, isEVM := strings.CutPrefix(string(n), evmPrefix)
	id, err := strconv.ParseUint(digits, 10, 64)
	return id, isEVM && err == nil && EVM(id) == n
}

// Live reports whether the network's money is real. One that is not known as a
// test network counts as live.
func (n Network) Live() bool {
	switch n {
	case BaseSepolia, Devnet, SolanaDevnet, SolanaTestnet, FiatTest:
		return false
	}
	return true
}

// Asset is a token, or a chain's own coin, on one network.
type Asset struct {
	Network Network `json:"network"`
	// Address is the token's contract or mint, and empty for the chain's own coin.
	Address  string `json:"address,omitempty"`
	Symbol   string `json:"symbol"`
	Decimals uint8  `json:"decimals"`
}

var usdcAddresses = map[Network]string{
	Base:          "0x833589fCD6eDb6E08f4c7C32D4f71b54bdA02913",
	BaseSepolia:   "0x036CbD53842c5426634e7929541eC2318f3dCF7e",
	Devnet:        "0x56CE7dD1b752B852360891BF56d6719d1615CA1c",
	Solana:        "EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v",
	SolanaDevnet:  "4zMMC9srt5Ri5X14GAgXhaHii3GnPAEERYPJgZJDncDU",
	SolanaTestnet: "4zMMC9srt5Ri5X14GAgXhaHii3GnPAEERYPJgZJDncDU",
}

// USDC returns a network's USDC, and false where Souk knows of none.
func USDC(n Network) (Asset, bool) {
	address, ok := usdcAddresses[n]
	if !ok {
		return Asset{}, false
	}
	return Asset{Network: n, Address: address, Symbol: "USDC", Decimals: usdDecimals}, true
}

// Ether returns the coin that pays for gas on an EVM network.
func Ether(n Network) Asset {
	return Asset{Network: n, Symbol: "ETH", Decimals: 18}
}

// ID identifies the asset by network and address, however the address is spelled.
func (a Asset) ID() string {
	return string(a.Network) + "/" + CanonicalAddress(a.Address)
}

// Is reports whether a and b are the same asset.
func (a Asset) Is(b Asset) bool {
	return a == b || a.ID() == b.ID()
}

// CanonicalAddress returns the spelling in which addresses can be compared:
// letter case means nothing in hex, and matters in base58.
func CanonicalAddress(address string) string {
	if strings.HasPrefix(address, "0x") || strings.HasPrefix(address, "0X") {
		return strings.ToLower(address)
	}
	return address
}
