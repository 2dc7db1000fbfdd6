package contracts_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/vectors"
)

// TestScenarioVectors replays, call by call, what AZZLE's own contracts did.
func TestScenarioVectors(t *testing.T) {
	t.Parallel()
	for _, file := range []string{"scenarios-v2.json", "scenarios-v1.json"} {
		t.Run(file, func(t *testing.T) { replay(t, file) })
	}
}

func replay(t *testing.T, file string) {
	t.Parallel()
	var recorded struct {
		Scenarios []struct {
			Name, Market string
			Steps        []struct {
				action
				outcome
			}
		}
	}
	vectors.Load(t, "azzle/"+file, &recorded)
	if len(recorded.Scenarios) == 0 {
		t.Fatal("the file has no scenarios")
	}
	net := start(t, &contracts.Options{Bare: true})
	for _, scenario := range recorded.Scenarios {
		t.Run(scenario.Name, func(t *testing.T) {
			p := net.play(t, scenario.Market)
			for i, step := range scenario.Steps {
				got := p.do(step.action)
				if step.Revert == "*" && got.Revert != "" {
					continue
				}
				if diff := cmp.Diff(step.outcome, got); diff != "" {
					t.Fatalf("step %d, %s (-recorded +got):\n%s", i, step.Call, diff)
				}
			}
		})
	}
}
