package bus_test

import (
	"errors"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/roles/bus"
)

var alice, bob = common.Address{1}, common.Address{2}

func TestAMessageWaitsUntilItIsHandled(t *testing.T) {
	b := bus.New()
	server := httptest.NewServer(b)
	defer server.Close()
	remote, err := bus.Remote(server.URL, bob)
	if err != nil {
		t.Fatal(err)
	}
	for name, endpoint := range map[string]*bus.Endpoint{"local": b.Endpoint(bob), "remote": remote} {
		if err := errors.Join(b.Endpoint(alice).Send(t.Context(), bob, []byte("one")), endpoint.Send(t.Context(), bob, []byte("two"))); err != nil {
			t.Fatal(err)
		}
		var got []string
		for range 3 {
			_ = endpoint.Receive(t.Context(), func(from common.Address, body []byte) error {
				if got = append(got, from.Hex()[:4]+" "+string(body)); len(got) == 2 {
					return errors.New("busy")
				}
				return nil
			})
		}
		if want := []string{"0x01 one", "0x02 two", "0x02 two"}; !slices.Equal(got, want) {
			t.Errorf("%s: handled %q, want %q", name, got, want)
		}
		if endpoint.Send(t.Context(), alice, make([]byte, 2<<20+1)) == nil {
			t.Errorf("%s: an oversized message was taken", name)
		}
	}
}

func TestRemoteStaysOnThisMachine(t *testing.T) {
	if _, err := bus.Remote("https://relay.example", alice); err == nil {
		t.Error("a relay on another host was accepted")
	}
}
