package mls

import (
	"bytes"
	"crypto/ed25519"
	"fmt"
	"slices"
	"testing"

	"github.com/souk/souk/internal/vectors"
)

// The IETF vectors are for the protocol's parts, which the package does not export.

type hexBytes = vectors.Hex

func eachCase[T any](t *testing.T, file string, run func(*testing.T, T)) {
	t.Helper()
	var cases []T
	vectors.LoadShared(t, "mls/"+file+".json", &cases)
	if len(cases) == 0 {
		t.Fatal("no cases")
	}
	for i, c := range cases {
		t.Run(fmt.Sprint(i), func(t *testing.T) { run(t, c) })
	}
}

func same(t *testing.T, what string, got, want []byte) {
	t.Helper()
	if !bytes.Equal(got, want) {
		t.Fatalf("%s = %x, want %x", what, got, want)
	}
}

func noError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readAll[T any](t testing.TB, b []byte, read func(*reader) T) T {
	t.Helper()
	r := newReader(b)
	v := read(r)
	noError(t, r.end())
	return v
}

func TestTreeMathVectors(t *testing.T) {
	eachCase(t, "tree-math", func(t *testing.T, c struct {
		Width                        uint32 `json:"n_leaves"`
		Root                         nodeIndex
		Left, Right, Parent, Sibling []*nodeIndex
	}) {
		if rootOf(c.Width) != c.Root {
			t.Errorf("root = %d, want %d", rootOf(c.Width), c.Root)
		}
		for i := range c.Left {
			x := nodeIndex(i)
			if x.isLeaf() != (c.Left[i] == nil) || !x.isLeaf() && (x.left() != *c.Left[i] || x.right() != *c.Right[i]) {
				t.Errorf("node %d has the wrong children", x)
			}
			if x != c.Root && (x.parent() != *c.Parent[i] || x.sibling() != *c.Sibling[i]) {
				t.Errorf("node %d has the wrong parent or sibling", x)
			}
		}
	})
}

func TestDeserializationVectors(t *testing.T) {
	eachCase(t, "deserialization", func(t *testing.T, c struct {
		Header hexBytes `json:"vlbytes_header"`
		Length int
	}) {
		if got := readAll(t, c.Header, (*reader).length); got != c.Length {
			t.Errorf("length = %d, want %d", got, c.Length)
		}
		same(t, "header", writer{}.length(c.Length), c.Header)
	})
}

func TestCryptoBasicsVectors(t *testing.T) {
	type operation struct {
		Label                                     string
		Secret, Context, Value, Out, Priv, Pub    hexBytes
		Content, Signature, Plaintext, Ciphertext hexBytes
		Enc                                       hexBytes `json:"kem_output"`
		Length                                    int
		Generation                                uint32
	}
	eachCase(t, "crypto-basics", func(t *testing.T, c struct {
		Ref     operation `json:"ref_hash"`
		Expand  operation `json:"expand_with_label"`
		Derive  operation `json:"derive_secret"`
		Tree    operation `json:"derive_tree_secret"`
		Sign    operation `json:"sign_with_label"`
		Encrypt operation `json:"encrypt_with_label"`
	}) {
		same(t, "RefHash", refHash(c.Ref.Label, c.Ref.Value), c.Ref.Out)
		same(t, "ExpandWithLabel", expandWithLabel(c.Expand.Secret, c.Expand.Label, c.Expand.Context, c.Expand.Length), c.Expand.Out)
		same(t, "DeriveSecret", deriveSecret(c.Derive.Secret, c.Derive.Label), c.Derive.Out)
		same(t, "DeriveTreeSecret", expandWithLabel(c.Tree.Secret, c.Tree.Label, writer{}.u32(c.Tree.Generation), c.Tree.Length), c.Tree.Out)
		noError(t, verify(c.Sign.Pub, c.Sign.Label, c.Sign.Content, c.Sign.Signature))
		same(t, "SignWithLabel", sign(ed25519.NewKeyFromSeed(c.Sign.Priv), c.Sign.Label, c.Sign.Content), c.Sign.Signature)

		e := c.Encrypt
		info := labelled(e.Label, e.Context)
		for _, sealed := range []hpkeCiphertext{{e.Enc, e.Ciphertext}, must(encrypt(e.Pub, info, e.Plaintext))} {
			same(t, "DecryptWithLabel", must(decrypt(e.Priv, info, sealed)), e.Plaintext)
		}
	})
}

