"""Which examples each epoch has, and which are left out to calibrate on and to read mistakes in."""

import functools
import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from inboxtui.domain import Sort
from inboxtui.engine.admin.evaluation.public import is_left_out
from inboxtui.extract.sentences import split_sentences
from inboxtui.lang.subjects import bare_subject
from tools.training.corpora import bulk_examples, intent_examples, mailex_examples
from tools.training.examples import Example
from tools.training.markup import FOLDER, written_mail
from tools.training.modern import modern_examples
from tools.training.rearranging import REPLIES, Rearranging
from tools.training.seeds import Seeds
from tools.training.variations import Variations

EPOCHS = 4
"""Of the first course. A round on threads follows it, then a second course, two short rounds and a third course."""

_WRITTEN_LEFT_OUT = 0.04
_SHARE_AGAIN = 0.6
"""Added mail is in its first epoch whole, and with this share in the later ones."""
_TRANSLATIONS = 2
"""So many of a template's translations are in each epoch, so that much-translated projects do not outweigh the rest."""
_FIRST_SHARES = {"written": 0.9, "mailex": 0.6, "seeds": 0.2, "speech": 0.6, "intent": 0.06, "bulk": 0.5}
"""Of each source, drawn afresh for each epoch."""
_LATER_SHARES = _FIRST_SHARES | {"written": 0.35, "mailex": 0.7, "seeds": 0.15}
_SECOND_COURSE_SHARES = _LATER_SHARES | {"written": 0.22, "seeds": 0.1}
_THREAD_SHARES = {"written": 0, "mailex": 0.35, "seeds": 0.05, "speech": 0.35, "intent": 0.02, "bulk": 0.3}
_THREAD_PERSONAL, _THREAD_OTHERS = 0.9, 0.2
_LAST_SHARE, _LAST_CUT = 0.5, 0.62
"""The second round on threads draws this share of the written mail, and is then cut to this share of its length."""
_SHORT = 300
_AS_A_REPLY = 0.7
_THIRD_COURSE = ((0.14, 1.0, 0.0), (0.12, 0.45, 1.0), (0.12, 0.35, 1.0))
"""For each of its epochs, the share of the earlier written mail, and of what joins in its first and second epoch."""
_THIRD_COURSE_SHARES = _SECOND_COURSE_SHARES | {"written": 0, "speech": 0.8, "bulk": 0.35}


