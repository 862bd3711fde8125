"""A model's own chat template, rendered without the chat's text so that the two are tokenised apart."""

import re
from collections.abc import Sequence
from typing import NoReturn

from jinja2 import TemplateError
from jinja2.ext import loopcontrols
from jinja2.sandbox import ImmutableSandboxedEnvironment

_PLAIN = "{% for message in messages %}{{ message.role }}: {{ message.content }}\n\n{% endfor %}assistant:"
_SLOT = re.compile("\ue000(\\d+)\ue001")


def _refuse(reason: str) -> NoReturn:
    raise TemplateError(reason)


class ChatTemplate:
    def __init__(self, source: str | None, bos: str = "", eos: str = "") -> None:
        # A template is a program that came with a downloaded file.
        environment = ImmutableSandboxedEnvironment(trim_blocks=True, lstrip_blocks=True, extensions=[loopcontrols])
        self._template = environment.from_string(
            source or _PLAIN, globals={"bos_token": bos, "eos_token": eos, "raise_exception": _refuse}
        )

    def layout(self, roles: Sequence[str]) -> list[str | int]:
        """The prompt as markup, with each turn's index in the place of its text."""
        turns = [{"role": role, "content": f"\ue000{index}\ue001"} for index, role in enumerate(roles)]
        try:
            rendered = self._render(turns)
        except TemplateError:
            if len(turns) < 2 or roles[0] != "system":
                raise
            # Some models have no system role.
            opening = {"role": "user", "content": f"{turns[0]['content']}\n\n{turns[1]['content']}"}
            rendered = self._render([opening, *turns[2:]])
        return [int(part) if index % 2 else part for index, part in enumerate(_SLOT.split(rendered))]

    def _render(self, turns: list[dict[str, str]]) -> str:
        rendered = self._template.render(messages=turns, add_generation_prompt=True, enable_thinking=False)
        if not all(turn["content"] in rendered for turn in turns):
            raise TemplateError("the template drops a turn")
        return rendered
