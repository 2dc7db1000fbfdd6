package xmtp

import (
	"context"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/souk/souk/xmtp/internal/mls"
	"github.com/souk/souk/xmtp/internal/pb"
	"github.com/souk/souk/xmtp/internal/rules"
	"github.com/souk/souk/xmtp/internal/wrap"
)

const (
	day             = 24 * time.Hour
	packageLifetime = 84 * day
	// keysLast is the age at which a key package, or our keys in a group, are renewed.
	keysLast = 30 * day
	// usedPackageLasts keeps a flood of welcomes from becoming a flood of packages.
	usedPackageLasts = time.Hour
	// oldPackageLasts covers a welcome that was a day on its way and then waited a day.
	oldPackageLasts = 2 * day
)

// A keyPackage lets peers add us to groups. The node holds only the newest.
type keyPackage struct {
	Keys []byte // an [mls.PackageKeys]
	// InitKey and XWingKey are the public keys by which a welcome names it.
	InitKey, XWingKey, XWingSeed []byte
	Uploaded                     time.Time // zero until the node has it
	Used                         bool
}

func (c *Client) leaf(inbox string) (mls.LeafParams, error) {
	credential, err := proto.Marshal(&pb.Credential{InboxId: inbox})
	return mls.LeafParams{
		Identity:   credential,
		Supported:  append(rules.Required(), rules.ExtensionWelcomeWrapper, rules.ExtensionWelcomePointers),
		Extensions: mls.Extensions{{Type: mls.ExtensionApplicationID, Data: mls.Vector([]byte(inbox))}},
		NotBefore:  c.now().Add(-time.Hour),
		NotAfter:   c.now().Add(packageLifetime),
	}, err
}

func (c *Client) newKeyPackage() (p keyPackage, err error) {
	leaf, err := c.leaf(c.door.record.Inbox)
	if err != nil {
		return p, err
	}
	if p.XWingKey, p.XWingSeed, err = wrap.GenerateXWingKey(); err != nil {
		return p, err
	}
	// Only a string can fail to be encoded.
	wrapper, _ := proto.Marshal(&pb.WelcomeWrapper{PublicKey: p.XWingKey, Algorithm: int32(wrap.XWing)})
	pointers, _ := proto.Marshal(&pb.WelcomePointerSupport{Aeads: []pb.AEAD{pb.AEAD_AEAD_CHACHA20_POLY1305}})
	keys, err := mls.NewKeyPackage(c.signingKey, leaf, mls.Extensions{
		{Type: mls.ExtensionLastResort},
		{Type: rules.ExtensionWelcomeWrapper, Data: wrapper},
		{Type: rules.ExtensionWelcomePointers, Data: pointers},
	})
	if err != nil {
		return p, err
	}
	p.Keys, p.InitKey = keys.Marshal(), keys.Package().InitKey()
	return p, nil
}

// RotateKeyPackage replaces the keys with which peers add us to conversations. The client
// does so itself every 30 days, and hourly while welcomes arrive. Old keys are deleted two days later.
func (c *Client) RotateKeyPackage(ctx context.Context) (err error) {
	defer explain(&err, "rotate key package")
	return c.door.with(ctx, func() error { return c.rotate(ctx) })
}

// rotate saves a package before it uploads it. One whose upload failed is tried again while it is fresh.
func (c *Client) rotate(ctx context.Context) error {
	record := &c.door.record
	var keys *mls.PackageKeys
	for {
		if n := len(record.Packages); n > 0 && record.Packages[n-1].Uploaded.IsZero() {
			var err error
			if keys, err = mls.UnmarshalPackageKeys(record.Packages[n-1].Keys); err != nil {
				return err
			}
			if p := keys.Package(); p.CheckLifetime(c.now()) == nil && p.CheckLifetime(c.now().Add(2*keysLast)) == nil {
				break
			}
		}
		p, err := c.newKeyPackage()
		if err != nil {
			return err
		}
		record.Packages = append(record.Packages, p)
	}
	if err := c.saveInstallation(ctx); err != nil {
		return err
	}
	if err := c.node.UploadKeyPackage(ctx, keys.Package().Bytes()); err != nil {
		return err
	}
	record.Packages[len(record.Packages)-1].Uploaded = c.now()
	return c.saveInstallation(ctx)
}

// tendPackages rotates the package when that is due, and deletes old ones. The door must be held.
func (c *Client) tendPackages(ctx context.Context) error {
	record := &c.door.record
	last := record.Packages[len(record.Packages)-1]
	if age := c.now().Sub(last.Uploaded); age > keysLast || (last.Used && age > usedPackageLasts) {
		if err := c.rotate(ctx); err != nil {
			return err
		}
	}
	keep := 0
	for i, p := range record.Packages {
		if !p.Uploaded.IsZero() && c.now().Sub(p.Uploaded) > oldPackageLasts {
			keep = i
		}
	}
	if keep == 0 {
		return nil
	}
	// Welcomes for the old keys may have arrived while we were away.
	if err := c.readWelcomes(ctx); err != nil || c.door.parkedFor(record.Packages[:keep]) {
		return err
	}
	record.Packages = slices.Delete(record.Packages, 0, keep)
	return c.saveInstallation(ctx)
}
