package identity_test

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	geth "github.com/ethereum/go-ethereum/crypto"
	"google.golang.org/protobuf/proto"

	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/xmtp/internal/identity"
	"github.com/souk/souk/xmtp/internal/pb"
)

var (
	alice, bob, eve = eoa("alice"), eoa("bob"), eoa("eve")
	laptop, phone   = app("laptop"), app("phone")
	token           = passkey("token")
	smart           = contract("alice", 8453)
	old             = legacy("alice", "v2")
)

func wantMembers(t *testing.T, state *identity.State, want ...actor) {
	t.Helper()
	if len(state.Members()) != len(want) || slices.ContainsFunc(want, func(a actor) bool { return !state.Has(a.member()) }) {
		t.Errorf("members are %v, want %d others: %v", state.Members(), len(want), want)
	}
}

func negateS(s *pb.Signature) {
	half := s.GetWallet().Signature[32:64]
	new(big.Int).Sub(geth.S256().Params().N, new(big.Int).SetBytes(half)).FillBytes(half)
}

type history = [][]action

func TestRules(t *testing.T) {
	born, zero := []action{create(alice, 1)}, alice.inbox(0)
	walletBytes := func(change func([]byte) []byte) actor {
		return alice.altered(func(s *pb.Signature) { s.GetWallet().Signature = change(s.GetWallet().Signature) })
	}
	account := func(id string) actor { return smart.altered(func(s *pb.Signature) { s.GetContract().AccountId = id }) }
	withData := func(data string) history { return history{born, {add(alice, passkeyWith("token", data, false))}} }
	shouting := func(a actor) actor { return a.named("0x" + strings.ToUpper(a.id[2:])) }
	compressed := passkeyWith("token", clientData, true)

	for name, c := range map[string]struct {
		inbox   string // by default alice's of nonce 1
		updates history
		members []actor
		refusal string // of the last update
	}{
		"register":                     {updates: history{{create(alice, 1), add(alice, laptop)}}, members: []actor{alice, laptop}},
		"create twice":                 {updates: history{born, born}, refusal: "exists already"},
		"create for another":           {updates: history{{create(eve.named(alice.id), 1)}}, refusal: "owner did not sign"},
		"create under a wrong id":      {updates: history{{create(alice, 2)}}, refusal: "does not follow"},
		"create in upper case":         {inbox: shouting(alice).inbox(1), updates: history{{create(shouting(alice), 1)}}, refusal: "owner did not sign"},
		"create by an installation":    {inbox: laptop.inbox(1), updates: history{{create(laptop, 1)}}, refusal: "owner did not sign"},
		"add before create":            {updates: history{{add(alice, laptop)}}, refusal: "not been created"},
		"nothing before create":        {updates: history{{}}, refusal: "not been created"},
		"nothing after create":         {updates: history{born, {}}, members: []actor{alice}},
		"a wallet adds a wallet":       {updates: history{born, {add(alice, bob)}, {add(bob, phone)}}, members: []actor{alice, bob, phone}},
		"an app adds a wallet":         {updates: history{born, {add(alice, laptop)}, {add(laptop, bob)}}, members: []actor{alice, laptop, bob}},
		"an app adds an app":           {updates: history{born, {add(alice, laptop)}, {add(laptop, phone)}}, refusal: "cannot add an installation"},
		"a stranger adds":              {updates: history{born, {add(eve, laptop)}}, refusal: "neither a member"},
		"add oneself":                  {updates: history{born, {add(alice, alice)}}, refusal: "cannot add itself"},
		"add without consent":          {updates: history{born, {add(alice, eve.named(bob.id))}}, refusal: "new member did not sign"},
		"a good action and a bad":      {updates: history{born, {add(alice, laptop), add(eve, phone)}}, refusal: "action 2"},
		"a revoked member adds":        {updates: history{born, {add(alice, bob)}, {revoke(alice, bob)}, {add(bob, phone)}}, refusal: "neither a member"},
		"recovery adds from outside":   {updates: history{born, {handOver(alice, bob)}, {add(bob, phone)}}, members: []actor{alice, phone}},
		"a member revokes":             {updates: history{born, {add(alice, bob)}, {revoke(bob, alice)}}, refusal: "recovery identifier did not"},
		"a former recovery revokes":    {updates: history{born, {handOver(alice, bob)}, {revoke(alice, alice)}}, refusal: "recovery identifier did not"},
		"a member takes recovery":      {updates: history{born, {add(alice, bob)}, {handOver(bob, bob)}}, refusal: "recovery identifier did not"},
		"recovery in upper case":       {updates: history{born, {handOver(alice, shouting(bob))}, {revoke(bob, alice)}}, refusal: "recovery identifier did not"},
		"revoke a stranger":            {updates: history{born, {revoke(alice, eve)}}, members: []actor{alice}},
		"revoke in upper case":         {updates: history{born, {add(alice, bob)}, {revoke(alice, shouting(bob))}}, members: []actor{alice, bob}},
		"revoke takes apps only":       {updates: history{born, {add(alice, bob), add(bob, phone), add(bob, eve), add(eve, laptop)}, {revoke(alice, bob)}}, members: []actor{alice, eve, laptop}},
		"revoke in the same update":    {updates: history{born, {add(alice, bob), add(bob, phone), revoke(alice, bob)}}, members: []actor{alice}},
		"revoke spares a readded app":  {updates: history{born, {add(alice, bob), add(bob, phone)}, {add(alice, phone), revoke(alice, bob)}}, members: []actor{alice, phone}},
		"revoke a non-member's apps":   {updates: history{born, {handOver(alice, bob)}, {add(bob, phone)}, {revoke(bob, bob)}}, members: []actor{alice}},
		"v of 0 or 1":                  {updates: history{{create(walletBytes(func(b []byte) []byte { b[64] -= 27; return b }), 1)}}, members: []actor{alice}},
		"v of EIP-155":                 {updates: history{{create(walletBytes(func(b []byte) []byte { b[64] += 10; return b }), 1)}}, members: []actor{alice}},
		"v of 29":                      {updates: history{{create(walletBytes(func(b []byte) []byte { b[64] = 29; return b }), 1)}}, refusal: "v is 29"},
		"no v":                         {updates: history{{create(walletBytes(func(b []byte) []byte { return b[:64] }), 1)}}, refusal: "64 bytes"},
		"high s, v unchanged":          {updates: history{{create(alice.altered(negateS), 1)}}, members: []actor{alice}},
		"high s, v flipped":            {updates: history{{create(walletBytes(func(b []byte) []byte { b[64] ^= 27 ^ 28; return b }).altered(negateS), 1)}}, refusal: "owner did not sign"},
		"no signature":                 {updates: history{{create(alice.altered(func(s *pb.Signature) { s.Kind = nil }), 1)}}, refusal: "missing"},
		"plain Ed25519":                {updates: history{born, {add(alice, appSigning("laptop", &ed25519.Options{}))}}, refusal: "installation's signature"},
		"short installation key":       {updates: history{born, {add(alice, laptop.altered(func(s *pb.Signature) { s.GetInstallation().PublicKey = []byte{1} }))}}, refusal: "installation's signature"},
		"contract":                     {updates: history{{create(smart, 1), add(smart, laptop)}, {add(smart, phone)}, {revoke(smart, laptop)}}, members: []actor{alice, phone}},
		"contract, forged":             {updates: history{{create(smart.altered(func(s *pb.Signature) { s.GetContract().BlockNumber++ }), 1)}}, refusal: "signature is wrong"},
		"contract, not on an EVM":      {updates: history{{create(account("cosmos:1:"+alice.id), 1)}}, refusal: "account id"},
		"contract, huge chain id":      {updates: history{{create(account("eip155:99999999999999999999:"+alice.id), 1)}}, refusal: "too large"},
		"contract adds on other chain": {updates: history{{create(smart, 1)}, {add(contract("alice", 1), phone)}}, refusal: "another chain"},
		"contract on chain 0 as a key": {updates: history{born, {revoke(contract("alice", 0), alice)}}, refusal: "another chain"},
		"key as a contract":            {updates: history{{create(smart, 1)}, {handOver(alice, eve)}}, refusal: "another chain"},
		"added contract's chain":       {updates: history{born, {add(alice, contract("bob", 10))}, {add(bob, phone)}}, refusal: "another chain"},
		"legacy":                       {inbox: zero, updates: history{{create(old, 0), add(old, laptop)}, {add(legacy("alice", "second"), phone)}}, members: []actor{alice, laptop, phone}},
		"legacy key used twice":        {inbox: zero, updates: history{{create(old, 0)}, {add(old, phone)}}, refusal: "earlier update"},
		"legacy creates with a nonce":  {updates: history{{create(old, 1)}}, refusal: "nonce 0"},
		"legacy adds with a nonce":     {updates: history{born, {add(old, laptop)}}, refusal: "nonce 0"},
		"legacy joins with a nonce":    {updates: history{born, {add(alice, legacy("bob", "v2"))}}, refusal: "nonce 0"},
		"legacy joins through an app":  {updates: history{born, {add(alice, laptop)}, {add(laptop, legacy("bob", "v2"))}}, members: []actor{alice, laptop, bob}},
		"legacy revokes":               {inbox: zero, updates: history{{create(alice, 0)}, {revoke(old, alice)}}, refusal: "recovery identifier did not"},
		"legacy hands over":            {inbox: zero, updates: history{{create(alice, 0)}, {handOver(old, eve)}}, refusal: "recovery identifier did not"},
		"legacy adds from outside":     {inbox: zero, updates: history{{create(alice, 0)}, {revoke(alice, alice)}, {add(old, phone)}}, refusal: "neither a member"},
		"legacy, by another key": {inbox: zero, refusal: "not by its key", updates: history{{create(old.altered(func(s *pb.Signature) {
			s.GetLegacy().Delegation = legacy("alice", "second").sign("").GetLegacy().Delegation
		}), 0)}}},
		"legacy, another's proof":    {inbox: zero, updates: history{{create(legacy("eve", "v2").named(alice.id), 0)}}, refusal: "owner did not sign"},
		"legacy, no proof":           {inbox: zero, updates: history{{create(old.altered(func(s *pb.Signature) { s.GetLegacy().Delegation.Proof = nil }), 0)}}, refusal: "1 bytes"},
		"passkey":                    {inbox: token.inbox(1), updates: history{{create(token, 1), add(token, laptop)}, {add(token, alice)}, {revoke(token, laptop)}}, members: []actor{token, alice}},
		"passkey as recovery":        {updates: history{born, {add(alice, token), handOver(alice, token)}, {revoke(token, token)}}, members: []actor{alice}},
		"passkey, compressed":        {updates: history{born, {add(alice, compressed)}}, members: []actor{alice, compressed}},
		"passkey, data as an array":  {updates: withData(`["o","TEXT"]`), members: []actor{alice, token}},
		"passkey, other challenge":   {updates: withData(`{"challenge":"TEXTA","origin":"o"}`), refusal: "client data"},
		"passkey, no origin":         {updates: withData(`{"challenge":"TEXT"}`), refusal: "client data"},
		"passkey, null origin":       {updates: withData(`{"challenge":"TEXT","origin":null}`), refusal: "client data"},
		"passkey, name in caps":      {updates: withData(`{"Challenge":"TEXT","origin":"o"}`), refusal: "client data"},
		"passkey, two challenges":    {updates: withData(`{"challenge":"x","challenge":"TEXT","origin":"o"}`), refusal: "client data"},
		"passkey, trailing bytes":    {updates: withData(clientData + "}"), refusal: "client data"},
		"passkey, other device data": {updates: history{born, {add(alice, token.altered(func(s *pb.Signature) { s.GetPasskey().AuthenticatorData = nil }))}}, refusal: "passkey's signature"},
	} {
		t.Run(name, func(t *testing.T) {
			id := cmp.Or(c.inbox, alice.inbox(1))
			log := identity.NewLog(id)
			for i, actions := range c.updates {
				before := log.Latest()
				err := log.Extend(t.Context(), &chains{}, entry(id, i+1, actions...))
				if c.refusal != "" && i == len(c.updates)-1 {
					if !errors.Is(err, identity.ErrInvalid) || !strings.Contains(err.Error(), c.refusal) {
						t.Errorf("got %v, want a refusal with %q", err, c.refusal)
					}
					if after := log.Latest(); log.Len() != i || !slices.Equal(after.Members(), before.Members()) {
						t.Errorf("the refusal changed the log: %v", after.Members())
					}
					return
				}
				if err != nil {
					t.Fatal(err)
				}
			}
			wantMembers(t, log.Latest(), c.members...)
		})
	}
}

