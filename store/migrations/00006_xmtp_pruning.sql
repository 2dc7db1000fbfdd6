-- +goose Up

-- When a message that need not stay was stored, in Unix nanoseconds. It is 0 for one that stays.
ALTER TABLE xmtp_messages ADD COLUMN transient_since BIGINT NOT NULL DEFAULT 0;
CREATE INDEX xmtp_messages_transient ON xmtp_messages (owner, transient_since) WHERE transient_since > 0;

-- The fingerprints of deleted messages, by which a repeat is still dropped.
CREATE TABLE xmtp_pruned (
    owner       BIGINT NOT NULL,
    fingerprint BYTEA NOT NULL,
    PRIMARY KEY (owner, fingerprint)
);
