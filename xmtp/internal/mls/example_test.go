package mls_test

import (
	"crypto/ed25519"
	"fmt"
	"time"

	"github.com/souk/souk/xmtp/internal/mls"
)

// Errors are left out for brevity.
func Example() {
	leaf := func(name string) mls.LeafParams {
		return mls.LeafParams{Identity: []byte(name), NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(0, 0, 84)}
	}
	_, aliceKey, _ := ed25519.GenerateKey(nil)
	_, bobKey, _ := ed25519.GenerateKey(nil)
	var aliceRatchets, bobRatchets mls.MemoryRatchets
	bobPackage, _ := mls.NewKeyPackage(bobKey, leaf("bob"), nil)

	alice, update, _ := mls.Create(aliceKey, []byte("group"), leaf("alice"), nil)
	aliceRatchets.Apply(update)
	commit, update, _ := alice.Commit(&aliceRatchets, aliceKey, mls.CommitParams{Add: []*mls.KeyPackage{bobPackage.Package()}})
	aliceRatchets.Apply(update)

	// Alice publishes commit.Message and reads it back as the epoch's first.
	alice, update, _ = alice.Merge(&aliceRatchets, commit)
	aliceRatchets.Apply(update)
	message, update, _ := alice.Encrypt(&aliceRatchets, aliceKey, []byte("hello"))
	aliceRatchets.Apply(update)

	bob, _, update, _ := mls.Join(bobPackage, commit.Welcome)
	bobRatchets.Apply(update)
	received, update, _ := bob.Process(&bobRatchets, message)
	bobRatchets.Apply(update)
	fmt.Printf("%s: %s\n", received.Sender.Identity, received.Data)
	// Output: alice: hello
}
