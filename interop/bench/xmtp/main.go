// Command xmtp is Souk's side of the xmtp rows, and peer.js the official SDK's. It is a program
// of its own so that start-up and memory are those of a bot, and not of the whole benchmark.
//
// Both speak lines of JSON. The first names a node and one or two accounts, and is answered with
// their inboxes once they are registered. Each later one has the last account stream, and the first
// send it some texts. It is answered with what was streamed, and how long that took.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log"
	"log/slog"
	"os"
	"time"

	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/store/sqlite"
	"github.com/souk/souk/xmtp"
)

type account struct{ Key, SealingKey, DB string }

func main() {
	if err := serve(context.Background()); !errors.Is(err, io.EOF) {
		log.Fatal(err)
	}
}

func open(ctx context.Context, url string, a account) (*xmtp.Client, error) {
	signer, signerErr := wallet.ParseEVMKey([]byte(a.Key))
	key, keyErr := xmtp.ParseSealingKey([]byte(a.SealingKey))
	db, dbErr := sqlite.Open(ctx, a.DB)
	if err := errors.Join(signerErr, keyErr, dbErr); err != nil {
		return nil, err
	}
	return xmtp.Open(ctx, xmtp.Config{Store: db, Signer: signer, SealingKey: key, Endpoint: url, Logger: slog.New(slog.DiscardHandler)})
}

func serve(ctx context.Context) error {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	var setup struct {
		URL      string
		Accounts []account
	}
	if err := in.Decode(&setup); err != nil {
		return err
	}
	var clients []*xmtp.Client
	var inboxes []xmtp.InboxID
	for _, a := range setup.Accounts {
		client, err := open(ctx, setup.URL, a)
		if err != nil {
			return err
		}
		defer client.Close()
		clients, inboxes = append(clients, client), append(inboxes, client.Inbox())
	}
	if err := out.Encode(inboxes); err != nil {
		return err
	}

	var p *pair
	for {
		var texts []string
		err := in.Decode(&texts)
		if err == nil && p == nil {
			p, err = connect(ctx, clients[0], clients[len(clients)-1])
		}
		if err != nil {
			return err
		}
		start := time.Now()
		streamed, err := p.exchange(ctx, texts)
		if err := errors.Join(err, out.Encode(map[string]any{"outputs": streamed, "wall": time.Since(start)})); err != nil {
			return err
		}
	}
}

type pair struct {
	dm       *xmtp.Conversation
	streamed chan string
}

func connect(ctx context.Context, sender, receiver *xmtp.Client) (p *pair, err error) {
	p = &pair{streamed: make(chan string, 1000)}
	if sender != receiver {
		p.dm, err = sender.DMWithInbox(ctx, receiver.Inbox())
	}
	go func() {
		defer close(p.streamed)
		// A stream that ends early shows as a wrong result.
		_ = receiver.Stream(ctx, func(m xmtp.Message) error {
			text, _ := m.Content.Text()
			p.streamed <- text
			return nil
		})
	}()
	return p, err
}

func (p *pair) exchange(ctx context.Context, texts []string) (streamed []string, err error) {
	for _, text := range texts {
		if _, err := p.dm.Send(ctx, xmtp.Text(text)); err != nil {
			return nil, err
		}
	}
	for range texts {
		streamed = append(streamed, <-p.streamed)
	}
	return streamed, nil
}
