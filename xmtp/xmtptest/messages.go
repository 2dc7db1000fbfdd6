package xmtptest

import (
	"context"
	"errors"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/souk/souk/xmtp/internal/mls"
	"github.com/souk/souk/xmtp/internal/pb"
	"github.com/souk/souk/xmtp/internal/wrap"
)

const (
	maxCommitLogWrites  = 10
	maxCommitLogQueries = 20
)

func invalid(format string, args ...any) error {
	return status.Errorf(codes.InvalidArgument, format, args...)
}

func (n *Node) uploadKeyPackage(_ context.Context, request *pb.UploadKeyPackageRequest) (*pb.Empty, error) {
	data := request.GetKeyPackage().GetData()
	kp, err := mls.ParseKeyPackage(data)
	if err == nil {
		err = errors.Join(kp.CheckLifetime(n.opts.Now()), proto.Unmarshal(kp.Identity(), &pb.Credential{}))
	}
	if err != nil {
		return nil, invalid("key package: %v", err)
	}
	n.keyPackages.Store(string(kp.SignatureKey()), data)
	return &pb.Empty{}, nil
}

func (n *Node) fetchKeyPackages(_ context.Context, request *pb.FetchKeyPackagesRequest) (*pb.FetchKeyPackagesResponse, error) {
	reply := &pb.FetchKeyPackagesResponse{}
	for _, key := range request.InstallationKeys {
		stored, _ := n.keyPackages.Load(string(key))
		data, _ := stored.([]byte)
		reply.KeyPackages = append(reply.KeyPackages, &pb.KeyPackage{Data: data})
	}
	return reply, nil
}

func (n *Node) sendGroupMessages(_ context.Context, request *pb.SendGroupMessagesRequest) (*pb.Empty, error) {
	if len(request.Messages) == 0 {
		return nil, invalid("there is no message to send")
	}
	var messages []*pb.GroupMessage_V1
	for i, input := range request.Messages {
		m := input.GetV1()
		header, err := mls.PeekHeader(m.GetData())
		switch {
		case len(m.GetData()) > maxPayload:
			return nil, invalid("message %d is over %d bytes", i+1, maxPayload)
		case err != nil:
			return nil, invalid("message %d: %v", i+1, err)
		case len(header.GroupID) == 0:
			return nil, invalid("message %d names no group", i+1)
		}
		messages = append(messages, &pb.GroupMessage_V1{
			GroupId: header.GroupID, Data: m.Data, SenderHmac: m.SenderHmac, ShouldPush: m.ShouldPush, IsCommit: header.Type == mls.ContentCommit,
		})
	}
	for _, m := range messages {
		n.messages.add(m.GroupId, m.Data, func(id uint64) *pb.GroupMessage {
			m.Id, m.CreatedNs = id, n.now()
			return &pb.GroupMessage{V1: m}
		})
	}
	return &pb.Empty{}, nil
}

func (n *Node) sendWelcomeMessages(_ context.Context, request *pb.SendWelcomeMessagesRequest) (*pb.Empty, error) {
	if len(request.Messages) == 0 {
		return nil, invalid("there is no welcome to send")
	}
	for i, input := range request.Messages {
		w, algorithm := input.Body(), wrap.Algorithm(input.Body().GetAlgorithm())
		switch {
		case len(w.GetInstallationKey()) == 0 || len(w.GetData()) == 0 || len(w.GetHpkePublicKey()) == 0 && algorithm != wrap.Symmetric:
			return nil, invalid("welcome %d lacks its installation, data or key", i+1)
		case len(w.GetData()) > maxPayload:
			return nil, invalid("welcome %d is over %d bytes", i+1, maxPayload)
		case input.GetPointer() != nil && algorithm != wrap.XWing:
			return nil, invalid("welcome %d is a pointer that is not wrapped with X-Wing", i+1)
		}
	}
	for _, input := range request.Messages {
		w := input.Body()
		n.welcomes.add(w.InstallationKey, w.Data, func(id uint64) *pb.WelcomeMessage {
			body := &pb.WelcomeMessage_Body{
				Id: id, CreatedNs: n.now(), InstallationKey: w.InstallationKey, Data: w.Data, HpkePublicKey: w.HpkePublicKey, Algorithm: w.Algorithm,
			}
			if input.GetPointer() != nil {
				return &pb.WelcomeMessage{Kind: &pb.WelcomeMessage_Pointer{Pointer: body}}
			}
			if a := wrap.Algorithm(w.Algorithm); a != wrap.XWing && a != wrap.Symmetric {
				body.Algorithm = int32(wrap.X25519)
			}
			body.Metadata = w.Metadata
			return &pb.WelcomeMessage{Kind: &pb.WelcomeMessage_V1{V1: body}}
		})
	}
	return &pb.Empty{}, nil
}

