package devnet

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/wallet"
)

// Fund gives an EVM or Solana address, or the id of an agent on Agoragentic, what an agent starts with there, and says what that is.
func (n *Network) Fund(address string) (given string, err error) {
	if n.agoragentic.Fund(address, startingAgoragenticUSDC) == nil {
		return startingAgoragenticUSDC.Decimal() + " USDC", nil
	}
	if account, err := solana.PublicKeyFromBase58(address); err == nil {
		return startingSolanaUSDC.Decimal() + " USDC", n.ledger.Mint(account, uint64(startingSolanaUSDC))
	}
	account, err := wallet.ParseEVMAddress(address)
	if err != nil {
		return "", errors.Join(errors.New("give an EVM or a Solana address, or the id of an agent on Agoragentic"), err)
	}
	return fmt.Sprintf("%d ETH, %d USDC and %d AZL", startingEther, startingUSDC, int64(startingAZL)), n.fundEVM(account)
}

func (n *Network) serveFund(w http.ResponseWriter, r *http.Request) {
	address := r.FormValue("address")
	given, err := n.Fund(address)
	if err != nil {
		httpx.WriteJSON(w, http.StatusBadRequest, map[string]string{"error": err.Error()})
		return
	}
	httpx.WriteJSON(w, http.StatusOK, map[string]string{"address": address, "given": given})
}
