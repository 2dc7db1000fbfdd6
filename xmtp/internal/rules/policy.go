package rules

import (
	"slices"

	"github.com/souk/souk/xmtp/internal/pb"
)

// Nobody is above every role, so a policy that needs it denies.
const Nobody = SuperAdmin + 1

// The wire's number for each least role. Admin policies cannot allow every member.
var (
	policyBases = []pb.Policy_Base{Member: pb.Policy_ALLOW, Admin: pb.Policy_ADMIN, SuperAdmin: pb.Policy_SUPER_ADMIN, Nobody: pb.Policy_DENY}
	adminBases  = []pb.AdminPolicy_Base{Admin: pb.AdminPolicy_ADMIN, SuperAdmin: pb.AdminPolicy_SUPER_ADMIN, Nobody: pb.AdminPolicy_DENY}
)

// Policy returns the policy for members or metadata that needs a role.
func Policy(least Role) *pb.Policy {
	return &pb.Policy{Kind: &pb.Policy_Base_{Base: policyBases[least]}}
}

// AdminPolicy returns the policy for admins that needs a role above [Member].
func AdminPolicy(least Role) *pb.AdminPolicy {
	return &pb.AdminPolicy{Kind: &pb.AdminPolicy_Base_{Base: adminBases[least]}}
}

// malformed is what [Needs] and [AdminNeeds] return for a policy that libxmtp cannot read.
const malformed Role = -1

// Needs returns the least role that passes a policy. Roles are ordered, so any
// tree of conditions comes down to one.
func Needs(p *pb.Policy) Role {
	switch kind := p.GetKind().(type) {
	case *pb.Policy_Base_:
		return Role(slices.Index(policyBases, kind.Base))
	case *pb.Policy_AllOf:
		return combine(kind.AllOf.GetPolicies(), Needs, slices.Max)
	case *pb.Policy_AnyOf:
		return combine(kind.AnyOf.GetPolicies(), Needs, slices.Min)
	}
	return malformed
}

// AdminNeeds is [Needs] for the policies that guard admins.
func AdminNeeds(p *pb.AdminPolicy) Role {
	switch kind := p.GetKind().(type) {
	case *pb.AdminPolicy_Base_:
		if kind.Base != pb.AdminPolicy_UNSPECIFIED {
			return Role(slices.Index(adminBases, kind.Base))
		}
	case *pb.AdminPolicy_AllOf:
		return combine(kind.AllOf.GetPolicies(), AdminNeeds, slices.Max)
	case *pb.AdminPolicy_AnyOf:
		return combine(kind.AnyOf.GetPolicies(), AdminNeeds, slices.Min)
	}
	return malformed
}

func combine[P any](policies []P, needs func(P) Role, pick func([]Role) Role) Role {
	roles := make([]Role, len(policies))
	for i, p := range policies {
		roles[i] = needs(p)
	}
	if len(roles) == 0 || slices.Contains(roles, malformed) {
		return malformed
	}
	return pick(roles)
}

// AttributeNeeds returns the least role that may change an attribute.
func (c *Charter) AttributeNeeds(name string) Role {
	if p, ok := c.Policies.UpdateMetadata[name]; ok {
		return Needs(p)
	}
	if name != "" && name[0] == '_' {
		return SuperAdmin
	}
	return Admin
}

// fixedNeeds returns what the five policies other than the attributes' need.
func fixedNeeds(s *pb.PolicySet) []Role {
	return []Role{
		Needs(s.GetAddMember()), Needs(s.GetRemoveMember()),
		AdminNeeds(s.GetAddAdmin()), AdminNeeds(s.GetRemoveAdmin()), AdminNeeds(s.GetUpdatePermissions()),
	}
}

func wellFormed(s *pb.PolicySet) bool {
	for _, p := range s.GetUpdateMetadata() {
		if Needs(p) == malformed {
			return false
		}
	}
	return !slices.Contains(fixedNeeds(s), malformed)
}

// DefaultPolicies returns the policies of a group that any member may add to and describe.
func DefaultPolicies() *pb.PolicySet {
	return &pb.PolicySet{
		AddMember: Policy(Member), RemoveMember: Policy(Admin),
		AddAdmin: AdminPolicy(SuperAdmin), RemoveAdmin: AdminPolicy(SuperAdmin), UpdatePermissions: AdminPolicy(SuperAdmin),
		UpdateMetadata: map[string]*pb.Policy{
			Name: Policy(Member), Description: Policy(Member), ImageURL: Policy(Member), AppData: Policy(Member),
			DisappearFrom: Policy(Admin), DisappearIn: Policy(Admin), MinimumVersion: Policy(SuperAdmin),
		},
	}
}

func dmPolicies() *pb.PolicySet {
	s := DefaultPolicies()
	s.AddMember, s.RemoveMember = Policy(Nobody), Policy(Nobody)
	s.AddAdmin, s.RemoveAdmin, s.UpdatePermissions = AdminPolicy(Nobody), AdminPolicy(Nobody), AdminPolicy(Nobody)
	for name := range s.UpdateMetadata {
		s.UpdateMetadata[name] = Policy(Member)
	}
	return s
}
