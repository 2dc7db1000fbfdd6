-- +goose Up

-- Every statement suits both SQLite and PostgreSQL.
-- Times are Unix milliseconds. Amounts are decimal text, because AZL overflows 64 bits.

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- A listing merges one index range for each state that it wants, so it reads
-- no more than a page however the states are spread. Every key is <> '': a listing
-- of one rail leaves that condition out, which keeps the planner off the wider index.
CREATE TABLE operations (
    key        TEXT PRIMARY KEY,
    state      TEXT NOT NULL,
    rail       TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    version    BIGINT NOT NULL,
    record     TEXT NOT NULL,
    result     BYTEA
);
CREATE INDEX operations_by_state ON operations (state, created_at, key) WHERE key <> '';
CREATE INDEX operations_by_rail ON operations (rail, state, created_at, key);

-- The sub-budgets that each operation counts against, with copies of the columns that a listing needs.
CREATE TABLE operation_budgets (
    key        TEXT NOT NULL REFERENCES operations (key),
    budget     TEXT NOT NULL,
    state      TEXT NOT NULL,
    rail       TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (key, budget)
);
CREATE INDEX operations_by_budget ON operation_budgets (budget, state, created_at, key) WHERE key <> '';
CREATE INDEX operations_by_budget_and_rail ON operation_budgets (budget, rail, state, created_at, key);

CREATE TABLE attempts (
    operation TEXT NOT NULL REFERENCES operations (key),
    number    BIGINT NOT NULL,
    round     BIGINT NOT NULL,
    lane      TEXT NOT NULL,
    sequence  BIGINT NOT NULL,
    reference TEXT NOT NULL,
    payload   BYTEA NOT NULL,
    signed_at BIGINT NOT NULL,
    PRIMARY KEY (operation, number)
);
CREATE INDEX attempts_by_lane ON attempts (lane, sequence) WHERE lane <> '';

CREATE TABLE commitments (
    name   TEXT PRIMARY KEY,
    record TEXT NOT NULL
);

CREATE TABLE approvals (
    subject    TEXT PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    expires_at BIGINT NOT NULL,
    record     TEXT NOT NULL
);

-- A meter is one quantity that a cap can limit. Its readings are running totals,
-- so that the sum over any window is the difference of two rows. The latest
-- reading is in the meter itself.
CREATE TABLE meters (
    name    TEXT PRIMARY KEY,
    held    TEXT NOT NULL,
    spent   TEXT NOT NULL,
    read_at BIGINT NOT NULL
);
CREATE TABLE meter_readings (
    meter   TEXT NOT NULL,
    read_at BIGINT NOT NULL,
    spent   TEXT NOT NULL,
    PRIMARY KEY (meter, read_at)
);

CREATE TABLE notes (
    scope TEXT NOT NULL,
    item  TEXT NOT NULL,
    done  BOOLEAN NOT NULL,
    body  TEXT NOT NULL,
    PRIMARY KEY (scope, item)
);
CREATE INDEX notes_by_progress ON notes (scope, done, item);

-- The payments that an x402 seller is serving or has lately served.
CREATE TABLE sales (
    payment    TEXT PRIMARY KEY,
    expires_at BIGINT NOT NULL,
    body       TEXT NOT NULL
);
CREATE INDEX sales_by_expiry ON sales (expires_at);
