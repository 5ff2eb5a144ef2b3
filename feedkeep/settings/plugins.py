"""Finds what `module:name` names, in the workspace's `plugins/` or installed."""

import importlib
import importlib.util
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from feedkeep.errors import UsageError

PLUGIN_NAME = re.compile(r"[\w.]+:\w+")


@cache
def _import(folder: Path, name: str) -> ModuleType:
    # Last on the path, so that plugins can import each other without hiding an installed module.
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    # By its file, so that `plugins/calendar.py` is not mistaken for the standard module.
    spec = importlib.util.spec_from_file_location(f"feedkeep_plugin_{name}", folder / f"{name}.py")
    if not (folder / f"{name}.py").is_file() or spec is None or spec.loader is None:
        return importlib.import_module(name)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def load_plugin(root: Path, reference: str) -> Callable[..., Any]:
    module, _, name = reference.partition(":")
    try:
        plugin: Callable[..., Any] = getattr(_import(root / "plugins", module), name)
    except (Exception, SystemExit) as error:
        raise UsageError(
            f"the plugin {reference} could not be loaded ({type(error).__name__}: {error}). "
            f"It should be `{name}` in plugins/{module}.py or in an installed module"
        ) from error
    return plugin
