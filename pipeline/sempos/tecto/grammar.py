"""What the shared steps need to know of a language."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sempos.tecto.coreference import Pronouns
from sempos.tecto.draft import Draft, Node

Step = Callable[[Draft], None]


@dataclass(frozen=True)
class Grammar:
    shaping_steps: Sequence[Step]
    """They make the content nodes and their t-lemmas."""
    formeme: Callable[[Node], str]
    content_upos: tuple[str, ...]
    """Words of these classes are never particles, whatever their functor."""
    functor_steps: Sequence[Step]
    """They precede the choice of frames. From them on, no step may change a t-lemma or a sempos."""
    final_steps: Sequence[Step]
    """They restore the unsaid participants, and record the grammatemes."""
    pronouns: Pronouns
    model: str
    """The name of its bundled model."""