func TestAnUpdateCannotBeReplayed(t *testing.T) {
	for name, pair := range map[string][2]actor{
		"wallet": {alice, alice}, "wallet with s negated": {alice, alice.altered(negateS)}, "contract": {smart, smart}, "passkey": {token, {}},
	} {
		t.Run(name, func(t *testing.T) {
			owner, id := pair[0], pair[0].inbox(1)
			first := entry(id, 2, revoke(owner, phone))
			again := proto.CloneOf(first)
			if pair[1].sign != nil {
				again = entry(id, 2, revoke(pair[1], phone))
			}
			again.SequenceId = 40
			log := identity.NewLog(id)
			err := log.Extend(t.Context(), &chains{}, entry(id, 1, create(owner, 1)), first, entry(id, 3, add(owner, phone)), again)
			if !errors.Is(err, identity.ErrInvalid) || !strings.Contains(err.Error(), "earlier update") {
				t.Errorf("got %v", err)
			}
			wantMembers(t, log.Latest(), owner, phone)
		})
	}
}

func TestALogTakesOnlyItsOwnInbox(t *testing.T) {
	log := identity.NewLog(bob.inbox(1))
	err := log.Extend(t.Context(), nil, entry(bob.inbox(1), 1, create(bob, 1)), entry(bob.inbox(2), 2, add(bob, phone)))
	if !errors.Is(err, identity.ErrInvalid) || log.Len() != 1 {
		t.Errorf("got %v after %d updates", err, log.Len())
	}
}

