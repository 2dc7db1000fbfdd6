package main

import (
	"fmt"
	"strings"

	"github.com/souk/souk/settlement/pay"
)

// chargesText is like "0.4 USDC ($0.40) + 0.00001 ETH gas".
func chargesText(charges []pay.Charge) string {
	texts := make([]string, len(charges))
	for i, c := range charges {
		switch c.Class {
		case pay.Gas:
			texts[i] = fmt.Sprintf("%v gas", c.Amount)
		case pay.Deposit:
			texts[i] = fmt.Sprintf("%v (%v) deposited", c.Amount, c.Value)
		default:
			texts[i] = fmt.Sprintf("%v (%v)", c.Amount, c.Value)
		}
	}
	return strings.Join(texts, " + ")
}
