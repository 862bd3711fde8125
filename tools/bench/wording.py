"""Whether wordings stand alone, in English and in Russian.

tools/measuring/wordings.jsonl holds 100 fictional sentences in each language, each with its sender, subject and the
sentence before: 80 requests, 13 events and 7 reminders. They were written after the wording code and not used to
develop it. One model wrote the code, the sentences and the verdicts. The figures are those first verdicts: a fault
that they showed and that was then mended still counts. Each sentence is worded again here, with the default language
model, to show how many wordings now differ from the one that was judged.

`alone`: without its mail or subject, the line is in the mail's language and says what to do or what happens.
`vague`: it does not, or is garbled. `changed`: it says something that the mail does not. "Copied" is the sentence
itself but for its last full stop, with nothing added.
"""

import argparse
import json
from pathlib import Path
from typing import Any

from inboxtui.config import Settings
from inboxtui.domain import Kind
from inboxtui.extract.wording.setting import Setting
from inboxtui.extract.wording.wording import Wording
from inboxtui.models.resident import Models

VERDICTS = Path(__file__).resolve().parents[1] / "measuring" / "wordings.jsonl"


def worded(row: dict[str, Any], models: Models) -> tuple[str, bool]:
    """The wording, and whether the language model was asked."""
    setting = Setting(row["subject"], row["sender"], [row["before"]], commitment=row["commitment"])
    read = models.language().tokens_read
    text = Wording(models.writer).word(Kind(row["kind"]), row["sentence"], setting)
    return text, models.language().tokens_read > read


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="print each sentence with its wording and verdict")
    options = parser.parse_args()
    models = Models(Settings())
    rows = [json.loads(line) for line in VERDICTS.read_text("utf-8").splitlines()]
    for language in ("en", "ru"):
        verdicts, differing, copied, by_model = [], 0, 0, 0
        for row in (row for row in rows if row["language"] == language):
            text, asked = worded(row, models)
            verdicts.append(row["verdict"])
            differing += text != row["wording"]
            copied += text.rstrip(".") == row["sentence"].rstrip(".")
            by_model += asked
            if options.show:
                now = "" if text == row["wording"] else f"\n    now: {text}"
                print(f"{row['sentence']}\n    {row['verdict']}: {row['wording']}{now}")
        count = len(verdicts)
        print(
            f"{language}: {verdicts.count('alone')} of {count} stand alone (target 85%), "
            f"{verdicts.count('changed')} change the meaning (target 0), {differing} now differ; "
            f"{copied / count:.0%} copied unchanged; the model was asked for {by_model / count:.0%}"
        )


if __name__ == "__main__":
    main()