func TestKeyScheduleVectors(t *testing.T) {
	eachCase(t, "key-schedule", func(t *testing.T, c struct {
		ID     hexBytes `json:"group_id"`
		Init   hexBytes `json:"initial_init_secret"`
		Epochs []struct {
			Commit        hexBytes `json:"commit_secret"`
			PSK           hexBytes `json:"psk_secret"`
			TreeHash      hexBytes `json:"tree_hash"`
			Transcript    hexBytes `json:"confirmed_transcript_hash"`
			Context       hexBytes `json:"group_context"`
			Joiner        hexBytes `json:"joiner_secret"`
			Welcome       hexBytes `json:"welcome_secret"`
			SenderData    hexBytes `json:"sender_data_secret"`
			Encryption    hexBytes `json:"encryption_secret"`
			Confirmation  hexBytes `json:"confirmation_key"`
			Authenticator hexBytes `json:"epoch_authenticator"`
			Init          hexBytes `json:"init_secret"`
		}
	}) {
		initSecret := c.Init
		for i, e := range c.Epochs {
			context := groupContext{c.ID, uint64(i), e.TreeHash, e.Transcript, nil}.bytes()
			same(t, "context", context, e.Context)
			joiner := joinerSecret(initSecret, e.Commit, context)
			same(t, "joiner secret", joiner, e.Joiner)
			if welcomeKey(joiner, e.PSK) != deriveAEADKey(e.Welcome, nil) {
				t.Error("wrong welcome key")
			}
			s := deriveEpoch(joiner, e.PSK, context)
			same(t, "epoch secrets", slices.Concat(s.senderData, s.encryption, s.confirmation, s.authenticator, s.init),
				slices.Concat(e.SenderData, e.Encryption, e.Confirmation, e.Authenticator, e.Init))
			initSecret = s.init
		}
	})
}

func plantedTree(epoch uint64, width uint32, secret []byte) (*MemoryRatchets, func() *secretTree) {
	saved := &MemoryRatchets{}
	open := func() *secretTree { return newSecretTree(saved, epoch, width) }
	keys := open()
	keys.putSecret(rootOf(width), secret)
	saved.Apply(keys.update())
	return saved, open
}

func TestSecretTreeVectors(t *testing.T) {
	eachCase(t, "secret-tree", func(t *testing.T, c struct {
		Secret     hexBytes `json:"encryption_secret"`
		SenderData struct {
			Secret                 hexBytes `json:"sender_data_secret"`
			Ciphertext, Key, Nonce hexBytes
		} `json:"sender_data"`
		Leaves [][]struct {
			Generation       uint32
			ApplicationKey   hexBytes `json:"application_key"`
			ApplicationNonce hexBytes `json:"application_nonce"`
			HandshakeKey     hexBytes `json:"handshake_key"`
			HandshakeNonce   hexBytes `json:"handshake_nonce"`
		}
	}) {
		flat := func(k aeadKey) []byte { return slices.Concat(k.key[:], k.nonce[:]) }
		same(t, "sender data key", flat(senderDataKey(c.SenderData.Secret, c.SenderData.Ciphertext)), slices.Concat(c.SenderData.Key, c.SenderData.Nonce))
		saved, open := plantedTree(0, uint32(len(c.Leaves)), c.Secret)
		for leaf, generations := range c.Leaves {
			for _, g := range generations {
				keys := open()
				s := must(keys.sender(uint32(leaf)))
				same(t, "application key", flat(must(s.application.take(g.Generation))), slices.Concat(g.ApplicationKey, g.ApplicationNonce))
				same(t, "handshake key", flat(must(s.handshake.take(g.Generation))), slices.Concat(g.HandshakeKey, g.HandshakeNonce))
				keys.putSender(uint32(leaf), s)
				saved.Apply(keys.update())
			}
		}
		if len(saved.records) != len(c.Leaves) {
			t.Errorf("%d records for %d leaves: the secrets above them should be gone", len(saved.records), len(c.Leaves))
		}
	})
}

func TestMessageProtectionVectors(t *testing.T) {
	eachCase(t, "message-protection", func(t *testing.T, c struct {
		ID                            hexBytes `json:"group_id"`
		Epoch                         uint64
		TreeHash                      hexBytes `json:"tree_hash"`
		Transcript                    hexBytes `json:"confirmed_transcript_hash"`
		Key                           hexBytes `json:"signature_pub"`
		Encryption                    hexBytes `json:"encryption_secret"`
		SenderData                    hexBytes `json:"sender_data_secret"`
		Proposal, Commit, Application hexBytes
		SealedProposal                hexBytes `json:"proposal_priv"`
		SealedCommit                  hexBytes `json:"commit_priv"`
		SealedApplication             hexBytes `json:"application_priv"`
	}) {
		context := groupContext{c.ID, c.Epoch, c.TreeHash, c.Transcript, nil}.bytes()
		for _, pair := range [][2][]byte{{c.SealedProposal, c.Proposal}, {c.SealedCommit, c.Commit}, {c.SealedApplication, Vector(c.Application)}} {
			_, open := plantedTree(c.Epoch, 2, c.Encryption)
			m := must(parsePrivateMessage(pair[0]))
			from := must(m.openSender(c.SenderData))
			got := must(m.openContent(open(), from))
			same(t, "content", got.framed, m.framed(1, pair[1]))
			noError(t, verify(c.Key, "FramedContentTBS", contentToBeSigned(got.framed, context), got.signature))
		}
	})
}

