"""Reading JSON whose shape nobody promises."""

import json
import re
from typing import Any

from feedkeep.errors import FeedkeepError

JsonObject = dict[str, Any]


def load_json(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise FeedkeepError(f"not valid JSON at line {error.lineno}: {error.msg}") from error
    except (RecursionError, ValueError) as error:
        raise FeedkeepError("the JSON is nested too deeply, or holds an endless number") from error


def value_at(value: Any, path: str) -> Any:
    """The value at a path such as `data.posts` or `links[0].href`, or None."""
    for step in re.findall(r"[^.\[\]]+", path.removeprefix("$.")):
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and step.isdecimal() and int(step) < len(value):
            value = value[int(step)]
        else:
            return None
    return value


def objects_in(value: Any) -> list[JsonObject]:
    return [member for member in value if isinstance(member, dict)] if isinstance(value, list) else []


def json_content_type(stated: str | None) -> str:
    """JSON is UTF-8 unless its server says otherwise, whatever a page quoted within it declares."""
    return stated if stated and "charset" in stated.lower() else "application/json; charset=utf-8"