func TestAChainThatCannotBeAskedGivesNoVerdict(t *testing.T) {
	id, node := smart.inbox(1), &chains{down: context.DeadlineExceeded}
	log, first := identity.NewLog(id), entry(id, 1, create(smart, 1), add(smart, laptop))
	err := log.Extend(t.Context(), node, first)
	if !errors.Is(err, identity.ErrNoVerdict) || !errors.Is(err, node.down) || errors.Is(err, identity.ErrInvalid) {
		t.Fatalf("got %v", err)
	}
	*node = chains{}
	if err := log.Extend(t.Context(), node, first); err != nil || node.asked != 1 {
		t.Errorf("the retry gave %v and asked %d times about one signature", err, node.asked)
	}
}

func TestStateAtEachSequenceID(t *testing.T) {
	id := alice.inbox(1)
	entries := []*pb.IdentityLogEntry{
		entry(id, 1, create(alice, 1), add(alice, phone)), entry(id, 2, add(alice, laptop), add(alice, bob)), entry(id, 3, revoke(alice, phone), handOver(alice, bob)),
	}
	log := identity.NewLog(id)
	// Fetches overlap.
	if err := errors.Join(log.Extend(t.Context(), nil, entries[:2]...), log.Extend(t.Context(), nil, entries...)); err != nil {
		t.Fatal(err)
	}
	for sequence, want := range map[uint64][]actor{
		0: nil, 10: {alice, phone}, 19: {alice, phone}, 20: {alice, phone, laptop, bob}, 30: {alice, laptop, bob}, 31: {alice, laptop, bob},
	} {
		state, exact := log.At(sequence)
		wantMembers(t, state, want...)
		if state.Sequence != sequence/10*10 || exact != (sequence > 0 && sequence%10 == 0) {
			t.Errorf("At(%d) is of %d, exact %v", sequence, state.Sequence, exact)
		}
	}
	state, _ := log.At(20)
	if state.Recovery != alice.member() || log.Latest().Recovery != bob.member() {
		t.Errorf("recovery went from %v to %v", state.Recovery, log.Latest().Recovery)
	}
	if keys := state.Installations(); len(keys) != 2 || identity.Installation(keys[0]) != phone.member() {
		t.Errorf("installations are %x, want the phone first", keys)
	}
	if got := state.Addresses(); !slices.Equal(got, []common.Address{common.HexToAddress(alice.id), common.HexToAddress(bob.id)}) {
		t.Errorf("addresses are %v", got)
	}
	if got := state.Added(laptop.member()); !got.Equal(epoch.Add(2 * time.Second)) {
		t.Errorf("the laptop was added at %v", got)
	}
}

