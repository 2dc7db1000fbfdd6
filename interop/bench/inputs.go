package main

import (
	"crypto/ed25519"
	"crypto/rand"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/settlement/wallet/solanakey"
)

func randomHash() (h common.Hash) {
	_, _ = rand.Read(h[:]) // Documented never to fail.
	return h
}

func randomAddress() common.Address { return common.BytesToAddress(randomHash().Bytes()) }

// throwawayEVMKey returns a new key, and its secret for the peer.
func throwawayEVMKey() (key *wallet.EVMKey, secret string, err error) {
	secret = randomHash().Hex()
	key, err = wallet.ParseEVMKey([]byte(secret))
	return key, secret, err
}

// throwawaySolanaKey returns a new key, and its 64 bytes for the peer.
func throwawaySolanaKey() (key *solanakey.Key, pair hexutil.Bytes, err error) {
	private := ed25519.NewKeyFromSeed(randomHash().Bytes())
	key, err = solanakey.New(private)
	return key, hexutil.Bytes(private), err
}
