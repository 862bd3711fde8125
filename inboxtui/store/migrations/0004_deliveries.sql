-- What each sink holds of each accepted candidate. A row outlives a candidate that undo deleted, so that its item
-- can be taken back; it holds no wording.
CREATE TABLE deliveries (
    id INTEGER PRIMARY KEY,
    candidate_id INTEGER NOT NULL,
    sink TEXT NOT NULL,
    uid TEXT NOT NULL,
    kind TEXT NOT NULL,                    -- the kind for which this sink was chosen
    accepted_at REAL NOT NULL,
    state TEXT NOT NULL DEFAULT 'absent',  -- 'absent', 'present', or by the owner's hand 'changed' or 'removed'
    content BLOB,                          -- what the sink held after our last write
    done INTEGER NOT NULL DEFAULT 0,       -- we completed it there
    doing TEXT NOT NULL DEFAULT '',        -- a change that may or may not have happened: 'write', 'mark' or 'remove'
    intent BLOB,                           -- the content that this write would leave
    wanted BLOB,                           -- the item that the sink was last brought in line with
    revision INTEGER NOT NULL DEFAULT -1,  -- and its candidate's revision then
    error TEXT NOT NULL DEFAULT '',
    UNIQUE (candidate_id, sink)
);
