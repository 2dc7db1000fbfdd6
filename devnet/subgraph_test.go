package devnet_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/souk/souk/devnet"
)

func TestSubgraphLags(t *testing.T) {
	t.Parallel()
	network := start(t, nil)
	urls := network.Info().URLs
	post := func(url, body string, reply any) {
		t.Helper()
		response, err := http.DefaultClient.Do(must(http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(body))))
		check(t, err)
		defer response.Body.Close()
		check(t, json.NewDecoder(response.Body).Decode(reply))
	}
	isAt := func(want int) {
		t.Helper()
		var reply struct {
			Data struct {
				Meta struct{ Block struct{ Number int } }
			}
		}
		post(urls.Subgraph, `{"query": "{ meta: _meta { block { number } } }"}`, &reply)
		if got := reply.Data.Meta.Block.Number; got != want {
			t.Errorf("the subgraph is at block %d, want %d", got, want)
		}
	}
	check(t, network.Mine(5))
	isAt(5)
	post(urls.Control+"/faults/lag?route=subgraph&blocks=2", "", new(map[string]int))
	isAt(3)
	check(t, network.Lag("subgraph", 4))
	isAt(1)
	network.Heal()
	isAt(5)
}

func TestV1Invitations(t *testing.T) {
	t.Parallel()
	var manifest struct{ Variant string }
	check(t, json.Unmarshal(start(t, &devnet.Options{V1Invitations: true}).Info().Markets["v1"], &manifest))
	if manifest.Variant != "invitation" {
		t.Errorf("variant %q", manifest.Variant)
	}
}
