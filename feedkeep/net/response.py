"""What a request gives back. Importing this does not load httpx."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Validators:
    """As the server spelled them, a character for each byte."""

    etag: str | None = None
    last_modified: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Response:
    status: int  # 2xx, or 304 to a conditional request
    url: str  # after redirects, without a user and password
    headers: Mapping[str, str] = field(default_factory=dict)  # names match in any letter case
    body: bytes = b""
    content_type: str | None = None
    validators: Validators = Validators()
    moved_to: str | None = None  # every redirect was permanent, and none left https
    max_age: int | None = None  # seconds for which the server calls it fresh
