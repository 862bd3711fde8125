"""Brings one item in one sink in line with its candidate. Each change is journalled before it is made."""

from inboxtui.sinks.base import Found, Item, ItemRefused, Target
from inboxtui.store.database import Store
from inboxtui.store.deliveries import Deliveries, Doing, Entry, State


class Reconciler:
    def __init__(self, store: Store, target: Target, entry: Entry) -> None:
        self._store, self._target, self._entry = store, target, entry

    def bring_in_line(self, item: Item | None) -> None:
        """With no item, the sink should hold none. The caller saves the entry afterwards."""
        entry = self._entry
        if entry.state is State.ABSENT and not entry.doing and (item is None or item.done):
            return
        found = self._target.find(entry.uid)
        self._recover(found, item)
        if found is None:
            if entry.state is not State.ABSENT:
                entry.state = State.REMOVED
            elif item and not item.done:
                self._write(item, None)
        elif item is None:
            self._take_back(found)
        else:
            self._update(item, found)

    def _recover(self, found: Found | None, item: Item | None) -> None:
        """Learns from the sink whether a change that was cut short had happened."""
        entry = self._entry
        if found is None:
            entry.done = False
            if entry.doing is Doing.REMOVE:
                entry.state = State.ABSENT
        elif entry.doing is Doing.MARK:
            entry.done = found.done
        elif entry.doing is Doing.WRITE:
            if entry.state is State.ABSENT or self._digest(found.content) == entry.intent:
                entry.content = entry.intent
        elif entry.state is State.ABSENT and item:
            # It came from an export, or was written after the backup that the store was restored from.
            entry.content = self._digest(self._target.content(item))
        if found:
            entry.state = State.PRESENT
        entry.doing, entry.intent = Doing.NOTHING, None

    def _take_back(self, found: Found) -> None:
        if not self._is_untouched(found):
            self._entry.state = State.CHANGED
            return
        self._begin(Doing.REMOVE)
        self._target.remove(found)
        self._entry.state, self._entry.done, self._entry.doing = State.ABSENT, False, Doing.NOTHING

    def _update(self, item: Item, found: Found) -> None:
        entry = self._entry
        if bool(item.done) != entry.done:
            if bool(item.done) != found.done:
                self._begin(Doing.MARK)
                untouched = self._digest(found.content) == entry.content
                self._target.mark(found, item.done)
                found = self._read_back()
                entry.done, entry.doing = found.done, Doing.NOTHING
                if untouched:
                    entry.content = self._digest(found.content)
            elif not item.done:
                entry.done = False
        if found.content != self._target.content(item):
            if self._is_untouched(found):
                self._write(item, found)
            else:
                entry.state = State.CHANGED

    def _write(self, item: Item, over: Found | None) -> None:
        entry = self._entry
        entry.intent = self._digest(self._target.content(item))
        self._begin(Doing.WRITE)
        self._target.write(item, over)
        # A server or a hook may tidy what it is given, and that must not pass for the owner's hand.
        entry.content = self._digest(self._read_back().content)
        entry.state, entry.doing, entry.intent = State.PRESENT, Doing.NOTHING, None

    def _read_back(self) -> Found:
        if found := self._target.find(self._entry.uid):
            return found
        raise ItemRefused("an item was written but is not there. Run `inboxtui doctor`.")

    def _is_untouched(self, found: Found) -> bool:
        return self._digest(found.content) == self._entry.content and found.done == self._entry.done

    def _begin(self, doing: Doing) -> None:
        self._entry.doing = doing
        Deliveries(self._store).save(self._entry)

    def _digest(self, content: str) -> bytes:
        return self._store.digest("delivered", content)
