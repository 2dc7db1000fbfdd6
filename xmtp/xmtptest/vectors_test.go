package xmtptest_test

import (
	"bytes"
	"slices"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/souk/souk/internal/vectors"
	"github.com/souk/souk/xmtp/internal/pb"
)

type capturedInstallation struct {
	Key     vectors.Hex `json:"installation_key"`
	Package vectors.Hex `json:"key_package"`
}

type capture struct {
	At       int64 `json:"captured_at_unix"`
	Identity struct {
		capturedInstallation
		Address string
		InboxID string `json:"inbox_id"`
	}
	Log []struct {
		Update vectors.Hex `json:"identity_update"`
	} `json:"identity_log"`
	Conversations map[string]struct {
		GroupID   vectors.Hex `json:"group_id"`
		Recipient capturedInstallation
		Messages  []struct {
			Kind string
			Data vectors.Hex
		}
	}
	Samples []struct {
		Method            string
		Request, Response vectors.Hex
	} `json:"rpc_samples"`
}

func load(t *testing.T) (file capture) {
	vectors.Load(t, "xmtp/captured.json", &file)
	return file
}

func TestKeyPackageVectors(t *testing.T) {
	file, c := load(t), start(t)
	installations := []capturedInstallation{file.Identity.capturedInstallation}
	for _, conversation := range file.Conversations {
		installations = append(installations, conversation.Recipient)
	}
	upload := func(data []byte) proto.Message {
		return &pb.UploadKeyPackageRequest{KeyPackage: &pb.KeyPackage{Data: data}}
	}
	for _, i := range installations {
		c.now.Store(file.At + 85*24*3600)
		c.want(codes.InvalidArgument, pb.UploadKeyPackage, upload(i.Package))
		c.now.Store(file.At)
		c.want(codes.OK, pb.UploadKeyPackage, upload(i.Package))
		forged := slices.Clone(i.Package)
		forged[10] ^= 1
		c.want(codes.InvalidArgument, pb.UploadKeyPackage, upload(forged))

		var reply pb.FetchKeyPackagesResponse
		c.call(pb.FetchKeyPackages, &pb.FetchKeyPackagesRequest{InstallationKeys: [][]byte{{1}, i.Key}}, &reply)
		if got := reply.KeyPackages; len(got) != 2 || got[0].Data != nil || !bytes.Equal(got[1].Data, i.Package) {
			t.Errorf("installation %x: got %.60v", i.Key, got)
		}
	}
}

func TestIdentityLogVectors(t *testing.T) {
	file, c := load(t), start(t)
	for _, entry := range file.Log {
		request := &pb.PublishIdentityUpdateRequest{Update: &pb.IdentityUpdate{}}
		if err := proto.Unmarshal(entry.Update, request.Update); err != nil {
			t.Fatal(err)
		}
		c.want(codes.OK, pb.PublishIdentityUpdate, request)
		c.want(codes.InvalidArgument, pb.PublishIdentityUpdate, request)
	}
	var reply pb.GetInboxIdsResponse
	c.call(pb.GetInboxIDs, &pb.GetInboxIdsRequest{Queries: []*pb.GetInboxIdsRequest_Query{{Identifier: file.Identity.Address}}}, &reply)
	if got := reply.Results[0].GetInboxId(); got != file.Identity.InboxID {
		t.Errorf("the address maps to %q", got)
	}
}

func TestGroupMessageVectors(t *testing.T) {
	c := start(t)
	for name, conversation := range load(t).Conversations {
		for i, m := range conversation.Messages {
			c.want(codes.OK, pb.SendGroupMessages, send(m.Data))
			var reply pb.GetNewestGroupMessageResponse
			c.call(pb.GetNewestGroupMessage, &pb.GetNewestGroupMessageRequest{GroupIds: [][]byte{conversation.GroupID}, IncludeContent: true}, &reply)
			if got := reply.Results[0].GetMessage().GetV1(); !bytes.Equal(got.GetData(), m.Data) || got.GetIsCommit() != (m.Kind == "commit") {
				t.Errorf("%s, message %d: got %.80v", name, i, got)
			}
		}
	}
}

func TestRPCVectors(t *testing.T) {
	types := map[string][2]proto.Message{
		"GetInboxIds":           {&pb.GetInboxIdsRequest{}, &pb.GetInboxIdsResponse{}},
		"GetIdentityUpdates":    {&pb.GetIdentityUpdatesRequest{}, &pb.GetIdentityUpdatesResponse{}},
		"UploadKeyPackage":      {&pb.UploadKeyPackageRequest{}, &pb.Empty{}},
		"PublishIdentityUpdate": {&pb.PublishIdentityUpdateRequest{}, &pb.Empty{}},
		"FetchKeyPackages":      {&pb.FetchKeyPackagesRequest{}, &pb.FetchKeyPackagesResponse{}},
		"SendGroupMessages":     {&pb.SendGroupMessagesRequest{}, &pb.Empty{}},
		"SendWelcomeMessages":   {&pb.SendWelcomeMessagesRequest{}, &pb.Empty{}},
		"QueryGroupMessages":    {&pb.Query{}, &pb.QueryGroupMessagesResponse{}},
		"QueryWelcomeMessages":  {&pb.Query{}, &pb.QueryWelcomeMessagesResponse{}},
		"GetNewestGroupMessage": {&pb.GetNewestGroupMessageRequest{}, &pb.GetNewestGroupMessageResponse{}},
		"BatchPublishCommitLog": {&pb.BatchPublishCommitLogRequest{}, &pb.Empty{}},
		"BatchQueryCommitLog":   {&pb.BatchQueryCommitLogRequest{}, &pb.BatchQueryCommitLogResponse{}},
	}
	for _, sample := range load(t).Samples {
		for i, data := range [][]byte{sample.Request, sample.Response} {
			message := types[sample.Method][i]
			if message == nil {
				t.Fatalf("no types for %s", sample.Method)
			}
			if err := (proto.UnmarshalOptions{DiscardUnknown: true}).Unmarshal(data, message); err != nil || proto.Size(message) != len(data) {
				t.Errorf("%T holds %d of %d bytes: %v", message, proto.Size(message), len(data), err)
			}
		}
	}
}
