package souk_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/souk/souk"

// within reports whether pkg is one of the roots or under one. Packages of this
// module are named without its path, and its root package is ".".
func within(pkg string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return pkg == root || strings.HasPrefix(pkg, root+"/") })
}

// dependencies returns, for each package of the module, everything that it links.
func dependencies(t *testing.T) map[string][]string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", "list", "-e", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...").Output()
	if err != nil {
		t.Fatalf("go list: %v", err)
	}
	graph := map[string][]string{}
	for line := range strings.Lines(strings.NewReplacer(module+"/", "", module, ".").Replace(string(out))) {
		packages := strings.Fields(line)
		graph[packages[0]] = packages[1:]
	}
	return graph
}

func TestImportsPointOneWay(t *testing.T) {
	t.Parallel()
	var (
		devnet    = []string{"devnet", "internal/devnet"}
		above     = []string{".", "program", "examples", "cmd"}
		platforms = []string{"azzle", "relayzero", "agoragentic"}
		node      = []string{"github.com/ethereum/go-ethereum/node", "github.com/ethereum/go-ethereum/eth"}
		postgres  = []string{"github.com/jackc/pgx", "github.com/riverqueue"}
	)
	graph := dependencies(t)
	for _, rule := range []struct{ packages, mustNotLink []string }{
		{[]string{"store"}, slices.Concat(above, platforms, devnet, []string{"settlement", "xmtp"})},
		{[]string{"store/sqlite", "xmtp", "internal/reconcile"}, postgres},
		{[]string{"settlement"}, slices.Concat(above, platforms, devnet, node, postgres)},
		{[]string{"settlement/pay"}, []string{"settlement/evm", "settlement/solana", "settlement/x402"}},
		{[]string{"azzle"}, slices.Concat(above, devnet, node, postgres, []string{"relayzero", "agoragentic"})},
		{[]string{"azzle/roles", "azzle/negotiation"}, []string{"xmtp", "google.golang.org/grpc"}},
		{[]string{"relayzero"}, slices.Concat(above, devnet, node, postgres,
			[]string{"azzle", "agoragentic", "google.golang.org/grpc", "modernc.org/sqlite"})},
		{[]string{"agoragentic"}, slices.Concat(above, devnet, node, postgres,
			[]string{"azzle", "relayzero", "google.golang.org/grpc", "modernc.org/sqlite"})},
		{[]string{"relayzero/arena/auction", "relayzero/arena/dilemma", "relayzero/arena/negotiation", "relayzero/arena/text",
			"relayzero/arena/tournament", ".", "program"}, []string{"github.com/corentings/chess"}},
		{[]string{"relayzero/arena", "relayzero/proof", "examples/minimal"}, []string{"github.com/modelcontextprotocol"}},
		{[]string{"."}, slices.Concat(above, devnet, node, postgres)},
		{[]string{"program"}, slices.Concat(devnet, node, postgres, []string{"examples", "cmd"})},
		{[]string{"examples"}, slices.Concat(devnet, node, []string{"cmd"})},
	} {
		matched := false
		for pkg, deps := range graph {
			if !within(pkg, rule.packages...) {
				continue
			}
			matched = true
			if i := slices.IndexFunc(deps, func(dep string) bool { return within(dep, rule.mustNotLink...) }); i >= 0 {
				t.Errorf("%s links %s", pkg, deps[i])
			}
		}
		if !matched {
			t.Errorf("no package is within %q", rule.packages)
		}
	}
}