class Mixture:
    def __init__(self, data: Path) -> None:
        self.left_out: list[Example] = []
        self._templates: dict[str, list[Example]] = defaultdict(list)
        self._sources: dict[str, list[Example]] = defaultdict(list, intent=list(intent_examples(data)))
        for record, example in modern_examples(data):
            (self.left_out if record["left_out"] else self._templates[record["template"]]).append(example)
        for left_out, example in mailex_examples(data):
            (self.left_out if left_out else self._sources["mailex"]).append(example)
        for example in written_mail():
            (self.left_out if is_left_out(example.name, _WRITTEN_LEFT_OUT) else self._sources["written"]).append(
                example
            )
        # The other senders' newsletters are a measuring set, so they do not even calibrate.
        self._sources["bulk"] = [example for left_out, example in bulk_examples(data) if not left_out]
        self._seeds = Seeds()
        modern = [example for translations in self._templates.values() for example in translations]
        self._variations = Variations([*modern, *self._sources["written"]], self._seeds.boilerplate)

    def epochs(self, chance: random.Random) -> list[list[Example]]:
        """They count from 1. The mail in `from-epoch-N` was written against the mistakes of those before N."""
        first = [self._first_course(chance, number) for number in range(1, EPOCHS + 1)]
        first.append(self._threads(chance, EPOCHS + 1))
        second = [self._second_course(chance, number) for number in (EPOCHS + 2, EPOCHS + 3)]
        last = self._threads(chance, EPOCHS + 4, _LAST_SHARE)
        short = [last[: round(len(last) * _LAST_CUT)], self._requests_in_replies(chance)]
        return [*first, *second, *short, *self._third_course(chance)]

    def _first_course(self, chance: random.Random, number: int) -> list[Example]:
        drawn = self._drawn(chance, _FIRST_SHARES if number == 1 else _LATER_SHARES)
        for since in range(2, number + 1):
            added = _joining(since)
            drawn += chance.sample(added, round(len(added) * (1 if since == number else _SHARE_AGAIN)))
            # What joins in the course's last epoch has no later one to be seen again in.
            drawn += added if since == EPOCHS else []
        return self._dealt(drawn, chance)

    def _second_course(self, chance: random.Random, number: int) -> list[Example]:
        """Its own mail whole, and enough of the rest that it is not lost."""
        drawn, earlier = self._drawn(chance, _SECOND_COURSE_SHARES), _added(2, EPOCHS)
        drawn += chance.sample(earlier, round(len(earlier) * _SECOND_COURSE_SHARES["written"]))
        return self._dealt(drawn + _added(EPOCHS + 1, number), chance)

    def _threads(self, chance: random.Random, number: int, share: float = 1) -> list[Example]:
        """News between people and the parting of rows are learnt slowest. The rest is there so as not to be lost."""
        drawn, written = self._drawn(chance, _THREAD_SHARES), []
        for mail in (*self._sources["written"], *_added(2, number - 1)):
            is_personal = mail.sort is Sort.PERSON
            if len(mail.rows) > 1 or (is_personal and mail.news):
                written += [mail] * (2 if len(mail.body) < _SHORT else 1)
            elif chance.random() < (_THREAD_PERSONAL if is_personal else _THREAD_OTHERS):
                written.append(mail)
        drawn += written if share == 1 else chance.sample(written, round(len(written) * share))
        return self._dealt(drawn + 2 * _added(number, number), chance)

    def _requests_in_replies(self, chance: random.Random) -> list[Example]:
        """Written replies seldom ask for anything new, and the reader must not learn that real ones do not."""
        written = [*self._sources["written"], *_added(2, EPOCHS + 4)]
        short = [mail for mail in written if mail.sort is Sort.PERSON and len(mail.body) < _SHORT]
        fresh = [mail for mail in short if not mail.news and mail.subject == bare_subject(mail.subject)]
        seeds = [mail for mail in self._seeds.mails(chance) if len(mail.body) < _SHORT]
        drawn = [
            mail.spliced(0, 0, chance.choice(REPLIES)) if mail.subject and chance.random() < _AS_A_REPLY else mail
            for mail in chance.sample(fresh, min(1100, len(fresh))) + chance.sample(seeds, min(500, len(seeds)))
        ]
        drawn += chance.sample([mail for mail in short if mail.news], 650) + chance.sample(written, 150)
        return self._dealt(drawn + chance.sample(self._drawn(chance, _THREAD_SHARES), 500), chance)

    def _third_course(self, chance: random.Random) -> Iterator[list[Example]]:
        """All kinds of mail alike, with the written mail cut down and joined."""
        earlier = [*self._sources["written"], *_added(2, EPOCHS + 5)]
        rearranging, pools = Rearranging(earlier), (earlier, _joining(EPOCHS + 6), _joining(EPOCHS + 7))
        for shares in _THIRD_COURSE:
            written = [
                rearranging.vary(mail, chance)
                for mails, share in zip(pools, shares, strict=True)
                for mail in chance.sample(mails, round(len(mails) * share))
            ]
            yield self._dealt(written + self._drawn(chance, _THIRD_COURSE_SHARES), chance)

    def _drawn(self, chance: random.Random, shares: dict[str, float]) -> list[Example]:
        sources = self._sources | {"seeds": list(self._seeds.mails(chance)), "speech": list(self._seeds.speech(chance))}
        drawn = [
            example
            for source, examples in sources.items()
            for example in chance.sample(examples, round(len(examples) * shares[source]))
        ]
        for translations in self._templates.values():
            drawn += chance.sample(translations, min(_TRANSLATIONS, len(translations)))
        return drawn

    def _dealt(self, drawn: list[Example], chance: random.Random) -> list[Example]:
        chance.shuffle(drawn)
        varied = ("modern", "written", "seeds")
        dealt = (self._variations.vary(each, chance) if each.source in varied else each for each in drawn)
        return [each for each in dealt if each.subject.strip() or any(split_sentences(each.body))]


def _added(first: int, last: int) -> list[Example]:
    """The mail that joins in these epochs."""
    return [mail for number in range(first, last + 1) for mail in _joining(number)]


@functools.cache
def _joining(number: int) -> tuple[Example, ...]:
    return tuple(written_mail(FOLDER / f"from-epoch-{number}"))
