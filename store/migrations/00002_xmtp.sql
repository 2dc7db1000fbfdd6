-- +goose Up

-- Columns named "sealed" are encrypted under a key that is kept outside the store.
-- Times are Unix nanoseconds.

-- One wallet's XMTP installation, and the lease of the process that is using it.
CREATE TABLE xmtp_installations (
    owner      BIGINT PRIMARY KEY,
    address    TEXT NOT NULL UNIQUE,
    key_check  BYTEA NOT NULL,
    holder     TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    starts     BIGINT NOT NULL,
    read_to    TEXT NOT NULL
);

-- What is large and seldom changes: the installation's keys, each group's tree, and welcomes that must wait.
CREATE TABLE xmtp_records (
    owner  BIGINT NOT NULL,
    kind   TEXT NOT NULL,
    id     BYTEA NOT NULL,
    sealed BYTEA NOT NULL,
    PRIMARY KEY (owner, kind, id)
);

CREATE TABLE xmtp_conversations (
    owner   BIGINT NOT NULL,
    id      TEXT NOT NULL,
    consent TEXT NOT NULL,
    PRIMARY KEY (owner, id)
);

-- A conversation is one MLS group, or for a DM any number.
CREATE TABLE xmtp_groups (
    owner        BIGINT NOT NULL,
    id           BYTEA NOT NULL,
    conversation TEXT NOT NULL,
    active       BOOLEAN NOT NULL,
    paused_for   TEXT NOT NULL,
    unsettled    BOOLEAN NOT NULL,
    read_to      TEXT NOT NULL,
    last_at      BIGINT NOT NULL,
    PRIMARY KEY (owner, id)
);
CREATE INDEX xmtp_groups_by_conversation ON xmtp_groups (owner, conversation);
CREATE INDEX xmtp_groups_unsettled ON xmtp_groups (owner, unsettled);

CREATE TABLE xmtp_ratchets (
    owner    BIGINT NOT NULL,
    group_id BYTEA NOT NULL,
    epoch    BIGINT NOT NULL,
    node     BIGINT NOT NULL,
    sealed   BYTEA NOT NULL,
    PRIMARY KEY (owner, group_id, epoch, node)
);

-- Our messages, from before they are published until they have been read back.
CREATE TABLE xmtp_outbox (
    owner    BIGINT NOT NULL,
    group_id BYTEA NOT NULL,
    number   BIGINT NOT NULL,
    hash     BYTEA NOT NULL,
    sealed   BYTEA NOT NULL,
    PRIMARY KEY (owner, group_id, number)
);

-- A fingerprint is a keyed hash of a message's id and sender.
CREATE TABLE xmtp_messages (
    owner        BIGINT NOT NULL,
    fingerprint  BYTEA NOT NULL,
    conversation TEXT NOT NULL,
    sent_at      BIGINT NOT NULL,
    number       BIGINT NOT NULL,
    sealed       BYTEA NOT NULL,
    PRIMARY KEY (owner, fingerprint)
);
CREATE INDEX xmtp_messages_by_time ON xmtp_messages (owner, conversation, sent_at, number);

-- The messages whose handler has yet to return.
CREATE TABLE xmtp_waiting (
    owner        BIGINT NOT NULL,
    number       BIGINT NOT NULL,
    conversation TEXT NOT NULL,
    fingerprint  BYTEA NOT NULL,
    PRIMARY KEY (owner, number)
);
