"""Whether untaught rules answer everyday questions well at the default threshold, in English and in Russian.

The mail is the fictional household set, and the questions are in tools/measuring/questions.toml; neither was used to
fit anything. For each question, a seeded draw of its yes mails joins the sample. Every sampled mail is then asked the
questions that are true of it and three that are not, in its own language, by the language model and the encoder.
The Brier score is the mean squared error of the probabilities: 0 is perfect, and always saying 50% gives 0.25.
"""

import argparse
import json
import random
import tomllib
from email.utils import parseaddr
from pathlib import Path
from statistics import mean
from typing import Any

from inboxtui.config import Settings
from inboxtui.domain import Address, Headers, Message
from inboxtui.rules.prompt import Prompt, make_prompt
from inboxtui.rules.verdicts import Question
from tools.bench._judging import at_half, ready_judge, roc_auc

MEASURING = Path(__file__).resolve().parents[1] / "measuring"
FALSE_QUESTIONS = 3


def household(language: str, settings: Settings) -> dict[int, Prompt]:
    prompts = {}
    for line in (MEASURING / f"household-{language}.jsonl").read_text("utf-8").splitlines():
        mail = json.loads(line)
        message = Message(Headers(mail["subject"], Address(*parseaddr(mail["from"]))), mail["body"], mail["body"])
        prompts[int(mail["id"][3:])] = make_prompt(message, settings.rule_defaults)
    return prompts


def measure(language: str, questions: list[dict[str, Any]], each: int) -> None:
    settings, draw = Settings(), random.Random(0)
    mails, judge = household(language, settings), ready_judge(settings, [asked["text"] for asked in questions])
    areas = []
    for asked in questions:
        clear = [number for number in mails if number not in asked["unclear"]]
        scores = [judge.by_encoder(mails[number], Question(asked["text"])) for number in clear]
        areas.append(roc_auc(scores, [number in asked["yes"] for number in clear]))
    print(
        f"{language}, encoder alone, {len(questions)} questions on {len(mails)} mails: mean ROC AUC {mean(areas):.3f}"
    )
    probabilities, truths = [], []
    for number in sorted({n for asked in questions for n in draw.sample(asked["yes"], min(each, len(asked["yes"])))}):
        true = [asked for asked in questions if number in asked["yes"]]
        false = [asked for asked in questions if number not in asked["yes"] + asked["unclear"]]
        for asked in true + draw.sample(false, FALSE_QUESTIONS):
            probabilities.append(judge.answer(mails[number], [Question(asked["text"])])[0].probability)
            truths.append(asked in true)
    brier = mean((probability - truth) ** 2 for probability, truth in zip(probabilities, truths, strict=True))
    print(f"{language}, untaught at 50%: {at_half(probabilities, truths)}; Brier score {brier:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--each", type=int, default=1, help="yes mails drawn for each question")
    each = parser.parse_args().each
    questions = tomllib.loads((MEASURING / "questions.toml").read_text("utf-8"))["questions"]
    for language in ("en", "ru"):
        measure(language, [question[language] for question in questions], each)


if __name__ == "__main__":
    main()
