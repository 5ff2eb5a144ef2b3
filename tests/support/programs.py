"""Programs that some tests need. Without one they are skipped, but in CI they fail."""

import os
import shutil

import pytest


def program(names, remedy):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(remedy)
    return path
