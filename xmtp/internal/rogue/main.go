// Command rogue does what package xmtp never would, with the keys of a closed client. The
// interop suite runs it to see how the official SDK and Souk each respond.
//
//	rogue URL STORE SEALING_KEY ADDRESS commit GROUP DEED INBOX
//	rogue URL STORE SEALING_KEY ADDRESS plain-package
//	rogue URL STORE SEALING_KEY ADDRESS welcomes
package main

import (
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/souk/souk/store/sqlite"
	"github.com/souk/souk/xmtp/internal/api"
	"github.com/souk/souk/xmtp/internal/mls"
	"github.com/souk/souk/xmtp/internal/pb"
	"github.com/souk/souk/xmtp/internal/rules"
	"github.com/souk/souk/xmtp/internal/vault"
)

type rogue struct {
	node  api.Transport
	vault *vault.Vault
	inbox string
	key   ed25519.PrivateKey
}

var installationID = []byte{0}

func main() {
	if err := run(context.Background(), os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, args []string) error {
	if len(args) < 5 || !strings.HasPrefix(args[0], "http://127.0.0.1:") {
		return errors.New("usage: rogue http://127.0.0.1:PORT STORE SEALING_KEY ADDRESS VERB [ARG...]")
	}
	db, err := sqlite.Open(ctx, args[1])
	if err != nil {
		return err
	}
	defer db.Close()
	sealingKey, err := hex.DecodeString(args[2])
	if err != nil {
		return err
	}
	var r rogue
	if r.vault, err = vault.Open(ctx, db, strings.ToLower(args[3]), sealingKey, time.Now); err != nil {
		return err
	}
	defer r.vault.Close(ctx)
	var self struct {
		Inbox string
		Seed  []byte
	}
	if found, err := r.vault.Record(ctx, vault.KindInstallation, installationID, &self); !found || err != nil {
		return errors.Join(errors.New("the store has no installation"), err)
	}
	r.inbox, r.key = self.Inbox, ed25519.NewKeyFromSeed(self.Seed)
	if r.node, err = api.NewGRPC(args[0], nil); err != nil {
		return err
	}
	defer r.node.Close()
	switch verb := args[4]; {
	case verb == "commit" && len(args) == 8:
		return r.commit(ctx, args[5], args[6], args[7])
	case verb == "plain-package":
		return r.plainPackage(ctx)
	case verb == "welcomes":
		return r.listWelcomes(ctx)
	}
	return fmt.Errorf("cannot %q", args[4:])
}

// newPackage offers neither X-Wing nor pointers.
func newPackage(key ed25519.PrivateKey, inbox string, expires time.Time) (*mls.PackageKeys, error) {
	credential, err := proto.Marshal(&pb.Credential{InboxId: inbox})
	if err != nil {
		return nil, err
	}
	leaf := mls.LeafParams{Identity: credential, Supported: rules.Required(), NotBefore: expires.AddDate(0, 0, -80), NotAfter: expires}
	return mls.NewKeyPackage(key, leaf, mls.Extensions{{Type: mls.ExtensionLastResort}})
}

// plainPackage makes the installation look like one that predates X-Wing.
func (r rogue) plainPackage(ctx context.Context) error {
	keys, err := newPackage(r.key, r.inbox, time.Now().AddDate(0, 0, 70))
	if err != nil {
		return err
	}
	var record map[string]json.RawMessage
	if _, err := r.vault.Record(ctx, vault.KindInstallation, installationID, &record); err != nil {
		return err
	}
	record["Packages"], err = json.Marshal([]struct {
		Keys, InitKey []byte
		Uploaded      time.Time
	}{{keys.Marshal(), keys.Package().InitKey(), time.Now()}})
	if err != nil {
		return err
	}
	batch := r.vault.Batch()
	batch.PutRecord(vault.KindInstallation, installationID, record)
	return errors.Join(batch.Commit(ctx), r.node.UploadKeyPackage(ctx, keys.Package().Bytes()))
}

// listWelcomes prints how each of the installation's welcomes was wrapped.
func (r rogue) listWelcomes(ctx context.Context) error {
	for page, err := range r.node.Welcomes(ctx, r.key[ed25519.SeedSize:], api.Cursor{}) {
		if err != nil {
			return err
		}
		for _, w := range page {
			fmt.Printf("algorithm %d, pointer %v\n", w.Algorithm, w.Pointer)
		}
	}
	return nil
}
