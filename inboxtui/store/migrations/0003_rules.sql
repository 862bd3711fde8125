-- Rules live in config.toml, and these tables know them by name.

CREATE TABLE rule_starts (
    rule TEXT PRIMARY KEY,
    since_at REAL NOT NULL     -- when it was turned on
) WITHOUT ROWID;

-- Mail that the rules have still to look at.
CREATE TABLE rule_queue (
    message_id INTEGER PRIMARY KEY REFERENCES messages,
    due_at REAL NOT NULL DEFAULT 0,
    stalls INTEGER NOT NULL DEFAULT 0  -- tries in a row that found the model or the account out of reach
);
CREATE INDEX rule_queue_by_time ON rule_queue (due_at);
-- A mail is queued in the transaction that takes it in, so no crash can come between the two.
CREATE TRIGGER rule_queue_arrival AFTER UPDATE OF arrived_at ON messages
WHEN OLD.arrived_at IS NULL AND NEW.arrived_at IS NOT NULL AND NOT NEW.first_sync AND EXISTS (SELECT 1 FROM rule_starts)
BEGIN
    INSERT OR IGNORE INTO rule_queue (message_id) VALUES (NEW.id);
END;

CREATE TABLE rule_decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    message_id INTEGER NOT NULL REFERENCES messages,
    rule TEXT NOT NULL,
    account TEXT NOT NULL,
    state TEXT NOT NULL,       -- 'missed', 'proposed', 'applied', 'dismissed' or 'acted'
    probability REAL,          -- NULL where no model was asked
    threshold REAL NOT NULL,
    model TEXT NOT NULL,
    decided_at REAL NOT NULL,
    UNIQUE (message_id, rule)
);
CREATE INDEX rule_decisions_by_state ON rule_decisions (state, rule);

CREATE TABLE rule_marks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    rule TEXT NOT NULL,
    message_id INTEGER NOT NULL REFERENCES messages,
    yes INTEGER NOT NULL,
    UNIQUE (rule, message_id)
);

CREATE TABLE rule_lessons (
    rule TEXT PRIMARY KEY,
    encoder TEXT NOT NULL,     -- its fingerprint
    question BLOB NOT NULL,    -- a hash of the question and of how mail was read
    marks BLOB NOT NULL,       -- a hash of the marks
    weights BLOB NOT NULL      -- empty if too few of the marked mails could be fetched
);

CREATE TABLE rule_answers (
    identity BLOB NOT NULL,
    fingerprint BLOB NOT NULL,
    probability REAL NOT NULL,
    model TEXT NOT NULL,
    reason TEXT NOT NULL,      -- empty without keep_reasons
    PRIMARY KEY (identity, fingerprint)
) WITHOUT ROWID;

CREATE TABLE rule_errors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    message_id INTEGER REFERENCES messages,
    rule TEXT NOT NULL,
    sentence TEXT NOT NULL,
    failed_at REAL NOT NULL
);

CREATE TABLE rule_days (
    day TEXT PRIMARY KEY,      -- local
    mails INTEGER NOT NULL,
    matched INTEGER NOT NULL,
    failed INTEGER NOT NULL,
    asked INTEGER NOT NULL,
    cached INTEGER NOT NULL,
    seconds REAL NOT NULL
) WITHOUT ROWID;
