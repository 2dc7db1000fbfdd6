package rules

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/souk/souk/xmtp/internal/mls"
	"github.com/souk/souk/xmtp/internal/pb"
)

// XMTP's extension types. The first three are a group's and the rest a key package's.
const (
	ExtensionMetadata        uint16 = 0xff00
	ExtensionMembership      uint16 = 0xff01
	ExtensionPermissions     uint16 = 0xff02
	ExtensionWelcomeWrapper  uint16 = 0xff03
	ExtensionWelcomePointers uint16 = 0xff04
)

// The attributes that libxmtp knows.
const (
	Name           = "group_name"
	Description    = "description"
	ImageURL       = "group_image_url_square"
	AppData        = "app_data"
	DisappearFrom  = "message_disappear_from_ns"
	DisappearIn    = "message_disappear_in_ns"
	MinimumVersion = "minimum_supported_protocol_version"
)

var attributeLimits = map[string]int{Name: 100, Description: 1000, ImageURL: 2048, AppData: 8192}

// CheckAttribute refuses a value that is too long.
func CheckAttribute(name, value string) error {
	if limit, ok := attributeLimits[name]; ok && len(value) > limit {
		return refuse("%s has %d bytes, and may have %d", name, len(value), limit)
	}
	return nil
}

// Required returns the extension types that every member must support.
func Required() []uint16 {
	return []uint16{
		ExtensionMembership, ExtensionMetadata, ExtensionPermissions,
		mls.ExtensionImmutableMetadata, mls.ExtensionLastResort, mls.ExtensionApplicationID,
	}
}

// A Charter is the part of a group's context that commits may change.
type Charter struct {
	Metadata   *pb.MutableMetadata
	Membership *pb.Membership
	Policies   *pb.PolicySet
}

// Parse reads a group's charter. Each call returns a copy of its own.
func Parse(extensions mls.Extensions) (*Charter, error) {
	c := &Charter{Metadata: new(pb.MutableMetadata), Membership: new(pb.Membership)}
	permissions := new(pb.Permissions)
	for typ, m := range map[uint16]proto.Message{ExtensionMetadata: c.Metadata, ExtensionMembership: c.Membership, ExtensionPermissions: permissions} {
		if data, ok := extensions.Find(typ); !ok || Unmarshal(data, m) != nil {
			return nil, refuse("extension %#x is missing or malformed", typ)
		}
	}
	if c.Metadata.Admins == nil || c.Metadata.SuperAdmins == nil {
		return nil, refuse("a list of admins is missing")
	}
	if c.Policies = permissions.Policies; !wellFormed(c.Policies) {
		return nil, refuse("a policy is missing or malformed")
	}
	if c.Metadata.Attributes == nil {
		c.Metadata.Attributes = map[string]string{}
	}
	if c.Membership.Members == nil {
		c.Membership.Members = map[string]uint64{}
	}
	return c, nil
}

// Into returns extensions with c in place of their charter. What has not changed keeps
// its bytes, since the order of a map's entries is the writer's choice.
func (c *Charter) Into(extensions mls.Extensions) (mls.Extensions, error) {
	for i, m := range []proto.Message{c.Metadata, c.Membership, &pb.Permissions{Policies: c.Policies}} {
		typ, old := ExtensionMetadata+uint16(i), m.ProtoReflect().New().Interface()
		if data, ok := extensions.Find(typ); ok && Unmarshal(data, old) == nil && proto.Equal(old, m) {
			continue
		}
		data, err := proto.Marshal(m)
		if err != nil {
			return nil, refuse("names and values must be UTF-8")
		}
		extensions = extensions.With(typ, data)
	}
	return extensions, nil
}

// A Role is what an inbox may do in a group. Each includes those below it.
type Role int

// The roles.
const (
	Member Role = iota
	Admin
	SuperAdmin
)

// Role returns an inbox's role.
func (c *Charter) Role(inbox string) Role {
	switch {
	case slices.Contains(c.Metadata.SuperAdmins.InboxIds, inbox):
		return SuperAdmin
	case slices.Contains(c.Metadata.Admins.InboxIds, inbox):
		return Admin
	}
	return Member
}

// Origin reads the metadata that a group was created with.
func Origin(extensions mls.Extensions) (*pb.ImmutableMetadata, error) {
	data, _ := extensions.Find(mls.ExtensionImmutableMetadata)
	data, _, ok := mls.CutVector(data)
	origin := new(pb.ImmutableMetadata)
	if !ok || Unmarshal(data, origin) != nil {
		return nil, refuse("the immutable metadata is missing or malformed")
	}
	if origin.Type < pb.ConversationType_CONVERSATION_GROUP || origin.Type > pb.ConversationType_CONVERSATION_ONE_SHOT {
		return nil, refuse("conversation type %d is unknown", origin.Type)
	}
	if dm := origin.DmMembers; dm != nil && (dm.One == nil || dm.Two == nil) {
		return nil, refuse("a member of the DM is missing")
	}
	return origin, nil
}

// InboxOf returns the inbox that a leaf claims to belong to.
func InboxOf(credential []byte) (string, error) {
	var c pb.Credential
	if Unmarshal(credential, &c) != nil {
		return "", refuse("a credential is malformed")
	}
	return c.InboxId, nil
}

// NewGroup returns the extensions of a group whose only member and super admin is creator.
func NewGroup(creator string, attributes map[string]string, policies *pb.PolicySet) (mls.Extensions, error) {
	for name, value := range attributes {
		if err := CheckAttribute(name, value); err != nil {
			return nil, err
		}
	}
	origin := &pb.ImmutableMetadata{Type: pb.ConversationType_CONVERSATION_GROUP, CreatorInboxId: creator}
	return found(origin, attributes, []string{creator}, policies)
}

// NewDM returns the extensions of a DM that peer has yet to be added to.
func NewDM(creator, peer string) (mls.Extensions, error) {
	origin := &pb.ImmutableMetadata{
		Type:           pb.ConversationType_CONVERSATION_DM,
		CreatorInboxId: creator,
		DmMembers:      &pb.DMMembers{One: &pb.DMMembers_Inbox{InboxId: creator}, Two: &pb.DMMembers_Inbox{InboxId: peer}},
	}
	return found(origin, map[string]string{Name: "", Description: "", ImageURL: ""}, nil, dmPolicies())
}

func found(origin *pb.ImmutableMetadata, attributes map[string]string, superAdmins []string, policies *pb.PolicySet) (mls.Extensions, error) {
	data, err := proto.Marshal(origin)
	if err != nil {
		return nil, err
	}
	c := Charter{
		Metadata:   &pb.MutableMetadata{Attributes: attributes, Admins: &pb.Inboxes{}, SuperAdmins: &pb.Inboxes{InboxIds: superAdmins}},
		Membership: &pb.Membership{Members: map[string]uint64{origin.CreatorInboxId: 0}},
		Policies:   policies,
	}
	return c.Into(mls.Extensions{mls.RequiredCapabilities(Required()...), {Type: mls.ExtensionImmutableMetadata, Data: mls.Vector(data)}})
}

// Unmarshal reads protobuf as libxmtp does, which forgets unknown fields and follows 100 levels below the root.
func Unmarshal(b []byte, m proto.Message) error {
	return proto.UnmarshalOptions{DiscardUnknown: true, RecursionLimit: 101}.Unmarshal(b, m)
}
