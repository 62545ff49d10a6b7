-- From format 1 to format 2.

-- The days that the history has lived through, numbered in the order that they were met. See retention.rs.
CREATE TABLE day (number INTEGER PRIMARY KEY, since_epoch INTEGER NOT NULL UNIQUE);

-- The number of the day on which it was recorded. Format 1 did not note that, so its operations age from the upgrade.
ALTER TABLE operation ADD COLUMN seen_on INTEGER;

-- Of the row as it was written, so that damage is found without unpacking it. Rows of format 1 have none.
ALTER TABLE content ADD COLUMN checksum INTEGER;

-- In format 1 a note's index line had no mark of its own. See write/review/upgrade.rs.
INSERT INTO meta SELECT 'rows_lack_lines', 'true' WHERE EXISTS (SELECT 1 FROM mark);

-- The turn that each item came from, as JSON. See origins.rs.
CREATE TABLE origin (item TEXT PRIMARY KEY, record TEXT NOT NULL);
