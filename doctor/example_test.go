package doctor_test

import (
	"context"
	"fmt"

	"github.com/souk/souk"
	"github.com/souk/souk/doctor"
)

func ExampleRun() {
	cfg := souk.Config{Network: souk.Devnet, Store: "agent.db"}
	for _, check := range doctor.Run(context.Background(), cfg, nil).Checks {
		fmt.Printf("%s %s: %s\n", check.Status, check.Name, check.Detail)
	}
	// Output:
	// ok network: the devnet, whose money is not real
	// ok store: there is none yet; the first run makes it
	// fail budget: it allows no spending
}
