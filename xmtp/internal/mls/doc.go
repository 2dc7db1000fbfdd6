// Package mls is Messaging Layer Security (RFC 9420) as XMTP uses it. It has had no independent audit.
//
//	var ratchets mls.MemoryRatchets
//	group, inviter, update, err := mls.Join(packageKeys, welcome)
//	ratchets.Apply(update)
//
//	received, update, err := group.Process(&ratchets, message)
//	ratchets.Apply(update)
//	if received.Commit != nil && allowed(received.Commit) {
//		group, update, err = group.Merge(&ratchets, received.Commit)
//		ratchets.Apply(update)
//	}
//
// # State
//
// No call changes anything. Each returns what is to be saved, so a failed message or a rolled-back transaction leaves no trace.
//
//   - A [Group] holds the tree and changes only with the epoch. Save it after [Create], [Join] and [Group.Merge], and cache it.
//   - Ratchet records, in a table keyed by group and [RatchetID], are read through [Ratchets] and changed by an [Update].
//     A message reads one record and rewrites it. A sender's first in an epoch also touches two for each level of the tree.
//   - Our own [StagedCommit] is saved from [Group.Commit] until it has won or lost.
//   - [PackageKeys] are saved for as long as welcomes may name the package.
//
// All four hold secrets and must be sealed on disk. They print as redacted. The signature key is in none of them.
// For each group, one call and the saving of its update must finish before the next call starts, or a key could be used twice.
// Used secrets are deleted from what is saved; Go gives no way to wipe every copy from memory.
// Slices that the package returns share memory with the group: do not change them.
//
// # What the caller checks
//
// MLS ties each message to a leaf's signature key. Whether that key belongs to the leaf's identity, and whether a commit is
// permitted, is for the caller to decide from [Member] and [StagedCommit]. Our own messages cannot be decrypted
// ([ErrOwnMessage]), so recognise them by their bytes before [Group.Process]. Skip a message after any error but [ErrStorage].
//
// # Profile
//
// The ciphersuite is 0x0003, credentials are basic, every message is a PrivateMessage, and welcomes carry the tree.
// Commits hold Add, Remove and GroupContextExtensions by value. Keys are updated by a commit's path: an Update proposal could
// only be committed by reference, and proposals that stand alone are authenticated and then ignored. Pre-shared keys, external
// commits and exporters are left out.
//
// Where OpenMLS as XMTP builds it and the RFC differ, verdicts follow OpenMLS, because a member who judges a commit otherwise
// forks. Identical proposals count once; ReInit passes and does nothing; lifetimes in commits and trees are not checked;
// added leaves are held to the old extensions; Ed25519 points of small order are refused; bytes after a message are ignored.
// So a message can be replayed with other bytes: its key is gone by then.
//
// An application message may be [PastEpochs] late, overtaken by 4 from its sender, or 1000 ahead. Input is limited by
// [MaxMessageSize], [MaxLeaves], and 256 entries in a list of extensions or capabilities.
//
// # Test vectors
//
// The tests run the IETF working group's vectors for the ciphersuite. These parts do not apply: psk_secret; the exporter,
// external, membership and resumption secrets of key-schedule; the PublicMessage half of message-protection; and
// passive-client commits from the first with a pre-shared key or a proposal by reference, which must be refused.
// The passive-client cases use pre-shared keys in welcomes, trees sent apart and PublicMessage, so the tests supply those.
package mls
