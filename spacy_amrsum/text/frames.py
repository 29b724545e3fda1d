"""Data frames, which give their columns' names when they are iterated, and not their rows."""

from typing import Any


def rows_of(frame: Any) -> list[dict[str, Any]] | None:
    """The rows of a pandas or Polars frame or an Arrow table, with None for what is missing. Anything else gives None.

    None of these libraries is imported: each is known by its method.
    """
    if not hasattr(frame, "columns"):
        return None
    for method in ("to_dicts", "to_pylist"):
        if hasattr(type(frame), method):
            return list(getattr(frame, method)())
    if not hasattr(frame, "notna"):
        return None
    rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
    return [{str(key): value for key, value in row.items()} for row in rows]
