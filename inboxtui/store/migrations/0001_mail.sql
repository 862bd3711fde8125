-- Times named *_at are Unix seconds. BLOB columns hold keyed hashes.

CREATE TABLE state (
    name TEXT PRIMARY KEY,
    value NOT NULL
) WITHOUT ROWID;
INSERT INTO state VALUES ('revision', 0);

CREATE TABLE mailboxes (
    account TEXT NOT NULL,
    mailbox TEXT NOT NULL,
    since_at REAL NOT NULL,  -- where the first sync began
    cursor TEXT,
    synced_at REAL,
    PRIMARY KEY (account, mailbox)
) WITHOUT ROWID;

CREATE TABLE messages (
    id INTEGER PRIMARY KEY,
    identity BLOB NOT NULL UNIQUE,
    date TEXT NOT NULL,
    sender BLOB,
    thread BLOB,
    account TEXT,            -- whose watcher took it in; NULL for mail that was imported or only browsed
    arrived_at REAL,         -- when that watcher saw it
    received_at REAL,        -- when the server did
    first_sync INTEGER NOT NULL DEFAULT 0,
    extract_at REAL,         -- when to extract it next; NULL once it needs no more
    attempts INTEGER NOT NULL DEFAULT 0,
    outcome TEXT,
    reason TEXT NOT NULL DEFAULT '',
    handled_at REAL,
    seconds REAL
);
CREATE INDEX messages_waiting ON messages (account, first_sync, received_at DESC) WHERE extract_at IS NOT NULL;
CREATE INDEX messages_by_arrival ON messages (arrived_at);
CREATE INDEX messages_by_handling ON messages (handled_at);
CREATE INDEX messages_failed ON messages (handled_at) WHERE outcome = 'error';
CREATE INDEX messages_by_sender ON messages (sender);
CREATE INDEX messages_by_thread ON messages (thread);

CREATE TABLE locations (
    account TEXT NOT NULL,
    mailbox TEXT NOT NULL,
    key TEXT NOT NULL,
    message_id INTEGER NOT NULL REFERENCES messages,
    PRIMARY KEY (account, mailbox, key)
) WITHOUT ROWID;
CREATE INDEX locations_by_message ON locations (message_id);

CREATE TABLE candidates (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    message_id INTEGER NOT NULL REFERENCES messages,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    due TEXT,
    starts TEXT,
    ends TEXT,
    place TEXT NOT NULL DEFAULT '',
    confidence REAL NOT NULL,
    score REAL NOT NULL,     -- the confidence before learning
    evidence TEXT NOT NULL,
    source TEXT NOT NULL,
    calendar BLOB,
    sequence INTEGER NOT NULL DEFAULT 0,
    cancelled INTEGER NOT NULL DEFAULT 0,
    relative INTEGER NOT NULL DEFAULT 0,
    changed INTEGER NOT NULL DEFAULT 0,
    elsewhere TEXT NOT NULL DEFAULT '',
    found_kind TEXT NOT NULL,  -- as extracted, so that an edited candidate still knows its duplicates
    found_text TEXT NOT NULL,
    found_due TEXT,
    fingerprint BLOB NOT NULL, -- of found_text, which it outlives
    status TEXT NOT NULL DEFAULT 'pending',
    created_at REAL NOT NULL,
    decided_at REAL,
    snoozed_until REAL,
    lesson INTEGER NOT NULL DEFAULT 0,  -- 1 right, -1 wrong, 0 teaches nothing
    corrected_at REAL,
    purged INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX candidates_by_status ON candidates (status, purged, snoozed_until);
CREATE INDEX candidates_by_message ON candidates (message_id);
CREATE INDEX candidates_by_calendar ON candidates (calendar) WHERE calendar IS NOT NULL;
CREATE INDEX candidates_by_revision ON candidates (revision);
CREATE INDEX candidates_teaching ON candidates (decided_at) WHERE lesson != 0;
CREATE INDEX candidates_corrected ON candidates (corrected_at) WHERE corrected_at IS NOT NULL;

-- Revisions let a front end reread only what changed.
CREATE TRIGGER candidate_added AFTER INSERT ON candidates BEGIN
    UPDATE state SET value = value + 1 WHERE name = 'revision';
    UPDATE candidates SET revision = (SELECT value FROM state WHERE name = 'revision') WHERE id = NEW.id;
END;
CREATE TRIGGER candidate_changed AFTER UPDATE ON candidates WHEN NEW.revision = OLD.revision BEGIN
    UPDATE state SET value = value + 1 WHERE name = 'revision';
    UPDATE candidates SET revision = (SELECT value FROM state WHERE name = 'revision') WHERE id = NEW.id;
END;
CREATE TRIGGER candidate_removed AFTER DELETE ON candidates BEGIN
    UPDATE state SET value = value + 1 WHERE name = 'revision';
END;

CREATE TABLE senders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    sender BLOB NOT NULL UNIQUE,
    address TEXT NOT NULL,   -- empty when the sender was muted with no server to ask
    choice TEXT NOT NULL
);

CREATE TABLE steps (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    label TEXT NOT NULL,
    taken_at REAL NOT NULL
);
CREATE TABLE step_rows (
    id INTEGER PRIMARY KEY,
    step_id INTEGER NOT NULL REFERENCES steps ON DELETE CASCADE,
    table_name TEXT NOT NULL,
    row_id INTEGER NOT NULL,
    undo TEXT NOT NULL,      -- 'update', 'insert' or 'delete'
    before TEXT NOT NULL     -- a JSON object of columns
);
CREATE INDEX step_rows_by_step ON step_rows (step_id);
CREATE INDEX step_rows_by_row ON step_rows (table_name, row_id);
