package xmtptest_test

import (
	"bytes"
	"crypto/ed25519"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/xmtp/internal/identity"
	"github.com/souk/souk/xmtp/internal/mls"
	"github.com/souk/souk/xmtp/internal/pb"
	"github.com/souk/souk/xmtp/xmtptest"
)

// These tests speak bare gRPC. Those of xmtp/internal/api cover subscriptions and faults.

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type client struct {
	testing.TB
	conn *grpc.ClientConn
	node *xmtptest.Node
	now  atomic.Int64 // Unix seconds
}

func start(t testing.TB) *client {
	c := &client{TB: t}
	c.node = xmtptest.Start(t, &xmtptest.Options{Now: func() time.Time { return time.Unix(c.now.Load(), 0) }})
	var err error
	if c.conn, err = grpc.NewClient(strings.TrimPrefix(c.node.URL(), "http://"), grpc.WithTransportCredentials(insecure.NewCredentials())); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.conn.Close() })
	return c
}

func (c *client) call(method string, request, reply proto.Message) {
	c.Helper()
	if err := c.conn.Invoke(c.Context(), method, request, reply); err != nil {
		c.Fatal(err)
	}
}

func (c *client) want(code codes.Code, method string, request proto.Message) {
	c.Helper()
	if err := c.conn.Invoke(c.Context(), method, request, &pb.Empty{}); status.Code(err) != code {
		c.Errorf("%s %.80v: got %v, want %v", method, request, err, code)
	}
}

func privateMessage(group, text string) []byte {
	return slices.Concat([]byte{0, 1, 0, 2}, mls.Vector([]byte(group)), make([]byte, 8), []byte{1, 0, 0}, mls.Vector([]byte(text)))
}

func send(messages ...[]byte) *pb.SendGroupMessagesRequest {
	request := &pb.SendGroupMessagesRequest{}
	for _, data := range messages {
		request.Messages = append(request.Messages, &pb.GroupMessageInput{V1: &pb.GroupMessageInput_V1{Data: data}})
	}
	return request
}

func sendMany(group string, count int) *pb.SendGroupMessagesRequest {
	var messages [][]byte
	for i := range count {
		messages = append(messages, privateMessage(group, fmt.Sprint(i)))
	}
	return send(messages...)
}

