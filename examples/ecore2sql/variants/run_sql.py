"""Runs SQL files in an empty SQLite database."""

import sqlite3
import sys
from pathlib import Path

database = sqlite3.connect(":memory:")
for name in sys.argv[1:]:
    try:
        database.executescript(Path(name).read_text(encoding="utf-8"))
    except sqlite3.Error as error:
        sys.exit(f"{name}: {error}")
