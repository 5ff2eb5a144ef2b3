"""Three tries with back-off, for requests that the HTTP client does not repeat by itself."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from feedkeep.errors import FetchError

T = TypeVar("T")

BACK_OFF = (1.0, 3.0)  # seconds before the second and the third try
PASSING_REFUSALS = (408, 425, 429)


async def with_retries(attempt: Callable[[], Awaitable[T]]) -> T:
    for pause in BACK_OFF:
        try:
            return await attempt()
        except FetchError as error:
            if not _may_pass(error):
                raise
        await asyncio.sleep(pause)
    return await attempt()


def _may_pass(error: FetchError) -> bool:
    if error.refused or error.retry_at:
        return False
    return error.status is None or error.status >= 500 or error.status in PASSING_REFUSALS
