package subgraph

import (
	"context"

	"github.com/graph-gophers/graphql-go"
)

// root resolves the schema's Query.
type root struct{}

// topArgs are those that only a top field takes. The index never fails quietly, so the error policy has no effect.
type topArgs struct {
	Block         *blockHeight
	SubgraphError string
}

type oneArgs struct {
	topArgs
	ID graphql.ID
}

type manyArgs struct {
	topArgs
	listArgs
}

func one(ctx context.Context, k kind, args oneArgs) (*entity, error) {
	s, err := scopeAt(ctx, args.Block)
	if err != nil {
		return nil, err
	}
	return s.entity(k, s.get(k, string(args.ID))), nil
}

func many(ctx context.Context, k kind, args manyArgs) ([]*entity, error) {
	s, err := scopeAt(ctx, args.Block)
	if err != nil {
		return nil, err
	}
	return s.page(k, s.all(k), args.listArgs)
}

func (*root) Task(ctx context.Context, a oneArgs) (*entity, error)    { return one(ctx, tasks, a) }
func (*root) Agent(ctx context.Context, a oneArgs) (*entity, error)   { return one(ctx, agents, a) }
func (*root) Dispute(ctx context.Context, a oneArgs) (*entity, error) { return one(ctx, disputes, a) }

func (*root) ReputationSignal(ctx context.Context, a oneArgs) (*entity, error) {
	return one(ctx, signals, a)
}

func (*root) Tasks(ctx context.Context, a manyArgs) ([]*entity, error)  { return many(ctx, tasks, a) }
func (*root) Agents(ctx context.Context, a manyArgs) ([]*entity, error) { return many(ctx, agents, a) }

func (*root) Disputes(ctx context.Context, a manyArgs) ([]*entity, error) {
	return many(ctx, disputes, a)
}

func (*root) ReputationSignals(ctx context.Context, a manyArgs) ([]*entity, error) {
	return many(ctx, signals, a)
}

type meta struct {
	Block             metaBlock
	Deployment        string
	HasIndexingErrors bool
}

type metaBlock struct {
	Number           int32
	Hash, ParentHash *hexBytes
	Timestamp        *timestamp
}

// timestamp is an Int that outgrows 32 bits, since tests move the chain's clock past 2038.
type timestamp uint64

func (timestamp) ImplementsGraphQLType(name string) bool { return name == "Int" }
func (*timestamp) UnmarshalGraphQL(any) error            { return refusef("A timestamp is no input") }

// Meta says nothing more of a block that was chosen by its number, like graph-node.
func (*root) Meta(ctx context.Context, args struct{ Block *blockHeight }) (*meta, error) {
	s, err := scopeAt(ctx, args.Block)
	if err != nil {
		return nil, err
	}
	block := metaBlock{Number: int32(s.block)} //nolint:gosec // no devnet's chain is that long
	if args.Block == nil || args.Block.Number == nil {
		header := s.request.chain.Header(s.request.blocks[s.block])
		block.Hash, block.ParentHash = new(hexBytes(header.Hash().Hex())), new(hexBytes(header.ParentHash.Hex()))
		block.Timestamp = new(timestamp(header.Time))
	}
	return &meta{Block: block, Deployment: deployment}, nil
}

// entity resolves all four kinds. The schema says which has which field.
type entity struct {
	scope scope
	kind  kind
	row   *row
}

func (s scope) entity(k kind, r *row) *entity {
	if r == nil {
		return nil
	}
	return &entity{s, k, r}
}

func (e *entity) ID() graphql.ID { return graphql.ID(e.row.id) }

func (e *entity) State() string                          { return e.row.columns["state"].text }
func (e *entity) Poster() *entity                        { return e.parent("poster") }
func (e *entity) Worker() *entity                        { return e.parent("worker") }
func (e *entity) EscrowAmount() bigInt                   { return *e.bigInt("escrowAmount") }
func (e *entity) CreatedAt() bigInt                      { return *e.bigInt("createdAt") }
func (e *entity) UpdatedAt() bigInt                      { return *e.bigInt("updatedAt") }
func (e *entity) SettlementDigest() *hexBytes            { return e.bytes("settlementDigest") }
func (e *entity) Disputes(a listArgs) ([]*entity, error) { return e.children("disputes", a) }

func (e *entity) ReputationScore() bigInt                   { return *e.bigInt("reputationScore") }
func (e *entity) TasksCompleted() int32                     { return *e.int("tasksCompleted") }
func (e *entity) DisputesWon() int32                        { return *e.int("disputesWon") }
func (e *entity) DisputesLost() int32                       { return *e.int("disputesLost") }
func (e *entity) VerifierBondEth() bigInt                   { return *e.bigInt("verifierBondEth") }
func (e *entity) PostedTasks(a listArgs) ([]*entity, error) { return e.children("postedTasks", a) }
func (e *entity) WorkerTasks(a listArgs) ([]*entity, error) { return e.children("workerTasks", a) }
func (e *entity) Signals(a listArgs) ([]*entity, error)     { return e.children("signals", a) }

func (e *entity) Task() *entity         { return e.parent("task") }
func (e *entity) Opener() hexBytes      { return *e.bytes("opener") }
func (e *entity) Arbitrator() *hexBytes { return e.bytes("arbitrator") }
func (e *entity) ResolvedAt() *bigInt   { return e.bigInt("resolvedAt") }
func (e *entity) WorkerBps() *int32     { return e.int("workerBps") }

func (e *entity) Subject() *entity   { return e.parent("subject") }
func (e *entity) SignalType() string { return e.row.columns["signalType"].text }
func (e *entity) Weight() bigInt     { return *e.bigInt("weight") }
func (e *entity) EmittedAt() bigInt  { return *e.bigInt("emittedAt") }
func (e *entity) TaskID() bigInt     { return *e.bigInt("taskId") }

func (e *entity) parent(field string) *entity {
	to := links[e.kind][field].to
	return e.scope.entity(to, e.scope.get(to, e.row.columns[field].text))
}

func (e *entity) children(field string, args listArgs) ([]*entity, error) {
	return e.scope.page(links[e.kind][field].to, e.scope.follow(e.kind, e.row, field), args)
}

func (e *entity) bigInt(column string) *bigInt {
	if v := e.row.columns[column]; v.valid {
		return new(bigInt(v.number.String()))
	}
	return nil
}

func (e *entity) int(column string) *int32 {
	if v := e.row.columns[column]; v.valid {
		return new(int32(v.number.Int64())) //nolint:gosec // counts and basis points
	}
	return nil
}

func (e *entity) bytes(column string) *hexBytes {
	if v := e.row.columns[column]; v.valid {
		return new(hexBytes(v.text))
	}
	return nil
}
