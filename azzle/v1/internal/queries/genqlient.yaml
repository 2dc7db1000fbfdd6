schema: ../../../../internal/devnet/subgraph/schema.graphql
operations: [queries.graphql]
generated: queries.gen.go
package: queries
bindings:
  BigInt: { type: string }
  Bytes: { type: string }
  Task_filter: { type: github.com/souk/souk/azzle/v1/internal/queries/filter.Task }
  Agent_filter: { type: github.com/souk/souk/azzle/v1/internal/queries/filter.Agent }
  ReputationSignal_filter: { type: github.com/souk/souk/azzle/v1/internal/queries/filter.Signal }
