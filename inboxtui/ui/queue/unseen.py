"""Which rows of the queue are new or changed since the owner last looked.

A row loses its mark when the cursor leaves it. The store is told of every row that was in view at a key, so that the
next start marks only what the owner has not had before their eyes.
"""

import contextlib
import sqlite3
from collections.abc import Collection

from inboxtui.engine.queue.review import Review
from inboxtui.store.database import Store
from inboxtui.store.outline import Outline


class Unseen:
    def __init__(self, store: Store) -> None:
        self.marked: set[int] = set()
        self.exposed: set[int] = set()
        """All that have been marked since the app started. No fold hides them, so none vanishes once it is seen."""
        self._store = store
        self._unsaved: set[int] = set()
        """Those that the store still holds to be unseen."""
        self._noticed: set[int] = set()
        self._noticed_at = 0

    def add(self, ids: Collection[int]) -> None:
        for each in (self.marked, self.exposed, self._unsaved):
            each.update(ids)

    def notice(self, ids: Collection[int], revision: int) -> None:
        """They were in view, as they stood at that revision."""
        if not self._noticed:
            self._noticed_at = revision
        self._noticed.update(self._unsaved.intersection(ids))

    def put_away(self, ids: Collection[int], revision: int) -> None:
        """The owner closed a fold over them."""
        self.notice(ids, revision)
        self.marked.difference_update(ids)
        self.exposed.difference_update(ids)

    def save(self) -> None:
        """It waits for the disk, so it is no part of a key. A row that changed meanwhile stays unseen."""
        # A full disk is reported by the first change that matters.
        with contextlib.suppress(sqlite3.Error):
            if self._noticed:
                with self._store.transaction():
                    self._noticed -= Outline(self._store).changed_since(self._noticed_at).keys()
                    Review(self._store).mark_seen(self._noticed)
                self._unsaved -= self._noticed
                self._noticed = set()
