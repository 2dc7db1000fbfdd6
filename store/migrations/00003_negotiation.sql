-- +goose Up

-- One AZZLE negotiation with one peer. A scope is a wallet in a market. Those that
-- are not kept are a stranger's, and the least recently used of them make room for more.
CREATE TABLE negotiations (
    scope   TEXT NOT NULL,
    peer    TEXT NOT NULL,
    id      TEXT NOT NULL,
    kept    BOOLEAN NOT NULL,
    used_at BIGINT NOT NULL,
    record  TEXT NOT NULL,
    PRIMARY KEY (scope, peer, id)
);
CREATE INDEX negotiations_by_use ON negotiations (scope, kept, used_at);

-- Our latest envelopes, which are written here before they are sent.
CREATE TABLE negotiation_outbox (
    scope    TEXT NOT NULL,
    peer     TEXT NOT NULL,
    id       TEXT NOT NULL,
    sequence BIGINT NOT NULL,
    name     TEXT NOT NULL,
    once     BOOLEAN NOT NULL,
    sent     BOOLEAN NOT NULL,
    body     BYTEA NOT NULL,
    PRIMARY KEY (scope, peer, id, sequence)
);

-- Each settlement digest serves one negotiation. Its holder is '' once that is forgotten.
CREATE TABLE negotiation_digests (
    scope  TEXT NOT NULL,
    digest TEXT NOT NULL,
    holder TEXT NOT NULL,
    PRIMARY KEY (scope, digest)
);
