"""sempos-deep as a reward for TRL, from 0 to 1. It needs no reference."""

from typing import Any

import sempos


def sempos_reward(completions: list[Any], source: list[str], **_: Any) -> list[float | None]:
    """A completion is a text, or a chat whose last message is the translation."""
    texts = [own if isinstance(own, str) else own[-1]["content"] for own in completions]
    scores = sempos.compute(predictions=texts, sources=source, language="en-cs")["scores"]
    return [score and score / 100 for score in scores]
