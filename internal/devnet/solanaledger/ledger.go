package solanaledger

import (
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common/lru"
	sol "github.com/gagliardetto/solana-go"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/solana"
)

const (
	// BlockhashLifetime is how many blocks a blockhash stays usable.
	BlockhashLifetime = 150
	// FinalityDepth is how many blocks the finalized chain trails the confirmed one.
	FinalityDepth = 32

	firstHeight = 1_000
	// skippedSlots keeps slots and heights apart, so that a client that confuses them fails here too.
	skippedSlots = 20_000
)

var genesisHashes = map[money.Network]string{
	money.Solana:       "5eykt4UsFv8P8NJdTREpY1vzqKqZKvdpKuc147dw2N9d",
	money.SolanaDevnet: "EtWTRABZaYq6iMfeYKouRu166VU2xqa1wcaWoxPkrZBG",
}

// Options configures a [Ledger].
type Options struct {
	// Mainnet borrows mainnet's cluster id and USDC mint instead of Solana devnet's.
	Mainnet bool
	// BlockTime makes the height follow the wall clock. At zero only [Ledger.Advance] moves it.
	BlockTime time.Duration
}

// Ledger is an in-memory chain, and the [net/http.Handler] of its JSON-RPC.
// Its methods without a token parameter deal in base units of USDC.
type Ledger struct {
	network   money.Network
	usdc      solana.Token
	blockTime time.Duration
	started   time.Time
	verified  *lru.Cache[signing, struct{}]

	mu       sync.Mutex
	advanced uint64
	latest   solana.Blockhash
	hashes   map[sol.Hash]uint64 // last valid height
	mints    map[sol.PublicKey]*mint
	accounts map[sol.PublicKey]*account
	records  map[sol.Signature]*record
}

type mint struct {
	token      solana.Token
	supply     uint64
	extensions []byte
}

type account struct {
	token   solana.Token
	owner   sol.PublicKey
	amount  uint64
	history []*record
}

// record is a transaction that has landed.
type record struct {
	signatures []sol.Signature
	slot       uint64
	memo       *string
}

// New returns a ledger that has a USDC mint and no accounts.
func New(opts *Options) *Ledger {
	if opts == nil {
		opts = new(Options)
	}
	l := &Ledger{
		network:   money.SolanaDevnet,
		blockTime: opts.BlockTime,
		started:   time.Now(),
		verified:  lru.NewCache[signing, struct{}](rememberedSignatures),
		hashes:    make(map[sol.Hash]uint64),
		mints:     make(map[sol.PublicKey]*mint),
		accounts:  make(map[sol.PublicKey]*account),
		records:   make(map[sol.Signature]*record),
	}
	if opts.Mainnet {
		l.network = money.Solana
	}
	usdc := l.USDC()
	l.usdc = solana.Token{Mint: sol.MustPublicKeyFromBase58(usdc.Address), Program: sol.TokenProgramID, Decimals: usdc.Decimals}
	l.mints[l.usdc.Mint] = &mint{token: l.usdc}
	return l
}

// Network returns the cluster id that the ledger borrows.
func (l *Ledger) Network() money.Network { return l.network }

// USDC returns the ledger's USDC.
func (l *Ledger) USDC() money.Asset {
	usdc, _ := money.USDC(l.network)
	return usdc
}

// Mint gives owner new USDC. Minting zero opens the account, which a payee needs.
func (l *Ledger) Mint(owner sol.PublicKey, units uint64) error {
	return l.MintToken(l.usdc, owner, units)
}

// MintToken is [Ledger.Mint] for any token, which it creates on first use.
func (l *Ledger) MintToken(token solana.Token, owner sol.PublicKey, units uint64) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	m := l.mints[token.Mint]
	switch {
	case m == nil:
		m = &mint{token: token}
		l.mints[token.Mint] = m
	case m.token != token:
		return fmt.Errorf("solanaledger: mint %s exists with another program or other decimals", token.Mint)
	case units > math.MaxUint64-m.supply:
		return errors.New("solanaledger: the supply would overflow 64 bits")
	}
	m.supply += units
	l.open(token, owner).amount += units
	return nil
}

