package postgres_test

import (
	"io"
	"net"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/store"
)

// stallAfter relays one connection to a server, until the client has sent so many bytes. To the
// server, that is a client which froze when its socket could take no more.
func stallAfter(t *testing.T, server string, bytes int64) (address string, stalled <-chan struct{}) {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	stall := make(chan struct{})
	go func() {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		defer client.Close()
		upstream, err := new(net.Dialer).DialContext(t.Context(), "tcp", server)
		if err != nil {
			return
		}
		defer upstream.Close()
		go func() { _, _ = io.Copy(client, upstream) }()
		_, _ = io.CopyN(upstream, client, bytes)
		close(stall)
		<-t.Context().Done()
	}()
	return listener.Addr().String(), stall
}

func TestAProcessThatFreezesInALargeWriteIsCutOff(t *testing.T) {
	t.Parallel() // the server waits ten seconds
	db := storetest.Server(t)
	healthy := db.Open()
	source, err := url.Parse(db.Source)
	if err != nil {
		t.Fatal(err)
	}
	var stalled <-chan struct{}
	source.Host, stalled = stallAfter(t, source.Host, 256<<10)
	relayed := *db
	relayed.Source = source.String()
	frozen := relayed.Open()
	go func() {
		_ = frozen.Update(t.Context(), func(tx *store.Tx) error {
			_ = tx.SetSetting("small", "set")
			return tx.SetSetting("large", strings.Repeat("x", 1<<20))
		})
	}()
	<-stalled
	written := make(chan error, 1)
	go func() { written <- healthy.Bind(t.Context(), store.Devnet) }()
	select {
	case err := <-written:
		if err != nil {
			t.Error(err)
		}
	case <-time.After(45 * time.Second):
		t.Error("the frozen process still keeps the others from writing")
	}
}

func TestTheServerLooksOutForAHostThatIsGone(t *testing.T) {
	var seconds int64
	err := storetest.Server(t).Open().Update(t.Context(), func(tx *store.Tx) error {
		_, err := tx.Get(`SELECT current_setting('tcp_keepalives_idle')::bigint
			+ current_setting('tcp_keepalives_interval')::bigint * current_setting('tcp_keepalives_count')::bigint`, nil, &seconds)
		return err
	})
	if err != nil || time.Duration(seconds)*time.Second >= store.LeaseTerm {
		t.Errorf("it would notice after %d seconds, %v", seconds, err)
	}
}
