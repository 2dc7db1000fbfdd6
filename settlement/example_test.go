package settlement_test

import (
	"context"
	"fmt"
	"log"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/wallet"
)

func ExampleAcceptance() {
	poster, worker := wallet.GenerateEVMKey(), wallet.GenerateEVMKey()
	terms := settlement.Terms{
		ChainID:                big.NewInt(8453),
		Registry:               common.HexToAddress("0x00000000000000000000000000000000000000aa"),
		Poster:                 poster.Address(),
		Worker:                 worker.Address(),
		TotalAmount:            big.NewInt(5e18),
		AcceptanceCriteriaHash: crypto.Keccak256Hash([]byte("The list is sorted.")),
	}
	digest, err := terms.Digest(settlement.LayoutV2)
	if err != nil {
		log.Fatal(err)
	}

	acceptance := settlement.Acceptance{ChainID: 8453, Digest: digest, Poster: terms.Poster, Worker: terms.Worker}
	signature, err := acceptance.Sign(context.Background(), worker)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("by the worker:", acceptance.Verify(terms.Worker, signature) == nil)
	fmt.Println("by the poster:", acceptance.Verify(terms.Poster, signature) == nil)
	// Output:
	// by the worker: true
	// by the poster: false
}

func ExampleNewReceipt() {
	// The worker.
	artifact, err := settlement.InlineOutput([]byte("[1,2,3]"), "application/json")
	if err != nil {
		log.Fatal(err)
	}
	sent, err := settlement.NewReceipt(settlement.Work{
		TaskID:      "v2:standard:42",
		Worker:      wallet.GenerateEVMKey().Address(),
		CompletedAt: time.Now(),
		Artifacts:   []settlement.Artifact{artifact},
	})
	if err != nil {
		log.Fatal(err)
	}

	// The poster.
	received, err := settlement.ParseReceipt(sent.JSON())
	if err != nil {
		log.Fatal(err)
	}
	output, err := received.Output()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %s, bound: %t\n", received.TaskID, output, received.Bound)
	// Output: v2:standard:42: [1,2,3], bound: true
}
