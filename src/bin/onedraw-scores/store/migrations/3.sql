-- A flag instead of a count: SQLite stores 0 and 1 in the record's header, so reading this column
-- loads none of the overflow pages of the replay before it.
ALTER TABLE scores ADD COLUMN has_second_player INTEGER NOT NULL DEFAULT 0;