func TestTranscriptHashVectors(t *testing.T) {
	eachCase(t, "transcript-hashes", func(t *testing.T, c struct {
		Key       hexBytes `json:"confirmation_key"`
		Content   hexBytes `json:"authenticated_content"`
		Before    hexBytes `json:"interim_transcript_hash_before"`
		Confirmed hexBytes `json:"confirmed_transcript_hash_after"`
		Interim   hexBytes `json:"interim_transcript_hash_after"`
	}) {
		end := len(c.Content) - (2 + ed25519.SignatureSize) - (1 + secretSize)
		r := newReader(c.Content[end:])
		signature, tag := r.vec(), r.vec()
		same(t, "confirmed", confirmedTranscript(c.Before, c.Content[:end], signature), c.Confirmed)
		same(t, "tag", mac(c.Key, c.Confirmed), tag)
		same(t, "interim", interimTranscript(c.Confirmed, tag), c.Interim)
	})
}

func TestTreeValidationVectors(t *testing.T) {
	eachCase(t, "tree-validation", func(t *testing.T, c struct {
		Tree        hexBytes
		ID          hexBytes   `json:"group_id"`
		Hashes      []hexBytes `json:"tree_hashes"`
		Resolutions [][]nodeIndex
	}) {
		tr := readAll(t, c.Tree, readTree)
		same(t, "encoding", writer{}.tree(tr), c.Tree)
		noError(t, tr.verify(c.ID, capabilities{}))
		for i, n := range tr {
			same(t, "tree hash", tr.hash(nodeIndex(i), nil), c.Hashes[i])
			if got := tr.resolution(nodeIndex(i), nil); !slices.Equal(got, c.Resolutions[i]) {
				t.Errorf("resolution of %d = %v, want %v", i, got, c.Resolutions[i])
			}
			if p := n.parent; p != nil {
				forged := slices.Clone(tr)
				forged[i].parent = &parentNode{random(32), p.parentHash, p.unmerged}
				if forged.verify(c.ID, capabilities{}) == nil {
					t.Errorf("a forged key at node %d passed", i)
				}
			}
		}
	})
}

func TestTreeKEMVectors(t *testing.T) {
	eachCase(t, "treekem", func(t *testing.T, c struct {
		ID         hexBytes `json:"group_id"`
		Epoch      uint64
		Transcript hexBytes `json:"confirmed_transcript_hash"`
		Tree       hexBytes `json:"ratchet_tree"`
		Leaves     []struct {
			Index      uint32
			Encryption hexBytes `json:"encryption_priv"`
			Signature  hexBytes `json:"signature_priv"`
			Secrets    []struct {
				Node   nodeIndex
				Secret hexBytes `json:"path_secret"`
			} `json:"path_secrets"`
		} `json:"leaves_private"`
		Paths []struct {
			Sender   uint32
			Path     hexBytes `json:"update_path"`
			Secret   hexBytes `json:"commit_secret"`
			TreeHash hexBytes `json:"tree_hash_after"`
		} `json:"update_paths"`
	}) {
		before := readAll(t, c.Tree, readTree)
		keys, signers := map[uint32]privateKeys{}, map[uint32]ed25519.PrivateKey{}
		for _, l := range c.Leaves {
			keys[l.Index], signers[l.Index] = privateKeys{nodeOfLeaf(l.Index): l.Encryption}, ed25519.NewKeyFromSeed(l.Signature)
			for _, s := range l.Secrets {
				must(before.climb([]nodeIndex{s.Node}, s.Secret, keys[l.Index]))
			}
		}
		contextOf := func(treeHash []byte) []byte { return groupContext{c.ID, c.Epoch, treeHash, c.Transcript, nil}.bytes() }
		follow := func(sender uint32, encoded, treeHash, commitSecret []byte) {
			path, after := readAll(t, encoded, readUpdatePath), slices.Clone(before)
			noError(t, after.mergePath(c.ID, sender, path))
			same(t, "tree hash", after.hash(after.root(), nil), treeHash)
			for leaf, own := range keys {
				if leaf != sender {
					same(t, "commit secret", must(after.openPath(leaf, sender, path, nil, contextOf(treeHash), own.surviving(before, after))), commitSecret)
				}
			}
		}
		for _, p := range c.Paths {
			follow(p.Sender, p.Path, p.TreeHash, p.Secret)

			after := slices.Clone(before)
			own := after.renewPath(signers[p.Sender], c.ID, p.Sender)
			treeHash := after.hash(after.root(), nil)
			noError(t, own.seal(after, nil, contextOf(treeHash)))
			follow(p.Sender, writer{}.updatePath(&own.updatePath), treeHash, own.commitSecret)
		}
	})
}
