package bus_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles/bus"
)

var alice, bob = common.Address{1}, common.Address{2}

func TestAMessageWaitsUntilItIsHandled(t *testing.T) {
	b := bus.New()
	endpoint := b.Endpoint(bob)
	if err := errors.Join(b.Endpoint(alice).Send(t.Context(), bob, []byte("one")), endpoint.Send(t.Context(), bob, []byte("two"))); err != nil {
		t.Fatal(err)
	}
	var got []string
	for range 3 {
		_ = endpoint.Receive(t.Context(), func(from negotiation.Sender, body []byte) error {
			if got = append(got, from.Addresses[0].Hex()[:4]+" "+string(body)); len(got) == 2 {
				return errors.New("busy")
			}
			return nil
		})
	}
	if want := []string{"0x01 one", "0x02 two", "0x02 two"}; !slices.Equal(got, want) {
		t.Errorf("handled %q, want %q", got, want)
	}
	if endpoint.Send(t.Context(), alice, make([]byte, 2<<20+1)) == nil {
		t.Error("an oversized message was taken")
	}
}
