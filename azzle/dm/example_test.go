package dm_test

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/souk/souk/azzle/dm"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/store/sqlite"
	"github.com/souk/souk/xmtp"
	"github.com/souk/souk/xmtp/xmtptest"
)

func Example() {
	ctx, dir := context.Background(), must(os.MkdirTemp("", "dm"))
	defer os.RemoveAll(dir)
	node := must(xmtptest.Listen(nil))
	defer node.Close()
	db := must(sqlite.Open(ctx, filepath.Join(dir, "agent.db")))
	defer db.Close()
	client := must(xmtp.Open(ctx, xmtp.Config{
		Store: db, Signer: wallet.GenerateEVMKey(), SealingKey: must(xmtp.OpenSealingKey(filepath.Join(dir, "xmtp.key"))),
		Endpoint: node.URL(), Logger: slog.New(slog.DiscardHandler),
	}))
	defer client.Close()

	messages := dm.New(db, func(context.Context) (*xmtp.Client, error) { return client, nil }, nil)
	defer messages.Close()

	// A message for a wallet that has not joined XMTP waits in the store.
	stranger := wallet.GenerateEVMKey().Address()
	fmt.Println("reachable:", must(messages.Reachable(ctx, stranger)))
	fmt.Println("error:", messages.Send(ctx, stranger, []byte("hello")))
	// Output:
	// reachable: false
	// error: <nil>
}
