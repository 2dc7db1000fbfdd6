-- +goose Up

-- Who may work on what. A lease that is given up leaves no row, so its fencing
-- numbers come from one counter. Its expiry is in Unix milliseconds, by the database's clock.
CREATE TABLE leases (
    name       TEXT PRIMARY KEY,
    fence      BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE TABLE counters (
    name  TEXT PRIMARY KEY,
    value BIGINT NOT NULL
);

-- The items that a fleet has yet to look at. An item's name is also that of its lease, and
-- its wake time is in Unix milliseconds on its loop's clock. SQLite keeps these in memory.
CREATE TABLE looks (
    name       TEXT PRIMARY KEY,
    loop_name  TEXT NOT NULL,
    queue      TEXT NOT NULL,
    item       TEXT NOT NULL,
    wall_clock BOOLEAN NOT NULL,
    due        BOOLEAN NOT NULL,
    running    BOOLEAN NOT NULL,
    failures   BIGINT NOT NULL,
    wake_at    BIGINT
);
CREATE INDEX looks_by_wake ON looks (loop_name, wake_at);
CREATE TABLE loop_clocks (
    loop_name TEXT PRIMARY KEY,
    reading   BIGINT NOT NULL
);

-- What a fleet asks of the one process that holds its wallet's XMTP installation. A row is
-- deleted when it is done, or once its answer has been read. Times are Unix milliseconds.
CREATE TABLE dm_requests (
    wallet  TEXT NOT NULL,
    number  BIGINT NOT NULL,
    kind    TEXT NOT NULL,
    peer    TEXT NOT NULL,
    body    BYTEA NOT NULL,
    answer  TEXT NOT NULL,
    made_at BIGINT NOT NULL,
    PRIMARY KEY (wallet, number)
);
CREATE INDEX dm_requests_by_line ON dm_requests (wallet, kind, peer, number);

-- What that process has received. A message that is handled loses its text, and stays a while so that it cannot come again.
CREATE TABLE dm_arrivals (
    wallet     TEXT NOT NULL,
    id         TEXT NOT NULL,
    number     BIGINT NOT NULL,
    peer       TEXT NOT NULL,
    sender     TEXT NOT NULL,
    body       BYTEA NOT NULL,
    handled_at BIGINT NOT NULL,
    PRIMARY KEY (wallet, id)
);
CREATE INDEX dm_arrivals_in_order ON dm_arrivals (wallet, handled_at, number);
