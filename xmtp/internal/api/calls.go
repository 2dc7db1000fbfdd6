package api

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"google.golang.org/grpc/codes"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/xmtp/internal/identity"
	"github.com/souk/souk/xmtp/internal/pb"
)

// Entries in a request. Fifty welcomes of [MaxPayload] fit the node's 50 MiB.
const (
	batchSize       = 50
	newestBatchSize = 1000
)

// inBatches returns one answer for each question, asking for fewer at a time when a reply is too large.
func inBatches[Q, A any](questions []Q, size int, ask func([]Q) ([]A, error)) ([]A, error) {
	answers := make([]A, 0, len(questions))
	for len(questions) > 0 {
		batch := questions[:min(size, len(questions))]
		got, err := ask(batch)
		switch {
		case errors.Is(err, errTooLarge) && len(batch) > 1:
			size = len(batch) / 2
		case err != nil:
			return nil, err
		case len(got) != len(batch):
			return nil, fmt.Errorf("the node gave %d answers to %d questions", len(got), len(batch))
		default:
			answers, questions = append(answers, got...), questions[len(batch):]
		}
	}
	return answers, nil
}

func each[A, B any](list []A, convert func(A) B) []B {
	converted := make([]B, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

// InboxIDs implements [Transport].
func (g *GRPC) InboxIDs(ctx context.Context, addresses []common.Address) ([]string, error) {
	queries := each(addresses, func(address common.Address) *pb.GetInboxIdsRequest_Query {
		return &pb.GetInboxIdsRequest_Query{Identifier: identity.Address(address).ID, Kind: pb.IdentifierKind_IDENTIFIER_ETHEREUM}
	})
	return inBatches(queries, batchSize, func(batch []*pb.GetInboxIdsRequest_Query) ([]string, error) {
		var reply pb.GetInboxIdsResponse
		err := g.read(ctx, pb.GetInboxIDs, &pb.GetInboxIdsRequest{Queries: batch}, &reply)
		return each(reply.Results, (*pb.GetInboxIdsResponse_Result).GetInboxId), err
	})
}

// PublishIdentityUpdate implements [Transport].
func (g *GRPC) PublishIdentityUpdate(ctx context.Context, update *pb.IdentityUpdate) error {
	return g.do(ctx, call{method: pb.PublishIdentityUpdate, request: &pb.PublishIdentityUpdateRequest{Update: update}, reply: &pb.Empty{}, writes: 1, once: true})
}

// IdentityUpdates implements [Transport].
func (g *GRPC) IdentityUpdates(ctx context.Context, after map[string]uint64) (map[string][]*pb.IdentityLogEntry, error) {
	// An id that is not hex has no log, and would make the node's database fail the whole request.
	ids := slices.DeleteFunc(slices.Sorted(maps.Keys(after)), func(id string) bool { return !identity.ValidInboxID(id) })
	queries := each(ids, func(id string) *pb.GetIdentityUpdatesRequest_Query {
		return &pb.GetIdentityUpdatesRequest_Query{InboxId: id, After: min(after[id], math.MaxInt64)}
	})
	logs, err := inBatches(queries, batchSize, func(batch []*pb.GetIdentityUpdatesRequest_Query) ([]*pb.GetIdentityUpdatesResponse_Log, error) {
		var reply pb.GetIdentityUpdatesResponse
		err := g.read(ctx, pb.GetIdentityUpdates, &pb.GetIdentityUpdatesRequest{Queries: batch}, &reply)
		return reply.Logs, err
	})
	if err != nil {
		return nil, err
	}
	entries := make(map[string][]*pb.IdentityLogEntry, len(logs))
	for _, log := range logs {
		entries[log.InboxId] = log.Entries
	}
	return entries, nil
}

// VerifyContractSignature implements [Transport].
func (g *GRPC) VerifyContractSignature(ctx context.Context, check *pb.ContractCheck) (bool, error) {
	var reply pb.VerifyContractSignaturesResponse
	if err := g.read(ctx, pb.VerifyContractSignatures, &pb.VerifyContractSignaturesRequest{Checks: []*pb.ContractCheck{check}}, &reply); err != nil {
		return false, err
	}
	if len(reply.Results) != 1 {
		return false, fmt.Errorf("the node gave %d verdicts on one signature", len(reply.Results))
	}
	result := reply.Results[0]
	if !result.Valid && result.GetError() != "" {
		return false, fmt.Errorf("the node could not ask the wallet's chain: %s", httpx.Quote(result.GetError()))
	}
	return result.Valid, nil
}

// UploadKeyPackage implements [Transport].
func (g *GRPC) UploadKeyPackage(ctx context.Context, keyPackage []byte) error {
	request := &pb.UploadKeyPackageRequest{KeyPackage: &pb.KeyPackage{Data: keyPackage}, IsInboxIdCredential: true}
	return g.do(ctx, call{method: pb.UploadKeyPackage, request: request, reply: &pb.Empty{}, writes: 1})
}

// KeyPackages implements [Transport].
func (g *GRPC) KeyPackages(ctx context.Context, installations []ed25519.PublicKey) ([][]byte, error) {
	keys := each(installations, func(key ed25519.PublicKey) []byte { return key })
	return inBatches(keys, batchSize, func(batch [][]byte) ([][]byte, error) {
		var reply pb.FetchKeyPackagesResponse
		err := g.read(ctx, pb.FetchKeyPackages, &pb.FetchKeyPackagesRequest{InstallationKeys: batch}, &reply)
		return each(reply.KeyPackages, (*pb.KeyPackage).GetData), err
	})
}

func checkPayload(data []byte) error {
	if len(data) > MaxPayload {
		return fmt.Errorf("%w: %d bytes is over XMTP's limit of %d on a message", ErrRefused, len(data), MaxPayload)
	}
	return nil
}

// SendGroupMessage implements [Transport].
func (g *GRPC) SendGroupMessage(ctx context.Context, m Outgoing) error {
	if err := checkPayload(m.Data); err != nil {
		return err
	}
	input := &pb.GroupMessageInput{V1: &pb.GroupMessageInput_V1{Data: m.Data, SenderHmac: m.SenderHMAC, ShouldPush: m.ShouldPush}}
	return g.do(ctx, call{method: pb.SendGroupMessages, request: &pb.SendGroupMessagesRequest{Messages: []*pb.GroupMessageInput{input}}, reply: &pb.Empty{}, writes: 1})
}

// SendWelcomes implements [Transport].
func (g *GRPC) SendWelcomes(ctx context.Context, welcomes []Welcome) error {
	for batch := range slices.Chunk(welcomes, batchSize) {
		request := &pb.SendWelcomeMessagesRequest{}
		for _, w := range batch {
			if err := checkPayload(w.Sealed.Data); err != nil {
				return err
			}
			request.Messages = append(request.Messages, w.input())
		}
		if err := g.do(ctx, call{method: pb.SendWelcomeMessages, request: request, reply: &pb.Empty{}, writes: len(batch)}); err != nil {
			return err
		}
	}
	return nil
}

func (w Welcome) input() *pb.WelcomeInput {
	body := &pb.WelcomeInput_Body{
		InstallationKey: w.Installation, Data: w.Sealed.Data, Metadata: w.Sealed.Metadata,
		HpkePublicKey: w.RecipientKey, Algorithm: int32(w.Algorithm),
	}
	if w.Pointer {
		return &pb.WelcomeInput{Kind: &pb.WelcomeInput_Pointer{Pointer: body}}
	}
	return &pb.WelcomeInput{Kind: &pb.WelcomeInput_V1{V1: body}}
}

// Newest implements [Transport].
func (g *GRPC) Newest(ctx context.Context, groupIDs [][]byte) ([]Cursor, error) {
	return inBatches(groupIDs, newestBatchSize, func(batch [][]byte) ([]Cursor, error) {
		var reply pb.GetNewestGroupMessageResponse
		err := g.read(ctx, pb.GetNewestGroupMessage, &pb.GetNewestGroupMessageRequest{GroupIds: batch}, &reply)
		return each(reply.Results, func(r *pb.GetNewestGroupMessageResponse_Result) Cursor { return Cursor{r.GetMessage().GetV1().GetId()} }), err
	})
}

// Cutover implements [Transport].
func (g *GRPC) Cutover(ctx context.Context) (time.Time, error) {
	var reply pb.FetchCutoverResponse
	err := g.read(ctx, pb.FetchCutover, &pb.Empty{}, &reply)
	if failure, ok := errors.AsType[nodeError](err); ok && failure.status.Code() == codes.Unimplemented {
		return time.Time{}, nil
	}
	if err != nil || reply.TimestampNs == 0 || reply.TimestampNs >= math.MaxInt64 {
		return time.Time{}, err
	}
	return time.Unix(0, int64(reply.TimestampNs)), nil
}
