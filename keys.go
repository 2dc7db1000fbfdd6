package souk

import (
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/settlement/wallet/keystore"
	"github.com/souk/souk/settlement/wallet/solanakey"
)

func (p *plan) loadEVMKey() (err error) {
	hasWallet := p.EVM.KeyFile != "" || p.EVM.SignerURL != ""
	if p.opts.EVMSigner == nil && (p.usesAzzle() || p.usesXMTP() || (hasWallet && len(p.EVM.RPC) > 0)) {
		if p.opts.EVMSigner, err = p.EVM.Signer(); err != nil {
			return err
		}
	}
	if signer := p.opts.EVMSigner; signer != nil && p.EVM.Address != "" && signer.Address() != common.HexToAddress(p.EVM.Address) {
		return fieldError("evm.address", fmt.Errorf("it is %s, but the key is that of %s; change one of them", p.EVM.Address, signer.Address()))
	}
	return nil
}

// Signer loads the key, or makes the remote signer, that c names.
func (c EVMConfig) Signer() (wallet.EVMSigner, error) {
	switch {
	case c.SignerURL != "":
		return c.remoteSigner()
	case c.PasswordFile == "":
		return loadKey("evm.key_file", c.KeyFile, wallet.LoadEVMKey)
	}
	password, err := keystore.ReadPassword(c.PasswordFile)
	if err != nil {
		return nil, fieldError("evm.password_file", err)
	}
	key, err := loadKey("evm.key_file", c.KeyFile, func(path string) (*wallet.EVMKey, error) { return keystore.Load(path, password) })
	if errors.Is(err, keystore.ErrWrongPassword) {
		return nil, fieldError("evm.password_file", keystore.ErrWrongPassword)
	}
	return key, err
}

func (c EVMConfig) remoteSigner() (wallet.EVMSigner, error) {
	switch {
	case c.KeyFile != "" || c.PasswordFile != "":
		return nil, fieldError("evm.signer_url", errors.New("it takes the place of evm.key_file and evm.password_file; remove it, or them"))
	case c.Address == "":
		return nil, fieldError("evm.address", errors.New("missing; give the account that evm.signer_url signs for"))
	}
	signer, err := wallet.NewRemoteSigner(c.SignerURL, common.HexToAddress(c.Address), nil)
	return signer, fieldError("evm.address", err) // The URL has been checked.
}

func (p *plan) loadSolanaKey() (err error) {
	if p.opts.SolanaSigner == nil && (p.usesRelayZero() || (p.Solana.KeyFile != "" && p.Solana.RPC != "")) {
		p.opts.SolanaSigner, err = loadKey("solana.key_file", p.Solana.KeyFile, solanakey.Load)
	}
	return err
}

func loadKey[K any](field, path string, load func(string) (K, error)) (key K, err error) {
	if path == "" {
		return key, fieldError(field, errors.New("missing; give the path of the file that holds the key"))
	}
	key, err = load(path)
	return key, fieldError(field, err)
}
