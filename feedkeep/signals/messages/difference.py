"""What changed in a watched page, short enough for a message."""

from difflib import SequenceMatcher

from feedkeep.text.markdown import visible_text

MOST_LINES = 30
LONGEST_LINE = 240
CONTEXT = 60


def difference_of(old_body: str, body: str) -> str:
    """Lines that begin with `- ` and `+ `."""
    before, after = _lines(old_body), _lines(body)
    if before == after:  # only a link or an image has changed
        before, after = old_body.splitlines(), body.splitlines()
    lines: list[str] = []
    for change, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if change != "equal":
            lines += _changed(before[start:end], after[new_start:new_end])
    return "\n".join(lines[:MOST_LINES] + ["…"] * (len(lines) > MOST_LINES))


def _lines(body: str) -> list[str]:
    """A table's row stays one line, so that a changed price comes with its name."""
    rows = (f"\n\\{line}\n" if line.startswith("|") else line for line in body.splitlines())
    return visible_text("\n".join(rows)).splitlines()


def _changed(removed: list[str], added: list[str]) -> list[str]:
    if len(removed) != len(added):
        return [_line("-", line) for line in removed] + [_line("+", line) for line in added]
    lines = []
    for old, new in zip(removed, added, strict=True):
        is_long = max(len(old), len(new)) > LONGEST_LINE
        start = max(_common_start(old, new) - CONTEXT, 0) if is_long else 0
        lines += [_line("-", old, start), _line("+", new, start)]
    return lines


def _common_start(old: str, new: str) -> int:
    differing = (place for place, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(old), len(new)))


def _line(sign: str, line: str, start: int = 0) -> str:
    end = start + LONGEST_LINE
    return f"{sign} {'…' if start else ''}{line[start:end]}{'…' if end < len(line) else ''}"
