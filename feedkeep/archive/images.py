"""Stored images: named by their content, and linked from articles by relative path."""

import hashlib
import posixpath
from pathlib import Path

from feedkeep.files import write_atomically
from feedkeep.model import Article

IMAGES = "archive/images"


def store_image(root: Path, content: bytes, suffix: str) -> str:
    """Gives its path from the workspace."""
    name = hashlib.sha256(content).hexdigest()[:32]
    path = f"{IMAGES}/{name[:2]}/{name}.{suffix}"
    if not (root / path).exists():
        write_atomically(root / path, content)
    return path


def link_to(image_path: str, article: Article) -> str:
    return "../" * (article.path.count("/") - 1) + image_path.removeprefix("archive/")


def linked_image(link: str, article: Article) -> str | None:
    """The path from the workspace, if the link is to a stored image."""
    path = posixpath.normpath(posixpath.join(posixpath.dirname(article.path), link))
    return path if path.startswith(f"{IMAGES}/") and "://" not in link else None
