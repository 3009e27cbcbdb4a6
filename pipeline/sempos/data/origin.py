"""What made an annotation. A `Segment` holds this as the string that it prints as."""

from __future__ import annotations

from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Origin:
    """Its fields are those of the signature."""

    lang: str | None = None
    input: str | None = None
    analyser: str | None = None
    model: str | None = None
    rules: str | None = None

    def __str__(self) -> str:
        return "|".join(f"{name}:{value}" for name, value in vars(self).items() if value)

    @classmethod
    def parse(cls, text: str) -> Origin:
        given = dict(pair.partition(":")[::2] for pair in text.split("|"))
        return cls(*(given.get(field.name) for field in fields(cls)))


FOREIGN = Origin(analyser="input")
"""Trees that came with the input."""
