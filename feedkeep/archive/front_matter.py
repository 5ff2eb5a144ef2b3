"""YAML front matter: written plainly, and changed without touching what people typed around it."""

import re
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from typing import Any

import yaml
from yaml.representer import SafeRepresenter

TEXT_TAG = "tag:yaml.org,2002:str"
NULL_TAG = "tag:yaml.org,2002:null"
# PyYAML leaves these bare, but a YAML 1.2 reader would take them for numbers.
NUMBER_LIKE = re.compile(r"[-+]?[\d.]+([eE][-+]?\d+)?|0o\d+")
LINE_BREAK = re.compile("[\n\r\x85\u2028\u2029]")
BEYOND_THE_BASIC_PLANE = re.compile(r"[\U00010000-\U0010ffff]|\\U")
NO_WRAPPING = 2**30
TRAILING_COMMENTS = re.compile(r"(?m)(^(#.*)?\n)+\Z")


class _Representer(SafeRepresenter):
    def ignore_aliases(self, data: Any) -> bool:
        return True


class _Dumper(yaml.SafeDumper, _Representer):
    pass


class _QuickDumper(yaml.CSafeDumper, _Representer):
    pass


def _represent_text(dumper: SafeRepresenter, text: str) -> yaml.ScalarNode:
    needs_quotes = NUMBER_LIKE.fullmatch(text) or LINE_BREAK.search(text)
    return dumper.represent_scalar(TEXT_TAG, text, style='"' if needs_quotes else None)


def _represent_time(dumper: SafeRepresenter, time: datetime) -> yaml.ScalarNode:
    in_utc = time.astimezone(UTC) if time.tzinfo else time
    spelled = in_utc.replace(tzinfo=None).isoformat(timespec="seconds") + "Z"
    return dumper.represent_scalar("tag:yaml.org,2002:timestamp", spelled)


def _represent_list(dumper: SafeRepresenter, entries: Collection[Any]) -> yaml.SequenceNode:
    return dumper.represent_sequence("tag:yaml.org,2002:seq", entries, flow_style=True)


_Representer.add_representer(str, _represent_text)
_Representer.add_representer(datetime, _represent_time)
_Representer.add_representer(list, _represent_list)
_Representer.add_representer(tuple, _represent_list)


def dump(fields: Mapping[str, Any]) -> str:
    # The quick one escapes emoji and rare Han characters, which would hide them from grep.
    dumper = _Dumper if BEYOND_THE_BASIC_PLANE.search(str(fields)) else _QuickDumper
    return yaml.dump(dict(fields), Dumper=dumper, allow_unicode=True, sort_keys=False, width=NO_WRAPPING)


def load(text: str, text_keys: Collection[str]) -> Any:
    """Values under `text_keys` stay as typed: a tag `3.10` or `no` is neither a number nor false."""
    loader = yaml.CSafeLoader(text)
    root = loader.get_single_node()
    if not isinstance(root, yaml.MappingNode):
        return None
    for key, value in root.value:
        if isinstance(key, yaml.ScalarNode) and key.value in text_keys:
            for node in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                if isinstance(node, yaml.ScalarNode) and node.tag != NULL_TAG:
                    node.tag = TEXT_TAG
    return loader.construct_document(root)


def patch(text: str, changes: Mapping[str, Any]) -> str:
    """Set these keys, or remove those given as None. Comments and all other keys keep their bytes."""
    root = yaml.compose(text, Loader=yaml.SafeLoader)
    assert isinstance(root, yaml.MappingNode)
    if root.flow_style or root.start_mark.column:
        return dump({key: value for key, value in (load(text, ()) | changes).items() if value is not None})

    starts = [key.start_mark.index for key, _ in root.value]
    patched = text[: starts[0]]
    for (key, _), start, end in zip(root.value, starts, [*starts[1:], len(text)], strict=True):
        block = text[start:end]
        if key.value in changes:
            comments = TRAILING_COMMENTS.search(block)
            block = _entry(key.value, changes[key.value]) + (comments[0] if comments else "")
        patched += block
    present = {key.value for key, _ in root.value}
    return patched + "".join(_entry(key, value) for key, value in changes.items() if key not in present)


def _entry(key: str, value: Any) -> str:
    return "" if value is None else dump({key: value})
