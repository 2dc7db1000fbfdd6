package wallet

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
)

// An EVMSigner signs for one externally owned account. Each method matches a
// standard JSON-RPC call, and none signs a bare hash, so that a remote signer
// can see what it is asked to approve.
//
// Signatures are 65 bytes, r ‖ s ‖ v, with low s and v 27 or 28.
type EVMSigner interface {
	Address() common.Address
	// SignTx returns a signed copy of tx, as eth_signTransaction does.
	SignTx(ctx context.Context, tx *types.Transaction, chainID *big.Int) (*types.Transaction, error)
	// SignTypedData signs an EIP-712 value, as eth_signTypedData_v4 does.
	SignTypedData(ctx context.Context, data *TypedData) ([]byte, error)
	// SignMessage signs msg under the EIP-191 prefix, as personal_sign does.
	SignMessage(ctx context.Context, msg []byte) ([]byte, error)
}

var (
	_ EVMSigner = (*EVMKey)(nil)
	_ EVMSigner = (*RemoteSigner)(nil)
)
