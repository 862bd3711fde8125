-- Keyed hashes by which a new row finds later mail that was read before it, and whose news fitted no row then.
CREATE TABLE early_news (
    clue BLOB NOT NULL,
    sent_at REAL NOT NULL,
    message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    PRIMARY KEY (clue, sent_at, message_id)
) WITHOUT ROWID;
CREATE INDEX early_news_by_message ON early_news (message_id);
