-- Each rules version has its own ranking.
DROP TRIGGER tally_insert;
DROP TRIGGER tally_delete;
DROP TRIGGER tally_update;
DROP TABLE tally;
DROP INDEX ranking;

-- An index implicitly ends with the id, so of equal scores the earlier ranks higher.
CREATE INDEX ranking ON scores (game, rules, score DESC);

-- A histogram of scores. Ranks and page offsets are computed from it, because a million runs have
-- only a few thousand distinct scores. Triggers maintain it, also through manual edits.
CREATE TABLE score_counts (
    game      TEXT    NOT NULL,
    rules     INTEGER NOT NULL,
    score     INTEGER NOT NULL,
    run_count INTEGER NOT NULL,
    PRIMARY KEY (game, rules, score DESC)
) STRICT, WITHOUT ROWID;

INSERT INTO score_counts SELECT game, rules, score, count(*) FROM scores GROUP BY game, rules, score;

-- An inverted index that finds the runs of which a submission may be a copy.
CREATE TABLE similarity_keys (
    start_hash INTEGER NOT NULL,
    key        INTEGER NOT NULL,
    score_id   INTEGER NOT NULL,
    PRIMARY KEY (start_hash, key, score_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX similarity_keys_by_score ON similarity_keys (score_id);

CREATE TRIGGER scores_insert AFTER INSERT ON scores BEGIN
    INSERT INTO score_counts VALUES (new.game, new.rules, new.score, 1)
        ON CONFLICT DO UPDATE SET run_count = run_count + 1;
END;

CREATE TRIGGER scores_delete AFTER DELETE ON scores BEGIN
    UPDATE score_counts SET run_count = run_count - 1
        WHERE game = old.game AND rules = old.rules AND score = old.score;
    DELETE FROM similarity_keys WHERE score_id = old.id;
END;

CREATE TRIGGER scores_update AFTER UPDATE OF game, rules, score ON scores BEGIN
    UPDATE score_counts SET run_count = run_count - 1
        WHERE game = old.game AND rules = old.rules AND score = old.score;
    INSERT INTO score_counts VALUES (new.game, new.rules, new.score, 1)
        ON CONFLICT DO UPDATE SET run_count = run_count + 1;
END;
