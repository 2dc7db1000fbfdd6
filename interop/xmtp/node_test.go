package xmtp_test

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/interop/xmtp/official"
	"github.com/souk/souk/xmtp/xmtptest"
)

// These tests have official clients on both sides, so that only the node is ours.

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

func texts(messages []official.Message) (list []string) {
	for _, m := range messages {
		list = append(list, m.Text)
	}
	return list
}

func startOfficial(t *testing.T, node *xmtptest.Node) *official.Client {
	t.Helper()
	return official.Start(t, official.Config{URL: node.URL()})
}

func TestNodeCarriesAnOfficialDM(t *testing.T) {
	t.Parallel()
	node := xmtptest.Start(t, nil)
	alice, bob := startOfficial(t, node), startOfficial(t, node)
	equal(t, "bob's inbox", alice.InboxOf(bob.Address), bob.InboxID)

	bob.Stream()
	dm := alice.DM(bob.InboxID)
	id := dm.Send("hello")
	equal(t, "streamed", bob.Next(), official.Message{ID: id, Conversation: dm.ID, Sender: alice.InboxID, Type: "xmtp.org/text:1.0", Text: "hello"})
	bob.EndStream()
	bob.Conversation(dm.ID).Send("hi")
	dm.Sync()

	// More than a page arrives while bob is away, and one reply is lost.
	bob.Kill()
	node.DropNextResponse(xmtptest.SendGroupMessages)
	want := []string{"hello", "hi"}
	for i := range 105 {
		want = append(want, fmt.Sprint(i))
		dm.Send(fmt.Sprint(i))
	}
	installation := bob.InstallationID
	bob.Restart()
	bob.Sync()
	equal(t, "installation", bob.InstallationID, installation)
	equal(t, "conversations", bob.Conversations(), []string{dm.ID})
	equal(t, "history", texts(bob.Conversation(dm.ID).Messages()), want)
	equal(t, "peer", dm.State().Peer, bob.InboxID)

	dm.SendContent("example.org", "bid", "a bid", []byte{1})
	bob.Sync()
	last := bob.Conversation(dm.ID).Messages()[len(want)]
	equal(t, "custom content", last.Type+" "+last.Fallback, "example.org/bid:1.0 a bid")
}

func TestNodeCarriesAnOfficialGroup(t *testing.T) {
	t.Parallel()
	node := xmtptest.Start(t, nil)
	alice, bob, carol := startOfficial(t, node), startOfficial(t, node), startOfficial(t, node)
	// Three installations in one commit make the SDK send welcome pointers.
	phone := official.Start(t, official.Config{URL: node.URL(), Key: bob.Config.Key})
	group := alice.Group(official.GroupParams{Members: []string{bob.InboxID, carol.InboxID}, Name: "market"})
	group.Send("welcome")
	for _, c := range []*official.Client{bob, phone, carol} {
		c.Sync()
		equal(t, "history", texts(c.Conversation(group.ID).Messages()), []string{"welcome"})
	}

	bobs := bob.Conversation(group.ID)
	if err := bobs.Try(official.Remove(carol.InboxID)); err == nil {
		t.Fatal("a plain member removed another")
	}
	group.Do(official.AddAdmin(bob.InboxID), official.SetDescription("d"), official.SetImageURL("u"), official.SetAppData("a"))
	bobs.Sync()
	bobs.Do(official.Remove(carol.InboxID), official.SetName("bazaar"), official.Text("secret"))
	carol.Sync()
	equal(t, "carol is active", carol.Conversation(group.ID).State().Active, false)
	group.Sync()
	group.Do(official.Add(carol.InboxID), official.Text("back"))
	carol.Sync()
	equal(t, "carol's history", texts(carol.Conversation(group.ID).Messages()), []string{"welcome", "back"})

	want := official.State{
		Active: true, Epoch: group.State().Epoch, Name: "bazaar", Description: "d", ImageURL: "u", AppData: "a",
		Admins: []string{bob.InboxID}, SuperAdmins: []string{alice.InboxID},
		Members: map[string][]string{
			alice.InboxID: {alice.InstallationID}, carol.InboxID: {carol.InstallationID},
			bob.InboxID: slices.Sorted(slices.Values([]string{bob.InstallationID, phone.InstallationID})),
		},
	}
	for _, c := range []*official.Client{alice, bob, phone, carol} {
		c.Sync()
		equal(t, "state", c.Conversation(group.ID).State(), want)
	}
}

// The node verifies each update with Souk's identity code, so this holds every action's text against libxmtp's.
func TestNodeVerifiesOfficialIdentityUpdates(t *testing.T) {
	t.Parallel()
	node := xmtptest.Start(t, &xmtptest.Options{VerifyContract: func(account string, hash, signature []byte) (bool, error) {
		return strings.HasPrefix(account, "eip155:8453:0x") && bytes.Equal(hash, signature), nil
	}})
	for name, chainID := range map[string]uint64{"key": 0, "smart contract": 8453} {
		t.Run(name, func(t *testing.T) {
			alice := official.Start(t, official.Config{URL: node.URL(), ChainID: chainID})
			phone := official.Start(t, official.Config{URL: node.URL(), ChainID: chainID, Key: alice.Config.Key})
			equal(t, "second installation's inbox", phone.InboxID, alice.InboxID)
			alice.Revoke(phone.InstallationID)

			key, err := crypto.GenerateKey()
			if err != nil {
				t.Fatal(err)
			}
			other := crypto.PubkeyToAddress(key.PublicKey)
			alice.Link(key)
			equal(t, "linked address's inbox", alice.InboxOf(other), alice.InboxID)
			alice.Unlink(other)
			equal(t, "unlinked address's inbox", alice.InboxOf(other), "")
			alice.ChangeRecovery(other)
			equal(t, "inbox", alice.Inbox(alice.InboxID),
				official.Inbox{Recovery: other, Addresses: []common.Address{alice.Address}, Installations: []string{alice.InstallationID}})
		})
	}
}
