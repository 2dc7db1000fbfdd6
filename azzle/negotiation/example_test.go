package negotiation_test

import (
	"context"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/store"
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

func ExampleEndpoint() {
	var (
		db                    *store.Store
		key                   wallet.EVMSigner
		transport             negotiation.Transport // Agent.Messages
		registry, azl, poster common.Address
		receipt               *settlement.Receipt
	)
	ctx := context.Background()

	end := must(negotiation.New(db, key, transport, negotiation.Market{Name: "micro", ChainID: 8453, Registry: registry, Token: azl}, nil))
	thread := negotiation.NewThread(poster, "v2:micro:7")
	sendErr := end.Send(ctx, thread, "", negotiation.NewDeliveryNotice(receipt))

	receiveErr := end.Receive(ctx, func(m *negotiation.Message) error {
		if _, ok := m.Payload.(*negotiation.DeliveryNotice); ok {
			fmt.Println("work has come in", m.Thread.ID)
		}
		return nil
	})
	fmt.Println(sendErr, receiveErr)
}
