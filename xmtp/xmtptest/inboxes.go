package xmtptest

import (
	"context"
	"encoding/hex"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/souk/souk/xmtp/internal/identity"
	"github.com/souk/souk/xmtp/internal/pb"
)

// inboxes is the node's identity service. Its zero value is empty.
type inboxes struct {
	lastSequence atomic.Uint64

	mu    sync.Mutex // taken after an inbox's own
	byID  map[string]*inbox
	links map[string][]string // from address to the inboxes that it belongs to, newest last
}

type inbox struct {
	mu      sync.Mutex
	log     *identity.Log
	entries []*pb.IdentityLogEntry
}

func (all *inboxes) get(id string) *inbox {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byID == nil {
		all.byID, all.links = map[string]*inbox{}, map[string][]string{}
	}
	if all.byID[id] == nil {
		all.byID[id] = &inbox{log: identity.NewLog(id)}
	}
	return all.byID[id]
}

// relink records the addresses that an update added and removed.
func (all *inboxes) relink(before, after *identity.State) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, m := range slices.Concat(before.Members(), after.Members()) {
		switch {
		case m.Kind != identity.KindAddress:
		case !before.Has(m):
			all.links[m.ID] = append(all.links[m.ID], after.InboxID)
		case !after.Has(m):
			all.links[m.ID] = slices.DeleteFunc(all.links[m.ID], func(id string) bool { return id == after.InboxID })
		}
	}
}

func (n *Node) getInboxIDs(_ context.Context, request *pb.GetInboxIdsRequest) (*pb.GetInboxIdsResponse, error) {
	n.inboxes.mu.Lock()
	defer n.inboxes.mu.Unlock()
	reply := &pb.GetInboxIdsResponse{}
	for _, query := range request.Queries {
		result := &pb.GetInboxIdsResponse_Result{Identifier: query.Identifier}
		if ids := n.inboxes.links[query.Identifier]; len(ids) > 0 {
			result.InboxId = new(ids[len(ids)-1])
		}
		reply.Results = append(reply.Results, result)
	}
	return reply, nil
}

func (n *Node) publishIdentityUpdate(ctx context.Context, request *pb.PublishIdentityUpdateRequest) (*pb.Empty, error) {
	in := n.inboxes.get(request.GetUpdate().GetInboxId())
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.log.Len() >= identity.MaxUpdates {
		return nil, status.Error(codes.Unknown, "inbox log is full")
	}
	before := in.log.Latest()
	entry := &pb.IdentityLogEntry{SequenceId: n.inboxes.lastSequence.Add(1), ServerTimestampNs: n.now(), Update: request.Update}
	if err := in.log.Extend(ctx, chains(n.opts.VerifyContract), entry); err != nil {
		return nil, invalid("%v", err)
	}
	in.entries = append(in.entries, entry)
	n.inboxes.relink(before, in.log.Latest())
	return &pb.Empty{}, nil
}

func (n *Node) getIdentityUpdates(_ context.Context, request *pb.GetIdentityUpdatesRequest) (*pb.GetIdentityUpdatesResponse, error) {
	reply := &pb.GetIdentityUpdatesResponse{}
	for _, query := range request.Queries {
		if _, err := hex.DecodeString(query.InboxId); err != nil {
			return nil, status.Error(codes.Unknown, "an inbox id is not hex")
		}
		in := n.inboxes.get(query.InboxId)
		in.mu.Lock()
		entries := slices.DeleteFunc(slices.Clone(in.entries), func(e *pb.IdentityLogEntry) bool { return e.SequenceId <= query.After })
		in.mu.Unlock()
		reply.Logs = append(reply.Logs, &pb.GetIdentityUpdatesResponse_Log{InboxId: query.InboxId, Entries: entries})
	}
	return reply, nil
}

// chains is [Options.VerifyContract].
type chains func(account string, hash, signature []byte) (bool, error)

func (verify chains) VerifyContractSignature(_ context.Context, check *pb.ContractCheck) (bool, error) {
	if verify == nil {
		return false, errors.New("this node knows no chain")
	}
	return verify(check.AccountId, check.Hash, check.Signature)
}

func (n *Node) verifyContractSignatures(ctx context.Context, request *pb.VerifyContractSignaturesRequest) (*pb.VerifyContractSignaturesResponse, error) {
	reply := &pb.VerifyContractSignaturesResponse{}
	for _, check := range request.Checks {
		valid, err := chains(n.opts.VerifyContract).VerifyContractSignature(ctx, check)
		result := &pb.VerifyContractSignaturesResponse_Result{Valid: valid, BlockNumber: check.BlockNumber}
		if err != nil {
			result = &pb.VerifyContractSignaturesResponse_Result{Error: new(err.Error())}
		}
		reply.Results = append(reply.Results, result)
	}
	return reply, nil
}