type impostor struct {
	*wallet.EVMKey
	address common.Address
}

func (i impostor) Address() common.Address { return i.address }

func TestOurUpdatesAreThoseMadeIndependently(t *testing.T) {
	w, id, ctx := must(wallet.NewEVMKey(secpKey("alice"))), alice.inbox(1), t.Context()
	first, second := ed25519.NewKeyFromSeed(seed("laptop")), ed25519.NewKeyFromSeed(seed("phone"))
	both := []ed25519.PublicKey{ed25519.PublicKey(first[32:]), ed25519.PublicKey(second[32:])}
	now := epoch.Add(time.Second).In(time.FixedZone("", 3600))
	registration := entry(id, 1, create(alice, 1), add(alice, laptop))
	registration.Update.Actions[0].GetCreate().Kind = 1
	for want, got := range map[*pb.IdentityLogEntry]*pb.IdentityUpdate{
		registration:                    must(identity.CreateInbox(ctx, w, identity.DefaultNonce, first, now)),
		entry(id, 1, add(alice, phone)): must(identity.AddInstallation(ctx, w, id, second, now)),
		entry(id, 1, revoke(alice, laptop), revoke(alice, phone)): must(identity.RevokeInstallations(ctx, w, id, both, now)),
	} {
		if !proto.Equal(got, want.Update) {
			t.Errorf("got %v\nwant %v", got, want.Update)
		}
	}
	if _, err := identity.RevokeInstallations(ctx, w, id, nil, now); err == nil {
		t.Error("an update was spent on revoking nothing")
	}
	if _, err := identity.AddInstallation(ctx, impostor{w, common.Address{1}}, id, first, now); err == nil {
		t.Error("another account's signature passed")
	}
}

func FuzzExtend(f *testing.F) {
	id := alice.inbox(0)
	born := entry(id, 1, create(alice, 0), add(alice, laptop))
	signed := map[identity.Member]bool{alice.member(): true, laptop.member(): true}
	for _, m := range []actor{bob, phone, token, passkeyWith("token", clientData, true), legacy("eve", "v2"), contract("bob", 1)} {
		signed[m.member()] = true
		f.Add(must(proto.Marshal(entry(id, 2, add(alice, m), revoke(alice, laptop), handOver(alice, token)).Update)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var update pb.IdentityUpdate
		if proto.Unmarshal(data, &update) != nil {
			return
		}
		log := identity.NewLog(id)
		err := log.Extend(t.Context(), &chains{}, born, &pb.IdentityLogEntry{SequenceId: 20, Update: &update})
		if err != nil && (!errors.Is(err, identity.ErrInvalid) || log.Len() != 1) {
			t.Fatalf("got %v after %d updates", err, log.Len())
		}
		for _, m := range log.Latest().Members() {
			if !signed[m] {
				t.Fatalf("%v joined without a signature", m)
			}
		}
	})
}
