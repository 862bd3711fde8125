"""Whether wordings stand alone, in English and in Russian.

tools/measuring/wordings.jsonl holds up to 100 sentences in each language: those that the spotter found in the
measuring sets' household mails that have something to find, and then in their transcripts. None was used to develop
the wording. Each is worded again here, with the default language model. A wording counts as judged only while it is
the very text that the stored verdict was given on. The verdicts are a model's, not a person's: `alone` means that
the line, without its mail or subject, is in the mail's language and says what to do or what happens; `changed` that it
says something that the mail does not. "Copied" is the sentence itself, but for its last full stop.

`--collect` gathers the sentences afresh, keeping the verdicts on wordings that did not change. `--show` prints them.
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from unittest.mock import patch

from inboxtui.config import ExtractSettings, Settings
from inboxtui.domain import Kind
from inboxtui.engine.evaluation.sets import MailSet, read_sets
from inboxtui.extract.dates import language_of
from inboxtui.extract.extractor import Extractor
from inboxtui.extract.wording.setting import Setting
from inboxtui.extract.wording.wording import Wording
from inboxtui.models.resident import Models

MEASURING = Path(__file__).resolve().parents[1] / "measuring"
VERDICTS = MEASURING / "wordings.jsonl"
ABOUT_ME = "Anna Petrova, also Anya, Анна Петрова, Аня"
EACH = 100
Row = dict[str, Any]


def spotted(models: Models) -> Iterator[Row]:
    with patch.object(Wording, "word", autospec=True, side_effect=Wording.word) as word:
        for name in ("household-en", "household-ru", "transcripts"):
            found = next(read_sets(MEASURING / f"{name}.jsonl"))
            for case in found.cases:
                word.reset_mock()
                if not isinstance(found, MailSet):
                    extractor = Extractor(models, ExtractSettings(about_me=case.owner))
                    extractor.extract_transcript(case.turns, datetime.now(UTC))
                elif case.kinds:
                    Extractor(models, ExtractSettings(about_me=ABOUT_ME)).extract(case.message)
                for _, kind, sentence, setting in (call.args for call in word.call_args_list):
                    language = "ru" if language_of(sentence) == "ru" else "en"
                    yield {"id": case.name, "language": language, "kind": kind, "sentence": sentence} | asdict(setting)


def worded(row: Row, models: Models) -> tuple[str, bool]:
    """The wording, and whether the language model was asked."""
    setting = Setting(row["subject"], row["sender"], row["before"], row["after"], row["commitment"])
    before = models.language().tokens_read
    text = Wording(models.writer, about_me=ABOUT_ME).word(Kind(row["kind"]), row["sentence"], setting)
    return text, models.language().tokens_read > before


def collect(models: Models, old: list[Row]) -> list[Row]:
    verdicts = {(row["id"], row["wording"]): row["verdict"] for row in old}
    found = list(spotted(models))
    rows = [row for language in ("en", "ru") for row in [each for each in found if each["language"] == language][:EACH]]
    for row in rows:
        row["wording"] = worded(row, models)[0]
        row["verdict"] = verdicts.get((row["id"], row["wording"]))
    VERDICTS.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--collect", action="store_true")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    models = Models(Settings())
    rows = [json.loads(line) for line in VERDICTS.read_text("utf-8").splitlines()] if VERDICTS.exists() else []
    rows = collect(models, rows) if options.collect else rows
    for language in ("en", "ru"):
        verdicts, copied, by_model = [], 0, 0
        for row in (row for row in rows if row["language"] == language):
            text, asked = worded(row, models)
            verdicts.append(row["verdict"] if text == row["wording"] else None)
            copied += text.rstrip(".") == row["sentence"].rstrip(".")
            by_model += asked
            if options.show:
                print(f"{row['id']}  {verdicts[-1] or 'unjudged'}  {row['sentence']}\n    {text}")
        count = len(verdicts)
        print(
            f"{language}: {verdicts.count('alone')} of {count} stand alone (target 85%), "
            f"{verdicts.count('changed')} change the meaning (target 0), {verdicts.count(None)} not judged; "
            f"{copied / count:.0%} copied unchanged; the model was asked for {by_model / count:.0%}"
        )


if __name__ == "__main__":
    main()
