CREATE TABLE scores (
    id          INTEGER PRIMARY KEY,
    game        TEXT    NOT NULL,
    name        TEXT    NOT NULL,
    score       INTEGER NOT NULL,
    ticks       INTEGER NOT NULL,
    won         INTEGER NOT NULL,
    -- The rules version and level hash that the run was verified with.
    rules       INTEGER NOT NULL,
    levels      INTEGER NOT NULL,
    fingerprint INTEGER NOT NULL,
    submitted   INTEGER NOT NULL DEFAULT (CAST(strftime('%s') AS INTEGER)),
    -- Last, so that reading the other columns loads no overflow pages.
    replay      BLOB    NOT NULL,
    UNIQUE (game, fingerprint)
) STRICT;

CREATE INDEX ranking ON scores (game, score DESC);

CREATE TABLE tally (
    game  TEXT    NOT NULL,
    score INTEGER NOT NULL,
    runs  INTEGER NOT NULL,
    PRIMARY KEY (game, score DESC)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER tally_insert AFTER INSERT ON scores BEGIN
    INSERT INTO tally VALUES (new.game, new.score, 1) ON CONFLICT DO UPDATE SET runs = runs + 1;
END;

CREATE TRIGGER tally_delete AFTER DELETE ON scores BEGIN
    UPDATE tally SET runs = runs - 1 WHERE game = old.game AND score = old.score;
END;

CREATE TRIGGER tally_update AFTER UPDATE OF game, score ON scores BEGIN
    UPDATE tally SET runs = runs - 1 WHERE game = old.game AND score = old.score;
    INSERT INTO tally VALUES (new.game, new.score, 1) ON CONFLICT DO UPDATE SET runs = runs + 1;
END;
