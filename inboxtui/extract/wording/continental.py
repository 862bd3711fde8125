"""German, Spanish and French: politeness comes off, and the mail's own verb leads."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from inboxtui.domain import Kind
from inboxtui.extract.wording.figures import MONEY, NEGATION
from inboxtui.extract.wording.phrasing import Resolver, Todo
from inboxtui.extract.wording.setting import Setting
from inboxtui.extract.wording.shaping import trimmed
from inboxtui.text import words

_ENOUGH_WORDS = 3


@dataclass(frozen=True)
class Continental:
    marks: str
    """What shows the language even in a few words."""
    courtesy: str
    rewrites: Sequence[tuple[str, str]]
    """Patterns for a whole sentence, each with its to-do. `{name}` is the sender."""
    to_sender: tuple[str, str]
    """How "to me" is said, and what takes its place."""
    owing: str
    deadline: str
    pay: str
    answer: str
    pointing: str
    examples: Sequence[tuple[str, str]] = ()

    def todo(self, sentence: str, setting: Setting, resolve: Resolver) -> Todo | None:
        polite = trimmed(sentence).lstrip("¿¡")
        name = setting.first_name
        rewritten = (
            found.expand(todo)
            for pattern, todo in self.rewrites
            if (found := re.fullmatch(pattern, polite.rstrip(" ?"), re.IGNORECASE))
        )
        if request := next(rewritten, None):
            request = self.title(Kind.TASK, request, setting)
            me, named = self.to_sender
            return Todo(re.sub(me, named, request).replace("{name}", name) if name else request)
        if polite.endswith("?"):
            answer = self.answer.format(name=name) if name else self.answer.split()[0]
            return Todo(f"{answer}: {sentence}")
        sums = MONEY.findall(polite)
        if len(sums) == 1 and re.search(self.owing, polite, re.IGNORECASE) and not NEGATION.search(polite):
            when = re.search(self.deadline, polite, re.IGNORECASE)
            return Todo(self.pay.format(sum=sums[0], when=when[0] if when else ""))
        return None

    def title(self, kind: Kind, sentence: str, setting: Setting) -> str:
        return trimmed(re.sub(self.courtesy, " ", sentence, flags=re.IGNORECASE)) or sentence

    def is_thin(self, wording: str, setting: Setting) -> bool:
        return False

    def is_vague(self, wording: str, setting: Setting) -> bool:
        telling = [word for word in words(wording) if len(word) > 4 and word.isalpha()]
        return len(telling) < _ENOUGH_WORDS or bool(re.search(self.pointing, wording))

    def subject_matter(self, wording: str, setting: Setting) -> str:
        return ""

    def parts(self, sentence: str, setting: Setting) -> None:
        return None


GERMAN = Continental(
    marks=r"\b(?:bitte|dir|mir|mich|oder|und|k[aö]nnt?e?st|betrag|\w+ung)\b|ß",
    courtesy=r",? ?\bbitte\b,?",
    rewrites=(
        (r"(?:.*, )?(?:kannst|könntest|würdest) du (.+)", r"\1"),
        (r"(?:.*, )?(?:können|könnten|würden) Sie (.+)", r"\1"),
        (
            r"(?:.*\bbitten (?:wir )?Sie|.*\bdenk\w* .*daran|.*\bvergiss .*nicht"
            r"|.*\bvergessen Sie .*nicht),? (.+) zu (\w+)",
            r"\1 \2",
        ),
        (r"(?:.*, )?bitte,? (.+)", r"\1"),
        (r"(\w+ (?:Sie\b|(?:\w+ ){0,3}bitte\b).*)", r"\1"),
        (r"(?:Sie müssen|du musst) (.+)", r"\1"),
    ),
    to_sender=(r"\bmir\b", "{name}"),
    owing=r"fällig|offene|zu zahlen|rechnungsbetrag|rechnung beträgt",
    deadline=r"\b(?:bis(?: zum)?|am) \d[\d.]*(?: [A-ZÄ][a-zä]+\b(?<!fällig))?(?: \d{4})?",
    pay="Zahlen: {sum} {when}",
    answer="Antworten an {name}",
    pointing=r"\b(?:es|ihn|dies|Betrag|Zahlen)\b",
)
SPANISH = Continental(
    marks=r"[¿¡]|\b(?:por favor|ruega|olvides|pendiente|\w+ción)\b",
    courtesy=r",? ?\bpor favor\b,?",
    rewrites=(
        (r"(?:.*[,¿] ?)?me (?:puedes|podrías|puede|podría) (\w+r) (.+)", r"\1me \2"),
        (
            r"(?:.*[,¿] ?)?(?:puedes|podrías|puede|podría|debes?|deberá|tienes? que|hay que"
            r"|es necesario|se ruega) (\w+r(?:[mts]e|nos|l[oae]s?)?\b.*)",
            r"\1",
        ),
        (
            r"(?:.*, )?(?:no (?:te |se )?olvides?(?: de)?|acuérdate de|recuerd[ae]) (\w+r(?:[mts]e|nos|l[oae]s?)?\b.*)",
            r"\1",
        ),
        (r"(?:.*, )?(?:(?:le|les|te) )?(?:rogamos|pedimos|ruego|pido)(?: que)? (.+)", r"\1"),
        (r"(?:.*, )?por favor,? (.+)", r"\1"),
    ),
    to_sender=(r"^(\w+r)me\b", r"\1 a {name}"),
    owing=r"a pagar|pendiente|vence|debe abonarse",
    deadline=r"\b(?:antes del|hasta el|el) \d[\d/]*(?: de \w+)?(?: de \d{4})?",
    pay="Pagar {sum} {when}",
    answer="Responder a {name}",
    pointing=r"\b(?:esto|eso|\w+rl[oa]s?|Pagar \d)",
)
FRENCH = Continental(
    marks=r"\b(?:veuillez|merci|peux|vous|votre|ou|n'oublie)\b|-(?:tu|moi)\b",
    courtesy=r",? ?\b(?:s'il (?:te|vous) pla[iî]t|svp|stp|bien vouloir)\b,?",
    rewrites=(
        (
            r"(?:.*, )?(?:veuillez|merci d[e']|(?:nous vous|je vous|je te) (?:prions"
            r"|prie|demandons|demande|remercions) d[e']"
            r"|(?:pourr(?:ais|iez)|peux|pouvez)-(?:tu|vous)|(?:est-ce que )?(?:tu peux"
            r"|tu pourrais|vous pouvez|vous devez|tu dois)"
            r"|il faut|pensez? à|n'oubliez? pas d[e']) ?(.+)",
            r"\1",
        ),
    ),
    to_sender=(r"^(?:m'|me |nous )(\w+)", r"\1 à {name}"),
    owing=r"à payer|à régler|s'élève|impayée?|échéance",
    deadline=r"\b(?:avant|pour|d'ici) le \d[\d/]*(?:er)?(?: [a-zéû]{3,9}\b)?(?: \d{4})?",
    pay="Payer {sum} {when}",
    answer="Répondre à {name}",
    pointing=r"\b(?:cela|ça|Payer \d)",
)
