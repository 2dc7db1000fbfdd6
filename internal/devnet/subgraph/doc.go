// Package subgraph serves AZZLE's V1 subgraph from the devnet's chain, as graph-node would.
//
//	server := subgraph.New(chain, deployment.V1)
//
// It indexes when it is asked, so it costs nothing until then, and an answer includes every block
// that was mined before the request. Its numbers mislead as the real one's do. See docs/devnet.md.
package subgraph
