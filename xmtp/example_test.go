package xmtp_test

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/store/sqlite"
	"github.com/souk/souk/xmtp"
	"github.com/souk/souk/xmtp/xmtptest"
)

func Example() {
	ctx := context.Background()
	node := must(xmtptest.Listen(nil))
	defer node.Close()
	folder := must(os.MkdirTemp("", "xmtp"))
	defer os.RemoveAll(folder)
	db := must(sqlite.Open(ctx, filepath.Join(folder, "agent.db")))
	defer db.Close()
	key := must(xmtp.OpenSealingKey(filepath.Join(folder, "xmtp.key")))

	open := func(signer xmtp.Signer) *xmtp.Client {
		return must(xmtp.Open(ctx, xmtp.Config{
			Store: db, Signer: signer, SealingKey: key, Endpoint: node.URL(), Logger: slog.New(slog.DiscardHandler),
		}))
	}
	alicesWallet, bobsWallet := wallet.GenerateEVMKey(), wallet.GenerateEVMKey()
	alice, bob := open(alicesWallet), open(bobsWallet)
	defer alice.Close()
	defer bob.Close()

	dm := must(alice.DM(ctx, bobsWallet.Address()))
	must(dm.Send(ctx, xmtp.Text("hello")))

	err := bob.Receive(ctx, func(m xmtp.Message) error {
		text, _ := m.Content.Text()
		fmt.Println(text, "from Alice:", m.Sender.Has(alicesWallet.Address()))
		return nil
	})
	if err != nil {
		log.Print(err)
	}
	// Output: hello from Alice: true
}
