"""The tables of a club file. A released step is never edited: a change is a further step."""

APPLICATION_ID = 0x50414946  # "PAIF"

_FIRST = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value BLOB NOT NULL);
CREATE TABLE aliases (name TEXT PRIMARY KEY, member TEXT NOT NULL);
CREATE TABLE seasons (name TEXT PRIMARY KEY, first_day TEXT, last_day TEXT);
CREATE TABLE penalties (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player TEXT NOT NULL,
    points REAL NOT NULL,
    reason TEXT NOT NULL,
    date TEXT NOT NULL,
    kind TEXT NOT NULL,
    cancelled INTEGER NOT NULL
);
CREATE TABLE drafts (id TEXT PRIMARY KEY, saved TEXT NOT NULL, data BLOB NOT NULL);

-- Each file as it was given, compressed.
CREATE TABLE uploads (
    id INTEGER PRIMARY KEY,
    digest BLOB NOT NULL UNIQUE,
    name TEXT NOT NULL,
    data BLOB NOT NULL
);

-- What a game is made from. `document` is the game as Paifu's JSON, compressed, or NULL where the
-- upload is that one game. `date` and `players` may have come from another copy of it.
CREATE TABLE originals (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    upload INTEGER NOT NULL REFERENCES uploads,
    source TEXT NOT NULL,
    date TEXT,
    players BLOB NOT NULL,
    correction BLOB,
    identity BLOB NOT NULL,
    document BLOB
);
CREATE INDEX originals_by_upload ON originals (upload);

-- From here on, all but `id` and `removed` can be made again from the originals.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    removed INTEGER NOT NULL DEFAULT 0,
    edition INTEGER NOT NULL DEFAULT 0,
    key TEXT NOT NULL UNIQUE,
    version TEXT NOT NULL,
    date TEXT,
    title TEXT NOT NULL,
    kind TEXT NOT NULL,
    rules TEXT NOT NULL,
    depth TEXT NOT NULL,
    finished INTEGER NOT NULL,
    findings INTEGER NOT NULL
);
CREATE INDEX games_by_date ON games (date);
CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    anonymous INTEGER NOT NULL,
    score INTEGER,
    place INTEGER,
    result REAL,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_name ON seats (name);
CREATE TABLE marks (
    mark INTEGER NOT NULL,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (mark, game)
) WITHOUT ROWID;

-- A game's tidy rows, as `packing` writes them. Each kind has its own table, so that standings
-- never read the pages that hold hands.
CREATE TABLE packed_games (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, count INTEGER, data BLOB
);
CREATE TABLE packed_seats (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, count INTEGER, data BLOB
);
CREATE TABLE packed_hands (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, count INTEGER, data BLOB
);
CREATE TABLE packed_patterns (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, count INTEGER, data BLOB
);
CREATE TABLE packed_notes (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    model TEXT NOT NULL,
    count INTEGER,
    data BLOB
);
CREATE TABLE reviews (
    game INTEGER PRIMARY KEY REFERENCES packed_notes ON DELETE CASCADE, data BLOB NOT NULL
);
"""

_SECOND = """
-- `first_release` reads these, once all steps are taken, and drops them.
ALTER TABLE originals RENAME TO first_originals;
ALTER TABLE penalties RENAME TO first_penalties;

-- Each import and each decision of the organiser. `uid` names it in any club. `changed` is when
-- it was last undone or redone, and `brought_by` the import of the export that it came in.
CREATE TABLE history (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE,
    made TEXT NOT NULL,
    kind TEXT NOT NULL,
    decision BLOB NOT NULL,
    undone INTEGER NOT NULL,
    changed TEXT,
    brought_by INTEGER REFERENCES history
);
CREATE INDEX history_by_kind ON history (kind);
CREATE VIEW in_force AS SELECT h.* FROM history h LEFT JOIN history i ON i.id = h.brought_by
    WHERE NOT h.undone AND i.undone IS NOT 1;
CREATE TABLE concerns (
    entry INTEGER NOT NULL REFERENCES history ON DELETE CASCADE,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    UNIQUE (entry, game)
);
CREATE INDEX concerns_by_game ON concerns (game);

-- Each telling of a game that an import brought. `document` is Paifu's JSON, compressed. The
-- other columns are those of `originals.Origin`.
CREATE TABLE copies (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    entry INTEGER NOT NULL REFERENCES history,
    upload INTEGER NOT NULL REFERENCES uploads,
    source TEXT NOT NULL,
    file TEXT NOT NULL,
    sheet INTEGER,
    place TEXT NOT NULL,
    alone INTEGER NOT NULL,
    chosen INTEGER NOT NULL,
    leads INTEGER NOT NULL,
    change TEXT NOT NULL,
    document BLOB NOT NULL
);
CREATE INDEX copies_by_game ON copies (game);
CREATE INDEX copies_by_entry ON copies (entry, change);
CREATE INDEX copies_by_upload ON copies (upload);
CREATE INDEX copies_by_file ON copies (file);
CREATE INDEX copies_by_sheet ON copies (sheet) WHERE sheet IS NOT NULL;

-- Whether `game` is `other` over again. It holds while `entry` is in force, or without one, always.
CREATE TABLE overlaps (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    other INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    verdict TEXT NOT NULL,
    entry INTEGER REFERENCES history ON DELETE CASCADE
);
CREATE INDEX overlaps_by_game ON overlaps (game);
CREATE INDEX overlaps_by_other ON overlaps (other);

-- A review with all its decisions, which are fifty times its notes, for the latest few games.
CREATE TABLE whole_reviews (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL UNIQUE REFERENCES packed_notes ON DELETE CASCADE,
    data BLOB NOT NULL
);
DELETE FROM packed_notes;

-- Aliases, seasons and all of a game but its `id` and `key` now follow from the above.
ALTER TABLE games RENAME COLUMN removed TO state;
ALTER TABLE games ADD COLUMN source TEXT;
ALTER TABLE games ADD COLUMN correction BLOB;
ALTER TABLE games ADD COLUMN facts BLOB;
DELETE FROM marks;
CREATE INDEX marks_by_game ON marks (game);
INSERT INTO settings VALUES ('id', '"' || lower(hex(randomblob(16))) || '"');
"""

MIGRATIONS: tuple[str, ...] = (_FIRST, _SECOND)
"""A file's `user_version` counts the steps that it has been through."""
