-- Format 1, which is released and so is never edited.

CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;

-- Bytes, compressed, each stored once. A large file is a list of chunks, which are rows here too.
CREATE TABLE content (
  id INTEGER PRIMARY KEY,
  hash BLOB NOT NULL UNIQUE,
  chunked INTEGER NOT NULL,
  data BLOB NOT NULL
);

CREATE TABLE operation (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  time INTEGER NOT NULL,
  actor TEXT NOT NULL,
  summary TEXT NOT NULL,
  sample TEXT NOT NULL,
  weight TEXT NOT NULL,
  undoes INTEGER,
  undone_by INTEGER,
  -- A large operation is committed in parts. This is the number of the last.
  part INTEGER NOT NULL,
  -- Of that part: NULL once finished, else 'recorded' or 'staged'.
  progress TEXT,
  -- A file that recovery could not merge.
  conflict TEXT
);
CREATE INDEX unfinished ON operation (id) WHERE progress IS NOT NULL;
CREATE INDEX conflicted ON operation (id) WHERE conflict IS NOT NULL;

-- A mode is as in stat(2), with the type of file; NULL means that nothing was there.
CREATE TABLE change (
  id INTEGER PRIMARY KEY,
  operation INTEGER NOT NULL REFERENCES operation ON DELETE CASCADE,
  part INTEGER NOT NULL,
  wave INTEGER NOT NULL,
  store TEXT NOT NULL,
  path TEXT NOT NULL,
  watched INTEGER NOT NULL,
  before_mode INTEGER,
  before INTEGER,
  after_mode INTEGER,
  after INTEGER
);
CREATE INDEX change_by_operation ON change (operation);
CREATE INDEX change_by_path ON change (path, operation);
CREATE INDEX change_by_store ON change (store, operation);

-- Which item became which, since a fact's id changes with its text.
CREATE TABLE lineage (
  operation INTEGER NOT NULL REFERENCES operation ON DELETE CASCADE,
  part INTEGER NOT NULL,
  before TEXT,
  after TEXT
);
CREATE INDEX lineage_by_operation ON lineage (operation);
CREATE INDEX lineage_by_before ON lineage (before) WHERE before IS NOT NULL;
CREATE INDEX lineage_by_after ON lineage (after) WHERE after IS NOT NULL;

-- The latest known version of each memory file. A file that differs from it has changed outside.
CREATE TABLE file (
  store TEXT NOT NULL,
  path TEXT NOT NULL,
  mode INTEGER NOT NULL,
  content INTEGER NOT NULL,
  stamp TEXT,
  PRIMARY KEY (store, path)
) WITHOUT ROWID;

CREATE TABLE store (id TEXT PRIMARY KEY, remembered TEXT NOT NULL, seen INTEGER NOT NULL) WITHOUT ROWID;

CREATE TABLE mark (key TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE mark_change (
  operation INTEGER NOT NULL REFERENCES operation ON DELETE CASCADE,
  part INTEGER NOT NULL,
  key TEXT NOT NULL,
  before TEXT,
  after TEXT
);
CREATE INDEX mark_change_by_operation ON mark_change (operation);

CREATE TABLE draft (key TEXT PRIMARY KEY, text TEXT NOT NULL);
