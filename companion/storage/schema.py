"""The database's shape. A released step is never edited: a change is a new step at the end."""

from companion.exchange.game_file import date_of
from companion.games.rules import Refused

APPLICATION_ID = 0x54434D50  # "TCMP"


def local_date(text: str | None) -> str | None:
    """A function for the steps' SQL. What is no date stays as it is."""
    try:
        return date_of({"date": text}, "date", old=True).isoformat()
    except Refused:
        return text


MIGRATIONS: tuple[str, ...] = (
    """
    CREATE TABLE players (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        merged_into TEXT REFERENCES players,
        last_played TEXT NOT NULL DEFAULT ''
    );
    CREATE TABLE matches (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        game TEXT NOT NULL,
        started TEXT NOT NULL,
        setup TEXT NOT NULL,
        revision INTEGER NOT NULL,
        deleted TEXT,
        finished INTEGER NOT NULL DEFAULT 0,
        provisional INTEGER NOT NULL DEFAULT 0,
        headline TEXT NOT NULL DEFAULT ''
    );
    CREATE INDEX matches_by_date ON matches (finished, started) WHERE deleted IS NULL;
    CREATE INDEX matches_deleted ON matches (deleted) WHERE deleted IS NOT NULL;
    CREATE TABLE seats (
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        player TEXT NOT NULL REFERENCES players,
        rating INTEGER,
        game TEXT NOT NULL,
        rank INTEGER,
        score INTEGER,
        strengths TEXT,
        PRIMARY KEY (match, seat)
    ) WITHOUT ROWID;
    CREATE INDEX seats_by_player ON seats (player, game, rank, score);
    CREATE TABLE events (
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
        position INTEGER NOT NULL,
        id TEXT NOT NULL,
        at TEXT NOT NULL,
        device TEXT NOT NULL,
        body TEXT NOT NULL,
        undone INTEGER,
        PRIMARY KEY (match, position)
    ) WITHOUT ROWID;
    CREATE TABLE on_table (match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE);
    CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL)
    """,
    # `started` is the date that is shown, and once that has been changed, `began` is what the
    # clock said. `played` is the stamp of the last step.
    """
    ALTER TABLE matches DROP COLUMN headline;
    ALTER TABLE matches ADD progress TEXT;
    ALTER TABLE matches ADD basis TEXT;
    ALTER TABLE matches ADD changed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE matches ADD played INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE matches ADD marks TEXT NOT NULL DEFAULT '{}';
    ALTER TABLE matches ADD began TEXT;
    ALTER TABLE seats ADD entered_as TEXT REFERENCES players;
    ALTER TABLE seats ADD rated INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE players ADD named INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE players ADD linked INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE players ADD removed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE players ADD avatar TEXT;
    ALTER TABLE players ADD pictured INTEGER NOT NULL DEFAULT 0;
    UPDATE matches SET played = 1000000 * max(0, coalesce(
        strftime('%s', coalesce((SELECT max(at) FROM events WHERE match = number), started)) + 0, 0
    ));
    UPDATE matches SET changed = max(played, 1000000 * coalesce(strftime('%s', deleted), -1) + 1);
    UPDATE seats SET entered_as = player;
    UPDATE seats SET rated = (SELECT max(played) / 1000000 + 1 FROM matches) WHERE rating;
    UPDATE players SET named = (SELECT coalesce(max(played), 0) / 1000000 + 1 FROM matches);
    UPDATE players SET linked = named WHERE merged_into IS NOT NULL;
    CREATE INDEX seats_as_entered ON seats (entered_as);
    CREATE INDEX seats_by_score ON seats (player, game, score) WHERE rank IS NOT NULL;
    CREATE TABLE diary (
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
        field TEXT NOT NULL,
        stamp INTEGER NOT NULL,
        value TEXT NOT NULL,
        PRIMARY KEY (match, field)
    ) WITHOUT ROWID;
    CREATE INDEX diary_by_series ON diary (value) WHERE field = 'series';
    CREATE INDEX diary_places ON diary (stamp, value) WHERE field = 'place';
    CREATE TABLE other_versions (
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
        body TEXT NOT NULL
    );
    CREATE INDEX other_versions_by_match ON other_versions (match);
    CREATE TABLE erased (id TEXT PRIMARY KEY, changed INTEGER NOT NULL);
    CREATE TABLE device_state (
        device TEXT NOT NULL,
        kind TEXT NOT NULL,
        match INTEGER REFERENCES matches ON DELETE CASCADE,
        value TEXT NOT NULL
    );
    CREATE INDEX device_state_by_match ON device_state (match, device, kind)
    """,
    # As exchange/upgrades.py does for files: a last round that finished a game gets its `finish`.
    """
    CREATE TABLE last_rounds AS
        SELECT match, max(position) AS position, at, device FROM events
        WHERE undone IS NULL AND body LIKE '{"type": "next_round"%' AND match IN (
            SELECT number FROM matches WHERE finished AND NOT EXISTS (
                SELECT 1 FROM events
                WHERE match = number AND undone IS NULL AND body LIKE '{"type": "finish"%'
            )
        ) GROUP BY match;
    UPDATE events SET position = -1 - position WHERE (match, position) IN (
        SELECT match, e.position FROM last_rounds l JOIN events e USING (match)
        WHERE e.position > l.position
    );
    UPDATE events SET position = -position WHERE position < 0;
    INSERT INTO events (match, position, id, at, device, body)
        SELECT match, position + 1, 'finish-of-last-round', at, device, '{"type": "finish"}'
        FROM last_rounds;
    UPDATE matches SET revision = revision + 1 WHERE number IN (SELECT match FROM last_rounds);
    DROP TABLE last_rounds
    """,
    # `fields` has a row for each change (exchange/fields.py), with no value once it is replaced.
    # Names, faces, merges, ratings, dates, places, notes, series and deletions are copied from it
    # into their columns. exchange/field_reader.py makes the same fields of an older backup.
    # A seat's `instead_of` is whom it was entered for, once they are replaced. `likeness` and
    # `totals` are explained in rows.py. With no avatars, all players are stored anew on opening,
    # which fills those in.
    """
    CREATE TABLE fields (
        kind TEXT NOT NULL,
        subject TEXT NOT NULL,
        name TEXT NOT NULL,
        at INTEGER NOT NULL,
        tag TEXT NOT NULL,
        value TEXT,
        PRIMARY KEY (kind, subject, name, at, tag)
    ) WITHOUT ROWID;
    CREATE INDEX fields_same_as ON fields (subject, name) WHERE name GLOB 'same_as *';
    CREATE INDEX fields_copies ON fields (subject) WHERE name = 'deleted' AND value GLOB '"*';
    CREATE TABLE device AS SELECT lower(hex(randomblob(4))) AS origin;
    UPDATE diary SET value = local_date(value) WHERE field = 'date';
    UPDATE matches SET started = local_date(started), began = local_date(began);
    UPDATE other_versions
        SET body = json_set(body, '$.started', local_date(json_extract(body, '$.started')))
        WHERE json_valid(body);
    INSERT OR IGNORE INTO fields
        SELECT 'game', id, 'deleted', changed, '', iif(deleted IS NULL, NULL, 'true') FROM matches
        UNION ALL SELECT 'game', id, 'deleted', changed, '', 'true' FROM erased
        UNION ALL SELECT 'game', id, 'rating ' || entered_as, rated, '', json_quote(rating)
            FROM seats JOIN matches ON number = match WHERE rated
        UNION ALL SELECT 'game', id, 'origin', 0, '', json_quote(origin) FROM matches, device
        UNION ALL SELECT 'game', id, field, stamp, '', json_quote(value)
            FROM diary JOIN matches ON number = match
        UNION ALL SELECT 'player', id, 'name', named, '', json_quote(name) FROM players
        UNION ALL SELECT 'player', id, 'merged_into', linked, '', json_quote(merged_into)
            FROM players WHERE linked
        UNION ALL SELECT 'player', id, 'removed', linked, '', iif(removed, 'true', 'false')
            FROM players WHERE linked
        UNION ALL SELECT 'player', id, iif(pictured, 'face', 'given_face'), pictured, '',
            json_quote(avatar) FROM players WHERE avatar IS NOT NULL;
    ALTER TABLE matches ADD place TEXT NOT NULL DEFAULT '';
    ALTER TABLE matches ADD note TEXT NOT NULL DEFAULT '';
    ALTER TABLE matches ADD series TEXT NOT NULL DEFAULT '';
    ALTER TABLE matches ADD in_backup INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE matches ADD origin TEXT NOT NULL DEFAULT '';
    ALTER TABLE matches ADD likeness TEXT;
    ALTER TABLE matches ADD totals TEXT;
    ALTER TABLE seats ADD instead_of TEXT REFERENCES players;
    UPDATE matches SET
        origin = (SELECT origin FROM device),
        place = coalesce((SELECT value FROM diary WHERE match = number AND field = 'place'), ''),
        note = coalesce((SELECT value FROM diary WHERE match = number AND field = 'note'), ''),
        series = coalesce((SELECT value FROM diary WHERE match = number AND field = 'series'), ''),
        in_backup = played / 1000000 <= coalesce((
            SELECT json_extract(value, '$.since') FROM device_state
            WHERE kind = 'backup reminder' AND json_valid(value)
            AND json_extract(value, '$.since') <= strftime('%s') + 0
        ), -1);
    CREATE INDEX matches_by_series ON matches (series) WHERE series != '';
    CREATE INDEX matches_alike ON matches (likeness, totals, origin) WHERE likeness IS NOT NULL;
    CREATE INDEX matches_in_no_backup ON matches (finished)
        WHERE NOT in_backup AND deleted IS NULL;
    DELETE FROM device_state WHERE kind = 'backup reminder';
    DROP TABLE diary;
    DROP TABLE erased;
    ALTER TABLE matches DROP COLUMN changed;
    ALTER TABLE seats DROP COLUMN rated;
    ALTER TABLE players DROP COLUMN named;
    ALTER TABLE players DROP COLUMN linked;
    ALTER TABLE players DROP COLUMN pictured;
    ALTER TABLE players ADD picked INTEGER NOT NULL DEFAULT 0;
    UPDATE players SET avatar = NULL
    """,
)
