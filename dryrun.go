package souk

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"net/http"
	"os"
	"path/filepath"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/store"
	"github.com/souk/souk/store/sqlite"
	"github.com/souk/souk/xmtp"
)

var errUnsigned = fmt.Errorf("souk: %w, so nothing is signed", pay.ErrDryRun)

// openThrowawayStore returns an empty store, which closing deletes.
func openThrowawayStore(ctx context.Context) (db *store.Store, closeIt func() error, err error) {
	dir, err := os.MkdirTemp("", "souk-empty-store-")
	if err != nil {
		return nil, nil, err
	}
	if db, err = sqlite.Open(ctx, filepath.Join(dir, "store.db")); err != nil {
		return nil, nil, errors.Join(err, os.RemoveAll(dir))
	}
	return db, func() error { return errors.Join(db.Close(), os.RemoveAll(dir)) }, nil
}

// disarmSigners backs up the gate, which a bot that signs for itself would not pass.
func (o *Options) disarmSigners() {
	if o.EVMSigner != nil {
		o.EVMSigner = dryEVMSigner(o.EVMSigner.Address())
	}
	if o.SolanaSigner != nil {
		o.SolanaSigner = drySolanaSigner(o.SolanaSigner.PublicKey())
	}
}

type dryEVMSigner common.Address

func (s dryEVMSigner) Address() common.Address { return common.Address(s) }

func (dryEVMSigner) SignTx(context.Context, *types.Transaction, *big.Int) (*types.Transaction, error) {
	return nil, errUnsigned
}

func (dryEVMSigner) SignTypedData(context.Context, *wallet.TypedData) ([]byte, error) {
	return nil, errUnsigned
}

func (dryEVMSigner) SignMessage(context.Context, []byte) ([]byte, error) { return nil, errUnsigned }

type drySolanaSigner solana.PublicKey

func (s drySolanaSigner) PublicKey() solana.PublicKey { return solana.PublicKey(s) }

func (drySolanaSigner) SignMessage(context.Context, []byte) (solana.Signature, error) {
	return solana.Signature{}, errUnsigned
}

// silence cuts off the ways out that neither a platform's client nor a signer guards.
func (a *Agent) silence(p *plan) {
	if a.Messages != nil || p.usesXMTP() {
		a.Messages = &dryMessages{gate: a.Gate, given: a.Messages, endpoint: p.XMTP.URL()}
	}
	if a.Artifacts != nil {
		a.Artifacts = dryArtifacts{a.Gate}
	}
	if a.HTTP != nil {
		a.HTTP.Transport = dryTransport{a.Gate, a.HTTP.Transport}
	}
}

// dryMessages hears nothing, since what it took from an inbox the real bot would miss.
type dryMessages struct {
	gate     *pay.Gate
	given    negotiation.Transport // nil for XMTP
	endpoint string
}

func (*dryMessages) Installation(context.Context) (negotiation.Installation, error) {
	return negotiation.Installation{}, nil
}

func (m *dryMessages) Send(ctx context.Context, to common.Address, _ []byte) error {
	return m.gate.Withhold(ctx, "a message to "+to.Hex())
}

func (*dryMessages) Receive(context.Context, func(negotiation.Sender, []byte) error) error {
	return nil
}

func (m *dryMessages) Reachable(ctx context.Context, wallet common.Address) (bool, error) {
	if directory, ok := m.given.(interface {
		Reachable(context.Context, common.Address) (bool, error)
	}); ok {
		return directory.Reachable(ctx, wallet)
	} else if m.given != nil {
		return true, nil
	}
	installations, err := xmtp.ListInstallations(ctx, m.endpoint, wallet)
	if errors.Is(err, xmtp.ErrNoInbox) {
		err = nil
	}
	return len(installations) > 0, err
}

type dryArtifacts struct{ gate *pay.Gate }

func (a dryArtifacts) Put(ctx context.Context, content []byte) (string, error) {
	return "", a.gate.Withhold(ctx, fmt.Sprintf("an artifact of %d bytes", len(content)))
}

// dryTransport keeps back writes, since only the reply would show whether one is free.
type dryTransport struct {
	gate *pay.Gate
	base http.RoundTripper
}

func (t dryTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.Method == "" || req.Method == http.MethodGet || req.Method == http.MethodHead {
		return t.base.RoundTrip(req)
	}
	if req.Body != nil {
		_ = req.Body.Close()
	}
	return nil, t.gate.Withhold(req.Context(), req.Method+" "+httpx.Scrub(req.URL))
}
