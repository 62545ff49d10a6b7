-- The index of conversations. It is only a cache: to change it, raise FORMAT in mod.rs, and it is built anew.
-- Times are in milliseconds since 1970.

-- One row. `stamp` changes whenever the ledger would. `kept_on` is the day on which origins were last copied to the
-- history, and is NULL while there are writes whose origins have not been.
CREATE TABLE state (stamp INTEGER NOT NULL, kept_on TEXT);
INSERT INTO state VALUES (random(), NULL);

CREATE TABLE transcript (
  key TEXT PRIMARY KEY,
  -- Empty for one of a hidden project, of which only the version is noted.
  path TEXT NOT NULL,
  -- NULL while it is being read, so that one whose reading was cut short is read anew.
  version TEXT,
  -- As JSON. NULL if nothing was said in it, or it is hidden.
  conversation TEXT
) WITHOUT ROWID;

-- Where to go on when a large transcript grows.
CREATE TABLE bookmark (transcript TEXT PRIMARY KEY, packed BLOB NOT NULL);

CREATE TABLE block (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  transcript TEXT NOT NULL,
  first INTEGER NOT NULL,
  passages INTEGER NOT NULL,
  latest INTEGER NOT NULL
);
CREATE INDEX block_by_transcript ON block (transcript, first);

-- Apart from `block`, which a search goes through.
CREATE TABLE block_text (id INTEGER PRIMARY KEY, packed BLOB NOT NULL);

-- A passage's rowid is its block's id times 256, plus its number in the block.
CREATE VIRTUAL TABLE passage USING fts5(terms, content = '', contentless_delete = 1, detail = none, tokenize = ascii);
-- Gathering 16 MB before writing makes a first index three times as fast as the default does.
INSERT INTO passage (passage, rank) VALUES ('hashsize', 16777216);

CREATE TABLE evidence (
  transcript TEXT NOT NULL,
  -- The hash of the file's path or, if no file is named, of the agent's id or of "mcp".
  subject TEXT NOT NULL,
  deed TEXT NOT NULL,
  time INTEGER NOT NULL,
  wording TEXT NOT NULL,
  turn INTEGER,
  prompt TEXT,
  after_web INTEGER NOT NULL
);
CREATE INDEX evidence_by_transcript ON evidence (transcript);

-- The sorted hashes of some lines. Every conversation loads much the same ones.
CREATE TABLE wording (id TEXT PRIMARY KEY, lines BLOB NOT NULL);