// AddExtension adds a Token-2022 extension to the data of a mint that exists. The ledger does not act on it.
func (l *Ledger) AddExtension(token solana.Token, kind uint16, value []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	m, le := l.mints[token.Mint], binary.LittleEndian
	m.extensions = append(le.AppendUint16(le.AppendUint16(m.extensions, kind), uint16(len(value))), value...)
}

// Balance returns owner's USDC.
func (l *Ledger) Balance(owner sol.PublicKey) uint64 { return l.TokenBalance(l.usdc, owner) }

// TokenBalance is [Ledger.Balance] for any token.
func (l *Ledger) TokenBalance(token solana.Token, owner sol.PublicKey) uint64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	if a := l.accounts[token.Account(owner)]; a != nil {
		return a.amount
	}
	return 0
}

// Supply returns all the USDC ever minted.
func (l *Ledger) Supply() uint64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.mints[l.usdc.Mint].supply
}

// Transfer moves USDC as a platform would when paying a prize, opening the
// payee's account if need be. It returns the transaction's id.
func (l *Ledger) Transfer(from, to sol.PublicKey, units uint64) (sol.Signature, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	var id sol.Signature
	source := l.accounts[l.usdc.Account(from)]
	if source == nil || source.amount < units {
		return id, fmt.Errorf("solanaledger: %s cannot pay %d base units: %w", from, units, solana.ErrLowBalance)
	}
	_, _ = rand.Read(id[:]) // Never fails.
	l.commit(&record{signatures: []sol.Signature{id}}, []move{{source, l.open(l.usdc, to), units}})
	return id, nil
}

// Advance adds empty blocks.
func (l *Ledger) Advance(blocks uint64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.advanced += blocks
}

// ExpireBlockhashes advances until every blockhash given out is dead on the finalized chain.
func (l *Ledger) ExpireBlockhashes() { l.Advance(2*BlockhashLifetime + FinalityDepth) }

// SetBlockhash makes hash the latest blockhash, for replaying transactions signed elsewhere.
func (l *Ledger) SetBlockhash(hash sol.Hash) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.issue(hash)
}

func (l *Ledger) open(token solana.Token, owner sol.PublicKey) *account {
	address := token.Account(owner)
	if l.accounts[address] == nil {
		l.accounts[address] = &account{token: token, owner: owner}
	}
	return l.accounts[address]
}

func (l *Ledger) height() uint64 {
	height := firstHeight + l.advanced
	if l.blockTime > 0 {
		height += uint64(time.Since(l.started) / l.blockTime)
	}
	return height
}

// slot moves with the height, and with each transaction: one gets a slot, and
// so a fresh blockhash, without bringing other payments nearer to expiry.
func (l *Ledger) slot() uint64 {
	return l.height() + skippedSlots + uint64(len(l.records))
}

func (l *Ledger) blockhash() solana.Blockhash {
	if l.latest.Slot != l.slot() {
		var hash sol.Hash
		_, _ = rand.Read(hash[:]) // Never fails.
		l.issue(hash)
	}
	return l.latest
}

func (l *Ledger) issue(hash sol.Hash) {
	l.latest = solana.Blockhash{Hash: hash, Slot: l.slot(), LastValidHeight: l.height() + BlockhashLifetime}
	l.hashes[hash] = l.latest.LastValidHeight
}

// data lays an account out as the token programs do, or returns nil if there is none.
func (l *Ledger) data(address sol.PublicKey) (program sol.PublicKey, data []byte) {
	if m := l.mints[address]; m != nil {
		data = make([]byte, 82)
		binary.LittleEndian.PutUint64(data[36:], m.supply)
		data[44], data[45] = m.token.Decimals, 1
		if m.extensions != nil {
			// Padded to an account's size, then marked as a mint.
			data = slices.Concat(data, make([]byte, 165-82), []byte{1}, m.extensions)
		}
		return m.token.Program, data
	}
	if a := l.accounts[address]; a != nil {
		data = make([]byte, 165)
		copy(data, a.token.Mint[:])
		copy(data[32:], a.owner[:])
		binary.LittleEndian.PutUint64(data[64:], a.amount)
		data[108] = 1
		return a.token.Program, data
	}
	return program, nil
}
