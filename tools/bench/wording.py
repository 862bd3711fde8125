"""Whether wordings stand alone, in English and in Russian.

tools/measuring/wording/judged.jsonl holds 100 fictional mails in each language, with the wording of the most confident
task that the whole pipeline found in each, or else of another candidate, and a verdict on it. One run of a model wrote
the mails and another judged them. Neither saw the wording code, and the mails were not used to develop it. Each mail
is read again here, to show how many wordings now differ from the one that was judged.

`alone`: without its mail or subject, the line is in the mail's language and says what to do or what happens.
`vague`: it does not, or is garbled. `changed`: it says something that the mail does not. "Copied" is a run of the
mail's own words with nothing added.
"""

import argparse
import json
from pathlib import Path

from inboxtui.config import Settings
from inboxtui.domain import Kind, Message
from inboxtui.engine.evaluation.figures import is_copied
from inboxtui.engine.evaluation.sets import as_mail
from inboxtui.extract.extractor import Extractor
from inboxtui.models.resident import Models

JUDGED = Path(__file__).resolve().parents[1] / "measuring" / "wording" / "judged.jsonl"


def worded(message: Message, models: Models) -> tuple[str, bool]:
    """The wording, and whether the language model was asked."""
    read = models.language().tokens_read
    findings = Extractor(models, Settings().extract).extract(message).findings
    best = max(findings, key=lambda finding: (finding.kind is Kind.TASK, finding.confidence), default=None)
    return best.text if best else "", models.language().tokens_read > read


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="print each wording with its verdict")
    options = parser.parse_args()
    models = Models(Settings())
    rows = [json.loads(line) for line in JUDGED.read_text("utf-8").splitlines()]
    for language in ("en", "ru"):
        verdicts, differing, copied, by_model = [], 0, 0, 0
        for row in (row for row in rows if row["language"] == language):
            message = as_mail(row["body"], row["subject"], row["from"], row["date"])
            text, asked = worded(message, models)
            verdicts.append(row["verdict"])
            differing += text != row["wording"]
            copied += is_copied(text, message)
            by_model += asked
            if options.show:
                now = "" if text == row["wording"] else f"\n    now: {text}"
                print(f"{row['id']} {row['verdict']}: {row['wording']}{now}")
        count = len(verdicts)
        print(
            f"{language}: {verdicts.count('alone')} of {count} stand alone (target 85%), "
            f"{verdicts.count('changed')} change the meaning (target 0), {differing} now differ; "
            f"{copied / count:.0%} copied unchanged; the model was asked for {by_model / count:.0%}"
        )


if __name__ == "__main__":
    main()
