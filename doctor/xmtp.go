package doctor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk"
	"github.com/souk/souk/xmtp"
)

// checkXMTP opens no client, which would register an installation or take the bot's.
func (e *exam) checkXMTP(ctx context.Context, s *sheet) {
	const name = "xmtp"
	c := e.cfg.XMTP
	if !e.usesXMTP() && e.usesAzzle() {
		s.warn(name, "it is not set, and AZZLE's roles need it", "add an [xmtp] table with endpoint and key_file")
	}
	if !e.usesXMTP() || s.failed(name, e.validate(func(part *souk.Config) { part.XMTP = c }), "") {
		return
	}
	var address common.Address
	signer, noKey := e.evmKey()
	if noKey == nil {
		address = signer.Address()
	}
	installed := e.checkSealingKey(ctx, s, address)
	list, err := xmtp.ListInstallations(ctx, c.URL(), address)
	noInbox := errors.Is(err, xmtp.ErrNoInbox)
	switch used := fmt.Sprintf("the inbox uses %d of its %d installations", len(list), xmtp.MaxInstallations); {
	case !noInbox && s.failed(name, err, "check xmtp.endpoint, and that this machine may reach it with HTTP/2"):
	case noKey != nil:
		s.pass(name, "the node answers")
	case installed && len(list) == 0:
		s.fail(name, "the store has an installation that this network does not know",
			"set xmtp.endpoint to the network that it was made on, or give it up with xmtp.Forget")
	case noInbox:
		s.pass(name, "the node answers; the bot makes the wallet's inbox as it starts")
	case !installed && len(list) >= xmtp.MaxInstallations:
		s.fail(name, used+", and this store has none of them", "revoke one with xmtp.RevokeInstallations")
	default:
		s.pass(name, "%s", used)
	}
}

// checkSealingKey also reports whether the store has an installation.
func (e *exam) checkSealingKey(ctx context.Context, s *sheet, address common.Address) (installed bool) {
	const name, remedy = "xmtp key", "restore the file of xmtp.key_file, or give up the installation and its messages with xmtp.Forget"
	path := e.cfg.XMTP.KeyFile
	db, err := e.store()
	if err == nil {
		installed, err = xmtp.Installed(ctx, db, address)
		s.failed(name, err, "mend the store first")
	}
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		if installed {
			s.fail(name, "its file is gone, but the store has an installation that it sealed", remedy)
		}
		return installed
	}
	key, err := xmtp.OpenSealingKey(path)
	if !s.failed(name, blame("xmtp.key_file", err), "") && installed && !s.failed(name, xmtp.CheckSealingKey(ctx, db, address, key), remedy) {
		s.pass(name, "it opens the store's installation")
	}
	return installed
}
