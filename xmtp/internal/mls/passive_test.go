package mls

import (
	"bytes"
	"errors"
	"slices"
	"testing"
)

const messageHeaderSize = 4 // version and wire format

func TestWelcomeVectors(t *testing.T) {
	eachCase(t, "welcome", func(t *testing.T, c struct {
		Init    hexBytes `json:"init_priv"`
		Package hexBytes `json:"key_package"`
		Signer  hexBytes `json:"signer_pub"`
		Welcome hexBytes
	}) {
		secrets, sealed, err := openWelcome(must(ParseKeyPackage(c.Package[messageHeaderSize:])), c.Init, c.Welcome)
		noError(t, err)
		info := must(openGroupInfo(secrets.joiner, noSecret, sealed))
		noError(t, verify(c.Signer, "GroupInfoTBS", info.signed, info.signature))
		key := deriveEpoch(secrets.joiner, noSecret, info.context.bytes()).confirmation
		same(t, "tag", mac(key, info.context.confirmedTranscript), info.confirmationTag)
	})
}

type passiveCase struct {
	PSKs []struct {
		ID  hexBytes `json:"psk_id"`
		PSK hexBytes
	} `json:"external_psks"`
	Package       hexBytes `json:"key_package"`
	Init          hexBytes `json:"init_priv"`
	Leaf          hexBytes `json:"encryption_priv"`
	Welcome       hexBytes
	Tree          hexBytes `json:"ratchet_tree"`
	Authenticator hexBytes `json:"initial_epoch_authenticator"`
	Epochs        []struct {
		Proposals     []hexBytes
		Commit        hexBytes
		Authenticator hexBytes `json:"epoch_authenticator"`
	}
}

// pskSecret is section 8.4 of RFC 9420 for external keys, which only these vectors need.
func (c passiveCase) pskSecret(t *testing.T, list []byte) []byte {
	var ids, keys [][]byte
	for r := newReader(list); r.more(); {
		start := r.s
		_, name, _ := r.u8(), r.vec(), r.vec()
		for _, known := range c.PSKs {
			if bytes.Equal(known.ID, name) {
				ids, keys = append(ids, r.since(start)), append(keys, known.PSK)
			}
		}
		noError(t, *r.err)
	}
	secret := noSecret
	for i, id := range ids {
		label := writer{}.raw(id).u16(uint16(i)).u16(uint16(len(ids)))
		secret = extract(expandWithLabel(extract(noSecret, keys[i]), "derived psk", label, secretSize), secret)
	}
	return secret
}

func (c passiveCase) join(t *testing.T) *Group {
	keys := must(NewPackageKeys(must(ParseKeyPackage(c.Package[messageHeaderSize:])), c.Init, c.Leaf))
	secrets, sealed, err := openWelcome(keys.pkg, keys.initPrivate, c.Welcome)
	noError(t, err)
	g, _, _, err := Join(keys, c.Welcome)
	if len(secrets.psks) == 0 && c.Tree == nil {
		noError(t, err)
		return g
	}
	if !errors.Is(err, ErrInvalid) {
		t.Fatalf("a welcome outside the profile gave %v", err)
	}
	psk := c.pskSecret(t, secrets.psks)
	info := must(openGroupInfo(secrets.joiner, psk, sealed))
	if c.Tree != nil {
		info.extensions = info.extensions.With(extensionRatchetTree, c.Tree)
	}
	g, _, err = info.join(keys, secrets, psk)
	noError(t, err)
	return g
}

func (c passiveCase) run(t *testing.T) (followed int) {
	g := c.join(t)
	same(t, "authenticator", g.Authenticator(), c.Authenticator)
	for _, e := range c.Epochs {
		r := newReader(e.Commit[2:])
		start := r.s
		r.expect("PublicMessage", 1)
		_, _, _ = r.vec(), r.u64(), r.u8()
		actor, _, _ := r.u32(), r.vec(), r.u8()
		got := &content{commit: readCommit(r), framed: r.since(start), signature: r.vec(), confirmationTag: r.vec()}
		var staged *StagedCommit
		err := *r.err
		if err == nil {
			noError(t, verify(g.tree.leaf(actor).signatureKey, "FramedContentTBS", contentToBeSigned(got.framed, g.encoded), got.signature))
			staged, err = g.stage(actor, got)
		}
		if len(e.Proposals) > 0 || slices.ContainsFunc(got.commit.proposals, func(p proposal) bool { return p.typ == proposalPSK }) {
			if !errors.Is(err, ErrInvalid) {
				t.Fatalf("a commit outside the profile gave %v", err)
			}
			break
		}
		noError(t, err)
		g = staged.next
		same(t, "authenticator", g.Authenticator(), e.Authenticator)
		followed++
	}
	return followed
}

func TestPassiveClientWelcomeVectors(t *testing.T) {
	eachCase(t, "passive-client-welcome", func(t *testing.T, c passiveCase) { c.run(t) })
}

func TestPassiveClientCommitVectors(t *testing.T) {
	var followed, all int
	eachCase(t, "passive-client-handling-commit", func(t *testing.T, c passiveCase) {
		followed, all = followed+c.run(t), all+len(c.Epochs)
	})
	if t.Logf("followed %d of %d commits", followed, all); followed == 0 {
		t.Error("no commit was within the profile")
	}
}