// errNoTopic has the real node's code, which is not INVALID_ARGUMENT.
var errNoTopic = status.Error(codes.Unknown, "the query names no topic")

func (n *Node) queryGroupMessages(_ context.Context, query *pb.Query) (*pb.QueryGroupMessagesResponse, error) {
	if len(query.Topic) == 0 {
		return nil, errNoTopic
	}
	messages, paging := n.messages.page(query)
	return &pb.QueryGroupMessagesResponse{Messages: messages, Paging: paging}, nil
}

func (n *Node) queryWelcomeMessages(_ context.Context, query *pb.Query) (*pb.QueryWelcomeMessagesResponse, error) {
	if len(query.Topic) == 0 {
		return nil, errNoTopic
	}
	welcomes, paging := n.welcomes.page(query)
	return &pb.QueryWelcomeMessagesResponse{Messages: welcomes, Paging: paging}, nil
}

func (n *Node) getNewestGroupMessage(_ context.Context, request *pb.GetNewestGroupMessageRequest) (*pb.GetNewestGroupMessageResponse, error) {
	if len(request.GroupIds) == 0 {
		return nil, invalid("the request names no group")
	}
	reply := &pb.GetNewestGroupMessageResponse{}
	for _, id := range request.GroupIds {
		result := &pb.GetNewestGroupMessageResponse_Result{}
		if records := n.messages.records(string(id)); len(records) > 0 {
			result.Message = records[len(records)-1].item
			if m := result.Message.V1; !request.IncludeContent {
				result.Message = &pb.GroupMessage{V1: &pb.GroupMessage_V1{Id: m.Id, GroupId: m.GroupId, CreatedNs: m.CreatedNs, IsCommit: m.IsCommit}}
			}
		}
		reply.Results = append(reply.Results, result)
	}
	return reply, nil
}

func (n *Node) publishCommitLog(_ context.Context, request *pb.BatchPublishCommitLogRequest) (*pb.Empty, error) {
	if count := len(request.Entries); count == 0 || count > maxCommitLogWrites {
		return nil, invalid("a batch holds 1 to %d entries, not %d", maxCommitLogWrites, count)
	}
	for i, entry := range request.Entries {
		if len(entry.GroupId) == 0 || len(entry.Data) == 0 || entry.Signature == nil {
			return nil, invalid("entry %d lacks its group, data or signature", i+1)
		}
		n.commitLog.add(entry.GroupId, nil, func(id uint64) *pb.CommitLogEntry {
			return &pb.CommitLogEntry{SequenceId: id, Data: entry.Data, Signature: entry.Signature}
		})
	}
	return &pb.Empty{}, nil
}

func (n *Node) queryCommitLog(_ context.Context, request *pb.BatchQueryCommitLogRequest) (*pb.BatchQueryCommitLogResponse, error) {
	if count := len(request.Queries); count == 0 || count > maxCommitLogQueries {
		return nil, invalid("a batch holds 1 to %d queries, not %d", maxCommitLogQueries, count)
	}
	reply := &pb.BatchQueryCommitLogResponse{}
	for i, query := range request.Queries {
		if len(query.Topic) == 0 {
			return nil, invalid("query %d names no group", i+1)
		}
		if query.Paging.GetDirection() == pb.Direction_DIRECTION_DESCENDING {
			return nil, status.Error(codes.Internal, "a commit log is read in ascending order only")
		}
		ascending := &pb.Paging{Direction: pb.Direction_DIRECTION_ASCENDING, Limit: query.Paging.GetLimit(), Cursor: query.Paging.GetCursor()}
		entries, paging := n.commitLog.page(&pb.Query{Topic: query.Topic, Paging: ascending})
		reply.Logs = append(reply.Logs, &pb.BatchQueryCommitLogResponse_Log{GroupId: query.Topic, Entries: entries, Paging: paging})
	}
	return reply, nil
}
