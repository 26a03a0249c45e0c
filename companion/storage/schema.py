"""The database's shape. A released step is never edited: a change is a new step at the end."""

APPLICATION_ID = 0x54434D50  # "TCMP"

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
)
