"""Programs that some tests need. Without one they are skipped, but in CI they fail."""

import os
import shutil

import pytest


def missing(remedy):
    if os.environ.get("CI"):
        pytest.fail(remedy)
    pytest.skip(remedy)


def program(names, remedy):
    return next(filter(None, map(shutil.which, names)), None) or missing(remedy)
