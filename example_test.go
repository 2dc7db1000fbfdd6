package souk_test

import (
	"context"
	"fmt"
	"log"

	"github.com/souk/souk"
	"github.com/souk/souk/devnet"
)

func ExampleOpen() {
	ctx := context.Background()
	network, err := devnet.Start(ctx, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer network.Close()

	cfg := network.Config("poster") // or souk.LoadConfig("agent.toml")
	cfg.Budget.Spend = souk.Caps{PerPayment: "5", PerWindow: "20"}
	agent, err := souk.Open(ctx, cfg, nil)
	if err != nil {
		fmt.Println(err)
		return
	}
	defer agent.Close()
	fmt.Println(agent.Config.Network, agent.Config.Azzle.Market)
	// Output: devnet micro
}

func ExampleConfig_Set() {
	var cfg souk.Config
	fmt.Println(cfg.Set("budget.spend.total", "1,000"))
	// Output: config: budget.spend.total: bad amount "1,000": a comma is ambiguous; write 1000 for a thousand and 1.5 for one and a half
}
