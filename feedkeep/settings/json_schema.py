"""The settings as JSON Schema, by which editors complete and check `site_config.yaml`."""

from typing import Any

import msgspec

from feedkeep.settings.schema import Settings

# Beside a `module:name` type, any other key is the plugin's own.
OF_A_PLUGIN = {"properties": {"type": {"pattern": ":"}}}


def json_schema() -> dict[str, Any]:
    definitions: dict[str, dict[str, Any]] = msgspec.json.schema(Settings)["$defs"]
    for section in definitions.values():
        section.pop("title", None)
        properties = section["properties"]
        for name, shape in properties.items():
            properties[name] = _with_single_values(shape)
        if properties.pop("options", None):
            known_keys = {"propertyNames": {"enum": list(properties)}}
            del section["additionalProperties"]
            section["anyOf"] = [known_keys, OF_A_PLUGIN]
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "feedkeep's site_config.yaml"}
    return head | definitions.pop("Settings") | {"type": ["object", "null"], "$defs": definitions}


def _with_single_values(shape: dict[str, Any]) -> dict[str, Any]:
    """Where a list is due, one value will do."""
    if shape.get("type") != "array":
        return shape
    described = {key: value for key, value in shape.items() if key in ("description", "default")}
    return described | {"anyOf": [{"type": "array", "items": shape["items"]}, shape["items"]]}
