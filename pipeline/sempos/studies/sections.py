"""The form of a study's result: named tables."""

Row = dict[str, str | int | float | None]
Sections = dict[str, list[Row]]
