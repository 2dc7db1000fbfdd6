-- +goose Up

ALTER TABLE looks ADD COLUMN interrupted BOOLEAN NOT NULL DEFAULT FALSE;

-- The processes that run an AZZLE role, and how many tasks each makes room for. A row outlasts
-- its expiry, which is in Unix milliseconds, so that a role that has just stopped still gets its mail.
CREATE TABLE role_members (
    scope      TEXT NOT NULL,
    name       TEXT NOT NULL,
    crew       TEXT NOT NULL,
    seats      BIGINT NOT NULL,
    refusal    TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (scope, name)
);

-- The tasks that a fleet is considering, and those that wait in line for that.
CREATE TABLE role_seats (
    scope  TEXT NOT NULL,
    item   TEXT NOT NULL,
    seated BOOLEAN NOT NULL,
    number BIGINT NOT NULL,
    PRIMARY KEY (scope, item)
);
CREATE INDEX role_seats_in_line ON role_seats (scope, seated, number);

-- Messages that one role took from the wallet's inbox for another, or could not handle yet.
CREATE TABLE role_mail (
    scope      TEXT NOT NULL,
    id         TEXT NOT NULL,
    number     BIGINT NOT NULL,
    body       BYTEA NOT NULL,
    arrived_at BIGINT NOT NULL,
    PRIMARY KEY (scope, id)
);

-- What one process would keep in memory.
CREATE TABLE role_memos (
    scope  TEXT NOT NULL,
    item   TEXT NOT NULL,
    number BIGINT NOT NULL,
    body   TEXT NOT NULL,
    PRIMARY KEY (scope, item)
);
CREATE INDEX role_memos_by_age ON role_memos (scope, number);

-- Those who each get all of a wallet's messages, and what each has yet to handle.
CREATE TABLE dm_readers (
    wallet  TEXT NOT NULL,
    reader  TEXT NOT NULL,
    seen_at BIGINT NOT NULL,
    PRIMARY KEY (wallet, reader)
);
CREATE TABLE dm_unread (
    wallet TEXT NOT NULL,
    reader TEXT NOT NULL,
    number BIGINT NOT NULL,
    id     TEXT NOT NULL,
    PRIMARY KEY (wallet, reader, number)
);
CREATE INDEX dm_unread_by_id ON dm_unread (wallet, id);
ALTER TABLE dm_arrivals DROP COLUMN sender;
