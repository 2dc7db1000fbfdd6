// Package queries holds the subgraph's queries, which genqlient checks against its schema.
package queries

//go:generate go -C ../../../../tools/genqlient tool genqlient ../../azzle/v1/internal/queries/genqlient.yaml
