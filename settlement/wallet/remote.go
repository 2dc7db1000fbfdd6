package wallet

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"net/http"

	"github.com/ethereum/go-ethereum/accounts"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/internal/evmsig"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/wallet/internal/keytext"
)

// ErrWrongSignature reports that a remote signer answered with something other
// than its account's signature of exactly what it was asked to sign.
var ErrWrongSignature = errors.New("the answer is not the signature that was asked for")

// RemoteOptions adjusts a [RemoteSigner]. Nil means the defaults.
type RemoteOptions struct {
	// Transport carries the calls, and adds a client certificate or a header if the
	// service needs one. Nil means a shared pool of connections.
	Transport http.RoundTripper
}

// A RemoteSigner is an [EVMSigner] whose key is held by a JSON-RPC service. It
// verifies every signature before returning it, and never asks the service to send anything.
type RemoteSigner struct {
	redacted
	address common.Address
	// call is a closure because the URL in it may be a secret.
	call func(ctx context.Context, method string, params ...any) (json.RawMessage, error)
}

// NewRemoteSigner returns a signer for the account that the service at url holds. The URL
// is HTTPS, or HTTP on loopback, and no more of it than its host is ever shown. It does no I/O.
func NewRemoteSigner(url string, account common.Address, opts *RemoteOptions) (*RemoteSigner, error) {
	u, err := httpx.ParseBaseURL(url)
	if err != nil {
		return nil, fmt.Errorf("wallet: remote signer: %w", err)
	}
	if account == (common.Address{}) {
		return nil, errors.New("wallet: remote signer: give the address of the account that it signs for")
	}
	if opts == nil {
		opts = new(RemoteOptions)
	}
	service := &signingService{url: u, http: httpx.NewClient(opts.Transport), redact: httpx.Redactor(u)}
	return &RemoteSigner{redacted: keytext.Redact("remote EVM", account), address: account, call: service.call}, nil
}

// Address returns the signer's account.
func (s *RemoteSigner) Address() common.Address { return s.address }

// SignTx calls eth_signTransaction, for a legacy, EIP-2930 or EIP-1559 transaction.
// It refuses an answer in which anything was changed, the fees and nonce included.
func (s *RemoteSigner) SignTx(ctx context.Context, tx *types.Transaction, chainID *big.Int) (*types.Transaction, error) {
	const method = "eth_signTransaction"
	if err := checkTx(tx, chainID); err != nil {
		return nil, err
	}
	if tx.Type() > types.DynamicFeeTxType {
		return nil, fmt.Errorf("wallet: %s: transaction type %d is not supported", method, tx.Type())
	}
	result, err := s.call(ctx, method, newTxParams(s.address, tx, chainID))
	if err != nil {
		return nil, err
	}
	signed, ok := decodeSignedTx(result)
	signer := types.LatestSignerForChainID(chainID)
	switch {
	case !ok:
		return nil, wrongSignature(method, "it is not a signed transaction")
	// The hash below would not show a legacy signature to be valid on every chain.
	case !signed.Protected() || signed.ChainId().Cmp(chainID) != 0:
		return nil, wrongSignature(method, fmt.Sprintf("it is not bound to chain %s; set the signer's chain id", chainID))
	case signed.Type() != tx.Type() || signer.Hash(signed) != signer.Hash(tx):
		return nil, wrongSignature(method, "the transaction was changed; turn off the signer's own choice of fees and nonce")
	}
	if from, err := types.Sender(signer, signed); err != nil || from != s.address {
		return nil, wrongSignature(method, "it is not by "+s.address.Hex())
	}
	return signed, nil
}

// SignTypedData calls eth_signTypedData_v4.
func (s *RemoteSigner) SignTypedData(ctx context.Context, data *TypedData) ([]byte, error) {
	hash, err := data.Hash()
	if err != nil {
		return nil, err
	}
	return s.sign(ctx, hash, "eth_signTypedData_v4", s.address, data)
}

// SignMessage calls personal_sign.
func (s *RemoteSigner) SignMessage(ctx context.Context, msg []byte) ([]byte, error) {
	return s.sign(ctx, common.Hash(accounts.TextHash(msg)), "personal_sign", hexutil.Bytes(msg), s.address)
}

func (s *RemoteSigner) sign(ctx context.Context, hash common.Hash, method string, params ...any) ([]byte, error) {
	result, err := s.call(ctx, method, params...)
	if err != nil {
		return nil, err
	}
	sig, err := evmsig.Normalize(hexBytes(result))
	if err != nil {
		return nil, wrongSignature(method, err.Error())
	}
	if from, err := RecoverEVM(hash, sig[:]); err != nil || from != s.address {
		return nil, wrongSignature(method, "it is not by "+s.address.Hex()+", or is of something else")
	}
	sig[crypto.RecoveryIDOffset] += legacyV
	return sig[:], nil
}

func wrongSignature(method, why string) error {
	return fmt.Errorf("wallet: %s: %w: %s", method, ErrWrongSignature, why)
}

// txParams leaves nothing for the service to fill in.
type txParams struct {
	From       common.Address    `json:"from"`
	To         *common.Address   `json:"to,omitempty"`
	ChainID    *hexutil.Big      `json:"chainId"`
	Nonce      hexutil.Uint64    `json:"nonce"`
	Gas        hexutil.Uint64    `json:"gas"`
	Value      *hexutil.Big      `json:"value"`
	Data       hexutil.Bytes     `json:"data"`
	GasPrice   *hexutil.Big      `json:"gasPrice,omitempty"`
	FeeCap     *hexutil.Big      `json:"maxFeePerGas,omitempty"`
	TipCap     *hexutil.Big      `json:"maxPriorityFeePerGas,omitempty"`
	AccessList *types.AccessList `json:"accessList,omitempty"`
}

func newTxParams(from common.Address, tx *types.Transaction, chainID *big.Int) txParams {
	p := txParams{
		From: from, To: tx.To(), ChainID: (*hexutil.Big)(chainID), Nonce: hexutil.Uint64(tx.Nonce()),
		Gas: hexutil.Uint64(tx.Gas()), Value: (*hexutil.Big)(tx.Value()), Data: tx.Data(),
	}
	if tx.Type() == types.DynamicFeeTxType {
		p.FeeCap, p.TipCap = (*hexutil.Big)(tx.GasFeeCap()), (*hexutil.Big)(tx.GasTipCap())
	} else {
		p.GasPrice = (*hexutil.Big)(tx.GasPrice())
	}
	// Services tell the type from which members are present.
	if list := tx.AccessList(); len(list) > 0 || tx.Type() == types.AccessListTxType {
		p.AccessList = &list
	}
	return p
}

// decodeSignedTx reads either shape of answer: the encoded transaction, or go-ethereum's {raw, tx}.
func decodeSignedTx(result json.RawMessage) (*types.Transaction, bool) {
	var wrapped struct{ Raw json.RawMessage }
	if json.Unmarshal(result, &wrapped) == nil {
		result = wrapped.Raw
	}
	tx := new(types.Transaction)
	return tx, tx.UnmarshalBinary(hexBytes(result)) == nil
}

// hexBytes reads a JSON string of hex digits, with or without 0x. It returns nil for anything else.
func hexBytes(result json.RawMessage) []byte {
	var text string
	_ = json.Unmarshal(result, &text)
	digits, _ := keytext.HexDigits(text)
	return common.Hex2Bytes(digits)
}
