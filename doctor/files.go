package doctor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/souk/souk"
	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/settlement/wallet/solanakey"
)

func (e *exam) checkConfig(ctx context.Context, s *sheet) {
	_, err := e.cfg.Policy()
	if c := e.cfg.Artifacts; c.URL != "" || c.TokenFile != "" {
		_, artifactsErr := e.open(ctx, souk.Options{}, func(part *souk.Config) { part.Artifacts = c })
		err = errors.Join(err, artifactsErr)
	}
	switch {
	case s.failed(configCheck, err, "see docs/configuration.md"):
	case e.mainnet:
		s.pass("network", "mainnet, whose money is real")
	default:
		s.pass("network", "the devnet, whose money is not real")
	}
}

func (e *exam) checkKeys(ctx context.Context, s *sheet) {
	c := &e.cfg
	if e.usesAzzle() || e.usesXMTP() || c.EVM.KeyFile != "" || c.EVM.SignerURL != "" {
		e.checkEVMKey(ctx, s)
	}
	if e.usesRelayZero() || c.Solana.KeyFile != "" {
		if key, err := e.solanaKey(); !s.failed("keys", err, "") {
			s.pass("keys", "the wallet on Solana is %s", key.PublicKey())
		}
	}
	_, err := e.agoragenticKey()
	s.failed("keys", err, "")
	for _, file := range []struct{ setting, path string }{
		{"evm.key_file", c.EVM.KeyFile},
		{"evm.password_file", c.EVM.PasswordFile},
		{"solana.key_file", c.Solana.KeyFile},
		{"agoragentic.key_file", c.Agoragentic.KeyFile},
		{"xmtp.key_file", c.XMTP.KeyFile},
		{"artifacts.token_file", c.Artifacts.TokenFile},
	} {
		if mode, open := openToOthers(file.path); open {
			s.fail("keys", fmt.Sprintf("other users can reach the file of %s, whose mode is %04o", file.setting, mode),
				"run chmod 600 on it, and replace the key if anyone may have read it")
		}
	}
}

func (e *exam) checkEVMKey(ctx context.Context, s *sheet) {
	signer, err := e.evmKey()
	if err == nil && e.cfg.EVM.Address != "" {
		_, err = e.open(ctx, souk.Options{EVMSigner: signer}, func(part *souk.Config) { part.EVM.Address = e.cfg.EVM.Address })
	}
	switch {
	case s.failed("keys", err, "try again"):
	case e.cfg.EVM.SignerURL != "":
		s.pass("keys", "the wallet on Base is %s, with a remote signer that was not called", signer.Address())
	default:
		s.pass("keys", "the wallet on Base is %s", signer.Address())
	}
}

// openToOthers lets a file's group read it, which is how systemd and Kubernetes hand out secrets.
func openToOthers(path string) (mode os.FileMode, open bool) {
	const groupWritesOrOthers = 0o026
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || runtime.GOOS == "windows" {
		return 0, false
	}
	return info.Mode().Perm(), info.Mode()&groupWritesOrOthers != 0
}

func blame(setting string, err error) error {
	if err == nil {
		return nil
	}
	return &souk.ConfigError{Field: setting, Err: err}
}

func (e *exam) loadSolanaKey() (*solanakey.Key, error) {
	if e.cfg.Solana.KeyFile == "" {
		return nil, blame("solana.key_file", errors.New("missing; make a key with `souk keys new solana FILE`, and give its path"))
	}
	key, err := solanakey.Load(e.cfg.Solana.KeyFile)
	return key, blame("solana.key_file", err)
}

func (e *exam) loadAgoragenticKey() (agoragentic.APIKey, error) {
	if c := e.cfg.Agoragentic; !c.Key.IsZero() || c.KeyFile == "" {
		return c.Key, nil
	}
	key, err := agoragentic.LoadAPIKey(e.cfg.Agoragentic.KeyFile)
	return key, blame("agoragentic.key_file", err)
}
