package azzle

import (
	"fmt"

	"github.com/souk/souk/azzle/internal/core"
)

// Market names one of AZZLE's two markets. They share tokens and an oracle, but
// task numbers, deposits, bonds and reputation do not cross between them.
type Market = core.Market

// The markets.
const (
	// Standard is for tasks of up to $2,000.
	Standard Market = "standard"
	// Micro is for tasks of up to $50, at about a tenth of the fees.
	Micro Market = "micro"
	// V1 is the retired generation, whose client is package v1.
	V1 = core.V1
)

func validateMarket(m Market) error {
	if m != Standard && m != Micro {
		return fmt.Errorf("found %s; write %q or %q", core.Shown(string(m)), Standard, Micro)
	}
	return nil
}

// TaskID names a task by its Market and its Number. Its text form, which String,
// MarshalText and UnmarshalText use, is "v2:standard:42" or "v1:42".
type TaskID = core.TaskID

// ParseTaskID reads "v2:standard:42", "v2:micro:42" or "v1:42". It refuses a bare number,
// which names a different task in each market; see [Client.TaskID].
func ParseTaskID(text string) (TaskID, error) { return core.ParseTaskID(text) }
