-- Format 1 of a study's store. docs/store.md describes it.

CREATE TABLE study (
    simulated INTEGER NOT NULL,
    secret    TEXT NOT NULL,  -- the open links are derived from it
    address   TEXT NOT NULL,  -- where it was last served, for printing links
    reviewing INTEGER NOT NULL  -- whether `tprlab review` has opened the reviews of its texts
);

-- The protocol, texts, MT and engine identities, each time they changed.
CREATE TABLE designs (
    version INTEGER PRIMARY KEY,
    created REAL NOT NULL,  -- seconds since 1970 on the server, like all times outside `events`
    tprlab  TEXT NOT NULL,
    design  TEXT NOT NULL
);

CREATE TABLE participants (
    id             TEXT PRIMARY KEY,
    token          TEXT NOT NULL UNIQUE,
    "group"        TEXT NOT NULL,
    slot           INTEGER NOT NULL,
    version        INTEGER NOT NULL REFERENCES designs,
    schedule       TEXT NOT NULL,
    standing       TEXT NOT NULL DEFAULT 'active',  -- or 'dropped', 'withdrawn'
    claim          TEXT UNIQUE,  -- makes a repeated sign-up the same sign-up
    recruitment_id TEXT,
    consented      REAL,
    last_seen      REAL,
    load           INTEGER NOT NULL DEFAULT 0,  -- the newest page load, which alone may go on
    recorded       INTEGER NOT NULL DEFAULT 0   -- bytes received, for the limit
);

CREATE TABLE events (
    participant TEXT NOT NULL REFERENCES participants,
    load        INTEGER NOT NULL,
    seq         INTEGER NOT NULL,
    time        REAL NOT NULL,
    wall        REAL NOT NULL,
    kind        TEXT NOT NULL,
    step        INTEGER,
    segment     INTEGER,
    visit       INTEGER,
    field       TEXT,
    origin      TEXT,
    offset      INTEGER,
    end         INTEGER,
    removed     TEXT,
    inserted    TEXT,
    text        TEXT,
    ref         INTEGER,
    detail      TEXT,
    PRIMARY KEY (participant, load, seq)
) WITHOUT ROWID;

CREATE TRIGGER events_are_raw BEFORE UPDATE ON events
BEGIN
    SELECT RAISE(ABORT, 'events cannot be changed');
END;

-- When the end of each step reached the server, whose clock opens the next sitting.
CREATE TABLE finished_steps (
    participant TEXT NOT NULL REFERENCES participants,
    step        INTEGER NOT NULL,
    stored      REAL NOT NULL,
    PRIMARY KEY (participant, step)
) WITHOUT ROWID;

CREATE TRIGGER note_finish AFTER INSERT ON events WHEN new.kind = 'finish'
BEGIN
    INSERT OR IGNORE INTO finished_steps VALUES (new.participant, new.step, strftime('%s'));
END;

-- Confirmed translations in the order of their arrival, which is the order that engines learn in.
CREATE TABLE confirmations (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    participant TEXT NOT NULL REFERENCES participants,
    step        INTEGER NOT NULL,
    segment     INTEGER NOT NULL,
    text        TEXT NOT NULL
);

CREATE TRIGGER note_confirmation AFTER INSERT ON events WHEN new.kind = 'confirm'
BEGIN
    INSERT OR IGNORE INTO confirmations (participant, step, segment, text)
    VALUES (new.participant, new.step, new.segment, new.text);
END;
