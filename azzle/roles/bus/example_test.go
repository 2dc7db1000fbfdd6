package bus_test

import (
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles/bus"
)

func Example() {
	ctx, messages := context.Background(), bus.New()
	alice, bob := messages.Endpoint(common.Address{1}), messages.Endpoint(common.Address{2})

	sendErr := alice.Send(ctx, common.Address{2}, []byte("hello"))
	receiveErr := bob.Receive(ctx, func(from negotiation.Sender, body []byte) error {
		fmt.Println(string(body), "from", from.Addresses[0])
		return nil
	})
	fmt.Println(sendErr, receiveErr)
	// Output:
	// hello from 0x0100000000000000000000000000000000000000
	// <nil> <nil>
}
