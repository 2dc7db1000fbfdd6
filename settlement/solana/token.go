package solana

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"

	sol "github.com/gagliardetto/solana-go"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
)

// The reasons a well-formed transfer cannot land. Facilitators report them all as one failed simulation.
var (
	ErrLowBalance       = errors.New("token balance is too low")
	ErrNoPayeeAccount   = errors.New("payee has no token account")
	ErrFrozen           = errors.New("token account is frozen")
	ErrBlockhashExpired = errors.New("blockhash has expired")
)

// The parts of the token programs' account layouts that both programs share.
const (
	mintSize        = 82
	mintDecimalsAt  = 44
	accountSize     = 165
	accountAmountAt = 64
	accountStateAt  = 108
	stateFrozen     = 2
)

// ParseAddress parses a base58 account address, which may be off the curve.
func ParseAddress(text string) (sol.PublicKey, error) {
	const longest = 44
	if len(text) > longest {
		// Not repeated: a private key pasted by mistake is this long.
		return sol.PublicKey{}, fmt.Errorf("a Solana address has at most %d characters, not %d", longest, len(text))
	}
	address, err := sol.PublicKeyFromBase58(text)
	if err != nil {
		return sol.PublicKey{}, fmt.Errorf("%s is not a Solana address; want 32 bytes in base58", httpx.Quote(text))
	}
	return address, nil
}

// Token is a mint and the program that owns it.
type Token struct {
	Mint     sol.PublicKey
	Program  sol.PublicKey
	Decimals uint8
}

type holding struct {
	token Token
	owner sol.PublicKey
}

// A derivation tests points against the curve, and costs about as much as signing.
var derived cache[holding, sol.PublicKey]

// Account returns owner's associated account for the token.
func (t Token) Account(owner sol.PublicKey) sol.PublicKey {
	account, ok := derived.get(holding{t, owner})
	if !ok {
		// Fails only if 255 hashes in a row land on the curve.
		account, _, _ = sol.FindAssociatedTokenAddressWithProgram(owner, t.Mint, t.Program)
		derived.put(holding{t, owner}, account)
	}
	return account
}

// Token finds the program behind asset. It refuses an asset on another cluster
// than the node's, or whose decimals are not the mint's. Answers are remembered.
func (c *Client) Token(ctx context.Context, asset money.Asset) (Token, error) {
	if token, ok := c.tokens.get(asset); ok {
		return token, nil
	}
	if err := c.CheckNetwork(ctx, asset.Network); err != nil {
		return Token{}, err
	}
	mint, err := ParseAddress(asset.Address)
	if err != nil {
		return Token{}, fmt.Errorf("solana: asset: %w", err)
	}
	token := Token{Mint: mint, Program: sol.TokenProgramID, Decimals: asset.Decimals}
	if usdc, _ := money.USDC(asset.Network); asset != usdc {
		if token.Program, err = c.mintProgram(ctx, mint, asset.Decimals); err != nil {
			return Token{}, err
		}
	}
	c.tokens.put(asset, token)
	return token, nil
}

func (c *Client) mintProgram(ctx context.Context, mint sol.PublicKey, decimals uint8) (sol.PublicKey, error) {
	accounts, err := c.accounts(ctx, mint)
	if err != nil {
		return sol.PublicKey{}, err
	}
	found := accounts[0]
	if !found.isToken(mintSize) {
		return sol.PublicKey{}, fmt.Errorf("solana: %s is not a mint of either token program; check the asset's address", mint)
	}
	if actual := found.Data.Content[mintDecimalsAt]; actual != decimals {
		return sol.PublicKey{}, fmt.Errorf("solana: mint %s has %d decimals, not %d; correct the asset", mint, actual, decimals)
	}
	return found.Owner, nil
}

// Balance returns what owner's associated account holds: zero if there is none.
func (c *Client) Balance(ctx context.Context, asset money.Asset, owner sol.PublicKey) (money.Amount, error) {
	token, err := c.Token(ctx, asset)
	if err != nil {
		return money.Amount{}, err
	}
	accounts, err := c.accounts(ctx, token.Account(owner))
	if err != nil {
		return money.Amount{}, err
	}
	return asset.Units(new(big.Int).SetUint64(accounts[0].balance())), nil
}

// CheckFunds reads both ends of a transfer in one call, and fails with
// [ErrLowBalance], [ErrNoPayeeAccount], [ErrFrozen] or [ErrUnsupportedMint] if it could not land in full now.
func (c *Client) CheckFunds(ctx context.Context, t *Transfer) error {
	addresses := []sol.PublicKey{t.Token.Account(t.From), t.Token.Account(t.To)}
	if t.Token.Program == sol.Token2022ProgramID {
		addresses = append(addresses, t.Token.Mint) // Every time, since its issuer can change a fee or a hook.
	}
	accounts, err := sharedCall(ctx, c, fmt.Sprint(addresses), func() ([]*account, error) { return c.accounts(ctx, addresses...) })
	if err != nil {
		return err
	}
	for _, mint := range accounts[2:] {
		if trait := mint.obstacle(); trait != "" {
			return fmt.Errorf("solana: %w: mint %s %s; pay in another token", ErrUnsupportedMint, t.Token.Mint, trait)
		}
	}
	source, destination := accounts[0], accounts[1]
	switch {
	case !destination.isToken(accountSize):
		return fmt.Errorf("solana: %w: %s must open one for mint %s before it can be paid", ErrNoPayeeAccount, t.To, t.Token.Mint)
	case source.balance() < t.Amount:
		return fmt.Errorf("solana: %w: %s holds %d base units of mint %s and needs %d; fund the wallet",
			ErrLowBalance, t.From, source.balance(), t.Token.Mint, t.Amount)
	case source.frozen() || destination.frozen():
		return fmt.Errorf("solana: %w: only the issuer of mint %s can let %s pay %s", ErrFrozen, t.Token.Mint, t.From, t.To)
	}
	return nil
}

// account is nil where the chain has none.
type account struct {
	Owner sol.PublicKey `json:"owner"`
	Data  sol.Data      `json:"data"`
}

// isToken looks at the owner too, since anyone can create an empty account at any address by sending it SOL.
func (a *account) isToken(size int) bool {
	return a != nil && (a.Owner == sol.TokenProgramID || a.Owner == sol.Token2022ProgramID) && len(a.Data.Content) >= size
}

func (a *account) balance() uint64 {
	if !a.isToken(accountSize) {
		return 0
	}
	return binary.LittleEndian.Uint64(a.Data.Content[accountAmountAt:])
}

func (a *account) frozen() bool {
	return a.isToken(accountSize) && a.Data.Content[accountStateAt] == stateFrozen
}

func (c *Client) accounts(ctx context.Context, addresses ...sol.PublicKey) ([]*account, error) {
	result, err := call[contextual[[]*account]](ctx, c, "getMultipleAccounts", addresses, config{Commitment: confirmed, Encoding: "base64"})
	if err != nil {
		return nil, err
	}
	if len(result.Value) != len(addresses) {
		return nil, fmt.Errorf("solana: getMultipleAccounts: asked for %d accounts and got %d", len(addresses), len(result.Value))
	}
	return result.Value, nil
}
