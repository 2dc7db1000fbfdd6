package souk

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/cenkalti/backoff/v5"
	"golang.org/x/sync/semaphore"

	"github.com/souk/souk/azzle/dm"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/xmtp"
)

// joinPatience outlasts a lost request, and the exit of a process that was just killed.
const joinPatience = 2 * time.Second

// XMTP returns the wallet's XMTP client, which [Agent.Close] closes. The first call that succeeds
// connects, and registers the inbox if need be. From then on this process holds the
// store's installation, and any other gets [xmtp.ErrInUse].
//
// [Agent.Messages] uses the same client, so read messages through one of them only.
// In a fleet prefer Messages, which passes the installation from process to process, and closes the client as it does.
func (a *Agent) XMTP(ctx context.Context) (*xmtp.Client, error) {
	if a.inbox == nil {
		return nil, fieldError("xmtp.endpoint", errors.New(`missing; write "production", "dev" or the URL of a node`))
	}
	if a.Gate.DryRun() {
		return nil, fmt.Errorf("souk: %w, which does not join XMTP", pay.ErrDryRun)
	}
	return a.inbox.client(ctx)
}

// JoinXMTP returns once others can reach the wallet, and this process is fit to read their messages.
// On SQLite that takes the installation, as [Agent.XMTP] does. A fleet's processes may all call it.
// In a dry run it joins nothing.
func (a *Agent) JoinXMTP(ctx context.Context) error {
	if a.inbox != nil && a.Gate.DryRun() {
		return nil
	}
	if a.inbox == nil || a.inbox.shared == nil {
		_, err := a.XMTP(ctx)
		return err
	}
	if _, err := a.inbox.shared.Installation(ctx); err != nil {
		return err
	}
	_, err := a.inbox.sealingKey(ctx) // a wrong one would otherwise show only at a takeover
	return err
}

// An inbox connects on first use, so that a process which sends no messages can share a bot's config.
type inbox struct {
	config  xmtp.Config
	keyFile string
	shared  *dm.Shared // nil unless in a fleet

	turn *semaphore.Weighted // guards the rest
	open *xmtp.Client
	shut bool
}

// prepareXMTP does no I/O.
func (a *Agent) prepareXMTP(p *plan) (closeIt func() error) {
	if !p.usesXMTP() {
		return func() error { return nil }
	}
	a.inbox = &inbox{keyFile: p.XMTP.KeyFile, turn: semaphore.NewWeighted(1), config: xmtp.Config{
		Store: a.Store, Signer: p.opts.EVMSigner, Endpoint: p.XMTP.URL(), Logger: a.Logger, Unthrottled: p.Network == Devnet,
		Transient: dm.Transient, Retention: p.XMTP.Retention,
	}}
	if a.Messages != nil || p.opts.DryRun {
		return a.inbox.close
	}
	if a.Store.Fleet() {
		a.inbox.shared = dm.NewShared(a.Store, p.opts.EVMSigner.Address(), a.inbox.lend, a.inbox.sealingKey, &dm.Options{Logger: a.Logger})
		a.Messages = a.inbox.shared
		return func() error {
			a.inbox.shared.Close()
			return a.inbox.close()
		}
	}
	messages := dm.New(a.Store, a.inbox.client, &dm.Options{Logger: a.Logger})
	a.Messages = messages
	return func() error {
		messages.Close()
		return a.inbox.close()
	}
}

func (in *inbox) client(ctx context.Context) (*xmtp.Client, error) {
	return in.connect(ctx, backoff.WithMaxElapsedTime(joinPatience))
}

// lend gives a fleet's relay the same client, so that a process does not shut itself out.
func (in *inbox) lend(ctx context.Context) (*xmtp.Client, error) {
	return in.connect(ctx, backoff.WithMaxTries(1))
}

func (in *inbox) connect(ctx context.Context, patience backoff.RetryOption) (*xmtp.Client, error) {
	if err := in.turn.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer in.turn.Release(1)
	if in.shut {
		return nil, fmt.Errorf("souk: %w", xmtp.ErrClosed)
	}
	if in.open != nil {
		if in.shared == nil || in.open.Err() == nil {
			return in.open, nil
		}
		_ = in.open.Close() // the relay's turn has ended; if this fails, the lease expires
	}
	var err error
	pace := &backoff.ExponentialBackOff{InitialInterval: 50 * time.Millisecond, MaxInterval: 400 * time.Millisecond, Multiplier: 2}
	in.open, err = backoff.Retry(ctx, func() (*xmtp.Client, error) {
		client, err := in.join(ctx)
		if _, mistake := errors.AsType[*ConfigError](err); mistake {
			err = backoff.Permanent(err)
		}
		return client, err
	}, backoff.WithBackOff(pace), patience)
	return in.open, err
}

func (in *inbox) join(ctx context.Context) (_ *xmtp.Client, err error) {
	config := in.config
	if config.SealingKey, err = in.sealingKey(ctx); err != nil {
		return nil, err
	}
	client, err := xmtp.Open(ctx, config)
	return client, blameXMTPConfig(err)
}

func (in *inbox) sealingKey(ctx context.Context) (*xmtp.SealingKey, error) {
	db, address := in.config.Store, in.config.Signer.Address()
	installed, err := xmtp.Installed(ctx, db, address)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(in.keyFile); installed && errors.Is(err, fs.ErrNotExist) {
		if db.Fleet() {
			return nil, fieldError("xmtp.key_file", errors.New("there is no such file, but the store has an XMTP installation; "+
				"copy the file that sealed it from another machine of the fleet"))
		}
		return nil, fieldError("xmtp.key_file", errors.New("the file is gone, but the store has an XMTP installation that it sealed; "+
			"restore the file, or call xmtp.Forget to give up that installation and its messages"))
	}
	key, err := xmtp.OpenSealingKey(in.keyFile)
	if err != nil {
		return nil, fieldError("xmtp.key_file", err)
	}
	return key, blameXMTPConfig(xmtp.CheckSealingKey(ctx, db, address, key))
}

func blameXMTPConfig(err error) error {
	switch {
	case errors.Is(err, xmtp.ErrWrongKey):
		return fieldError("xmtp.key_file", err)
	case errors.Is(err, xmtp.ErrUnregistered):
		return fieldError("xmtp.endpoint", err)
	}
	return err
}

func (in *inbox) close() error {
	_ = in.turn.Acquire(context.Background(), 1) // fails only when its context ends
	defer in.turn.Release(1)
	if in.shut = true; in.open == nil {
		return nil
	}
	return in.open.Close()
}

// URL resolves the names of XMTP's public networks.
func (c XMTPConfig) URL() string {
	switch foldName(c.Endpoint) {
	case "production":
		return xmtp.Production
	case "dev":
		return xmtp.Dev
	}
	return c.Endpoint
}

func checkXMTPEndpoint(text string) error {
	u, err := httpx.ParseBaseURL(XMTPConfig{Endpoint: text}.URL())
	if err == nil && (u.Path != "" || u.RawQuery != "" || u.User != nil) {
		err = errors.New("the URL takes only a host and a port")
	}
	if err != nil {
		return fmt.Errorf(`write "production", "dev" or the URL of a node: %w`, err)
	}
	return nil
}