func TestPaging(t *testing.T) {
	c := start(t)
	c.want(codes.OK, pb.SendGroupMessages, sendMany("other", 10))
	c.want(codes.OK, pb.SendGroupMessages, sendMany("g", 150)) // ids 11 to 160
	c.want(codes.OK, pb.SendGroupMessages, sendMany("g", 150)) // duplicates
	const up = pb.Direction_DIRECTION_ASCENDING
	for paging, want := range map[*pb.Paging]string{
		nil:                                    "160 to 61, next 61",
		{Cursor: 61}:                           "60 to 11, next 0",
		{Limit: 500, Direction: up}:            "11 to 110, next 110",
		{Limit: 2, Cursor: 5, Direction: up}:   "11 to 12, next 12",
		{Limit: 2, Cursor: 158, Direction: up}: "159 to 160, next 160",
		{Cursor: 160, Direction: up}:           "none, next 0",
		{Cursor: 11}:                           "none, next 0",
	} {
		var reply pb.QueryGroupMessagesResponse
		c.call(pb.QueryGroupMessages, &pb.Query{Topic: []byte("g"), Paging: paging}, &reply)
		got := "none"
		if m := reply.Messages; len(m) > 0 {
			got = fmt.Sprintf("%d to %d", m[0].V1.Id, m[len(m)-1].V1.Id)
		}
		if got += fmt.Sprint(", next ", reply.Paging.Cursor); got != want {
			t.Errorf("%v: got %s, want %s", paging, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	c := start(t)
	good := privateMessage("g", "a")
	for _, request := range []*pb.SendGroupMessagesRequest{
		send(), send(nil), send(good[:len(good)-1]), send(good, []byte("junk")), send(privateMessage("", "a")),
		send(privateMessage("g", strings.Repeat("x", 1_000_000))), {Messages: []*pb.GroupMessageInput{{}}},
	} {
		c.want(codes.InvalidArgument, pb.SendGroupMessages, request)
	}
	var stored pb.QueryGroupMessagesResponse
	if c.call(pb.QueryGroupMessages, &pb.Query{Topic: []byte("g")}, &stored); len(stored.Messages) > 0 {
		t.Error("part of a refused batch was stored")
	}
	for _, input := range []*pb.WelcomeInput{
		{},
		{Kind: &pb.WelcomeInput_V1{V1: &pb.WelcomeInput_Body{InstallationKey: good, Data: good, Algorithm: 1}}},
		{Kind: &pb.WelcomeInput_V1{V1: &pb.WelcomeInput_Body{InstallationKey: good, Data: make([]byte, 1_000_001), HpkePublicKey: good}}},
		{Kind: &pb.WelcomeInput_Pointer{Pointer: &pb.WelcomeInput_Body{InstallationKey: good, Data: good, HpkePublicKey: good, Algorithm: 1}}},
	} {
		c.want(codes.InvalidArgument, pb.SendWelcomeMessages, &pb.SendWelcomeMessagesRequest{Messages: []*pb.WelcomeInput{input}})
	}
	for _, method := range []string{
		pb.SendWelcomeMessages, pb.UploadKeyPackage, pb.PublishIdentityUpdate, pb.GetNewestGroupMessage,
		pb.BatchPublishCommitLog, pb.BatchQueryCommitLog, pb.SubscribeWelcomeMessages,
	} {
		c.want(codes.InvalidArgument, method, &pb.Empty{})
	}
	c.want(codes.Unknown, pb.QueryGroupMessages, &pb.Query{})
	c.want(codes.Unimplemented, "/xmtp.mls.api.v1.MlsApi/Subscribe", &pb.Empty{})
}

func TestCommitLog(t *testing.T) {
	c := start(t)
	entry := &pb.BatchPublishCommitLogRequest_Entry{GroupId: []byte("g"), Data: []byte("entry"), Signature: &pb.CommitLogSignature{PublicKey: []byte("key")}}
	publish := func(count int) proto.Message {
		return &pb.BatchPublishCommitLogRequest{Entries: slices.Repeat([]*pb.BatchPublishCommitLogRequest_Entry{entry}, count)}
	}
	query := func(count int, paging *pb.Paging) proto.Message {
		return &pb.BatchQueryCommitLogRequest{Queries: slices.Repeat([]*pb.Query{{Topic: entry.GroupId, Paging: paging}}, count)}
	}
	c.want(codes.OK, pb.BatchPublishCommitLog, publish(10))
	c.want(codes.InvalidArgument, pb.BatchPublishCommitLog, publish(11))
	c.want(codes.InvalidArgument, pb.BatchQueryCommitLog, query(21, nil))
	c.want(codes.Internal, pb.BatchQueryCommitLog, query(1, &pb.Paging{Direction: pb.Direction_DIRECTION_DESCENDING}))
	var reply pb.BatchQueryCommitLogResponse
	c.call(pb.BatchQueryCommitLog, query(20, &pb.Paging{Cursor: 7}), &reply)
	want := &pb.CommitLogEntry{SequenceId: 8, Data: entry.Data, Signature: entry.Signature}
	if got := reply.Logs[19].Entries; len(got) != 3 || !proto.Equal(got[0], want) {
		t.Errorf("got %v", got)
	}
}

func TestAnInboxTakes256UpdatesOnceEach(t *testing.T) {
	c, owner := start(t), wallet.GenerateEVMKey()
	public, private, _ := ed25519.GenerateKey(nil)
	request := func(update *pb.IdentityUpdate, err error) proto.Message {
		if err != nil {
			t.Fatal(err)
		}
		return &pb.PublishIdentityUpdateRequest{Update: update}
	}
	id := identity.Address(owner.Address()).InboxID(1)
	revocation := func(second int) proto.Message {
		return request(identity.RevokeInstallations(t.Context(), owner, id, []ed25519.PublicKey{public}, time.Unix(int64(second), 0)))
	}
	c.want(codes.InvalidArgument, pb.PublishIdentityUpdate, revocation(0))
	c.want(codes.OK, pb.PublishIdentityUpdate, request(identity.CreateInbox(t.Context(), owner, 1, private, time.Now())))

	var racers sync.WaitGroup
	var accepted atomic.Int32
	for i := range 2 * 254 {
		update := revocation(i / 2)
		racers.Go(func() {
			if c.conn.Invoke(t.Context(), pb.PublishIdentityUpdate, update, &pb.Empty{}) == nil {
				accepted.Add(1)
			}
		})
	}
	if racers.Wait(); accepted.Load() != 254 {
		t.Errorf("%d of 254 pairs were accepted", accepted.Load())
	}
	c.want(codes.OK, pb.PublishIdentityUpdate, revocation(1000))
	c.want(codes.Unknown, pb.PublishIdentityUpdate, revocation(1001))
}

func TestOnlyAPauseRefillsTheAllowance(t *testing.T) {
	c := start(t)
	c.node.LimitRate()
	c.want(codes.OK, pb.SendGroupMessages, sendMany("g", 3000))
	for range 3 {
		c.now.Add(59)
		c.want(codes.ResourceExhausted, pb.SendGroupMessages, sendMany("g", 1))
		c.want(codes.OK, pb.QueryGroupMessages, &pb.Query{Topic: []byte("g")})
	}
	c.now.Add(60)
	c.want(codes.OK, pb.SendGroupMessages, sendMany("g", 600))
	c.want(codes.ResourceExhausted, pb.SendGroupMessages, sendMany("g", 1))
	c.node.Heal()
	c.want(codes.OK, pb.SendGroupMessages, sendMany("g", 1))
}

func TestHooksRunAroundTheEffect(t *testing.T) {
	c := start(t)
	stored := make(chan int, 2)
	look := func() {
		var reply pb.QueryGroupMessagesResponse
		_ = c.conn.Invoke(t.Context(), pb.QueryGroupMessages, &pb.Query{Topic: []byte("g")}, &reply)
		stored <- len(reply.Messages)
	}
	c.node.BeforeNext(xmtptest.SendGroupMessages, look)
	c.node.AfterNext(xmtptest.SendGroupMessages, look)
	c.want(codes.OK, pb.SendGroupMessages, sendMany("g", 1))
	c.want(codes.OK, pb.SendGroupMessages, sendMany("g", 2))
	if before, after := <-stored, <-stored; before != 0 || after != 2 {
		t.Errorf("the hooks saw %d and %d messages", before, after)
	}
}

// FuzzRequests sends any bytes to each method. A panic in a handler would end the process.
func FuzzRequests(f *testing.F) {
	methods := []string{
		pb.SendGroupMessages, pb.GetInboxIDs, pb.PublishIdentityUpdate, pb.GetIdentityUpdates, pb.VerifyContractSignatures, pb.UploadKeyPackage,
		pb.FetchKeyPackages, pb.SendWelcomeMessages, pb.QueryGroupMessages, pb.QueryWelcomeMessages, pb.GetNewestGroupMessage,
		pb.BatchPublishCommitLog, pb.BatchQueryCommitLog,
	}
	seed, _ := proto.Marshal(sendMany("g", 2))
	for i := range methods {
		f.Add(uint8(i), seed)
		f.Add(uint8(i), bytes.Repeat([]byte{0x0a, 0}, 2))
	}
	c := start(f)
	f.Fuzz(func(t *testing.T, method uint8, data []byte) {
		request := &pb.Empty{}
		request.ProtoReflect().SetUnknown(data)
		if err := c.conn.Invoke(t.Context(), methods[int(method)%len(methods)], request, &pb.Empty{}); status.Code(err) == codes.Unavailable {
			t.Fatal(err)
		}
	})
}
