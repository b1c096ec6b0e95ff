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

MIGRATIONS: tuple[str, ...] = (_FIRST,)
"""A file's `user_version` counts the steps that it has been through."""
