-- The journal of changes to mail. The worker acts until `progress` agrees with `wanted`.
CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    message_id INTEGER NOT NULL REFERENCES messages,
    account TEXT NOT NULL,
    action TEXT NOT NULL,
    argument TEXT NOT NULL,
    rule TEXT NOT NULL,        -- empty for the owner's own key
    asked_at REAL NOT NULL,
    wanted INTEGER NOT NULL,
    progress TEXT NOT NULL DEFAULT 'absent',  -- 'absent', 'doing', 'done' or 'undoing'
    begun_at REAL NOT NULL DEFAULT 0,
    error TEXT NOT NULL DEFAULT '',
    mailbox TEXT,              -- with key: which of the mail's copies is meant, and where it now is
    key TEXT,
    origin TEXT,               -- where the mail was when it was changed; NULL if nothing needed changing
    target TEXT,
    mark TEXT,                 -- the cursor of the mailbox being added to, from just before
    made BLOB,                 -- the identity of our copy or draft, which is at made_key in target
    made_key TEXT
);
CREATE INDEX changes_by_message ON changes (message_id);
CREATE INDEX changes_unsettled ON changes (account, wanted)
    WHERE error = '' AND progress != CASE wanted WHEN 1 THEN 'done' ELSE 'absent' END;
