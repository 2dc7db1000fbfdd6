-- +goose Up

-- The payments that an x402 seller is serving or has lately served.
CREATE TABLE sales (
    payment    TEXT PRIMARY KEY,
    expires_at BIGINT NOT NULL,
    body       TEXT NOT NULL
);
CREATE INDEX sales_by_expiry ON sales (expires_at);
