package negotiation_test

import (
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/settlement"
)

func ExampleConcede() {
	strategy := negotiation.Concede(big.NewInt(200), big.NewInt(120))
	deal := &negotiation.Deal{Side: negotiation.Worker, Theirs: &negotiation.Offer{Price: big.NewInt(150)}}
	for ; deal.Rounds < 4; deal.Rounds++ {
		fmt.Println(strategy(deal))
	}
	// Output:
	// 200
	// 180
	// 160
	// 150
}

func ExampleCompose() {
	thread := negotiation.NewThread(common.Address{1}, "v2:micro:7")
	header := negotiation.Header{NegotiationID: thread.ID, Market: "micro", Sequence: 1}
	_, err := negotiation.Compose(header, &negotiation.PaymentRequest{TaskID: "v2:micro:7", Release: negotiation.ReleasePartial}, settlement.V2)
	fmt.Println(err)
	// Output: negotiation: invalid message: PaymentRequest: payload: missing properties: 'amount'
}
