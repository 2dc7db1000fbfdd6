package mls

// A groupContext is what all members of an epoch agree on.
type groupContext struct {
	id                            []byte
	epoch                         uint64
	treeHash, confirmedTranscript []byte
	extensions                    Extensions
}

func readContext(r *reader) groupContext {
	r.expect("the protocol version", protocolVersion)
	r.expect("the ciphersuite", cipherSuite)
	return groupContext{r.vec(), r.u64(), r.vec(), r.vec(), readExtensions(r, inGroup)}
}

func (c groupContext) bytes() []byte {
	return writer{}.u16(protocolVersion).u16(cipherSuite).vec(c.id).u64(c.epoch).
		vec(c.treeHash).vec(c.confirmedTranscript).extensions(c.extensions)
}

// noSecret stands for the pre-shared keys, which XMTP refuses, and for the secret of a commit without a path.
var noSecret = make([]byte, secretSize)

func joinerSecret(initSecret, commitSecret, context []byte) []byte {
	return expandWithLabel(extract(initSecret, commitSecret), "joiner", context, secretSize)
}

func welcomeKey(joiner, psk []byte) aeadKey {
	return deriveAEADKey(deriveSecret(extract(joiner, psk), "welcome"), nil)
}

type epochSecrets struct{ senderData, encryption, confirmation, authenticator, init []byte }

func deriveEpoch(joiner, psk, context []byte) epochSecrets {
	secret := expandWithLabel(extract(joiner, psk), "epoch", context, secretSize)
	return epochSecrets{
		senderData:    deriveSecret(secret, "sender data"),
		encryption:    deriveSecret(secret, "encryption"),
		confirmation:  deriveSecret(secret, "confirm"),
		authenticator: deriveSecret(secret, "authentication"),
		init:          deriveSecret(secret, "init"),
	}
}

// confirmedTranscript extends the transcript by a commit: its wire format and FramedContent, and their signature.
func confirmedTranscript(interim, framed, signature []byte) []byte {
	return hash(writer{}.raw(interim).raw(framed).vec(signature))
}

func interimTranscript(confirmed, confirmationTag []byte) []byte {
	return hash(writer{}.raw(confirmed).vec(confirmationTag))
}
