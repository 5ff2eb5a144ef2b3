"""The one HTTP client. It follows redirects itself, so that every hop is judged and paced."""

import asyncio
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from json import dumps
from ssl import SSLError
from typing import Self

import httpx

from feedkeep.errors import FetchError
from feedkeep.net import guard
from feedkeep.net.body import read_start, read_whole
from feedkeep.net.errand import Errand, origin_of, requestable_url
from feedkeep.net.limits import PAGE_LIMIT, REDIRECT_LIMIT, ROBOTS_LIMIT
from feedkeep.net.outages import Mishap, Outages, describe
from feedkeep.net.pacing import Pacer
from feedkeep.net.replies import PERMANENT_REDIRECTS, Reply
from feedkeep.net.response import Response, Validators
from feedkeep.net.robots import Robots
from feedkeep.net.transports import Transports
from feedkeep.settings.schema import FetchSettings, HostSettings, host_settings
from feedkeep.urls import is_web_url, site_of

BACK_OFF = (0.25, 0.75)  # seconds before the second and the third try
HOLD_WITHOUT_RETRY_AFTER = timedelta(seconds=1)
ERROR_PAGE_START = 64 * 1024
SECONDS_FOR_ERROR_PAGE = 2


class Client:
    """Use as `async with`. Every failure is a `FetchError` whose message holds no address or header."""

    def __init__(
        self,
        settings: FetchSettings,
        sites: Mapping[str, HostSettings] | None = None,
        holds: Mapping[str, datetime] | None = None,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.holds = dict(holds or {})  # by `site_of`: leave it alone until then
        self._settings = settings
        self._sites = dict(sites or {})
        self._clock = clock
        self._pacer = Pacer(settings.concurrency, self.holds, clock)
        self._outages = Outages()
        self._robots = Robots()
        self._transports = Transports()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._transports.close()

    async def get(
        self,
        url: str,
        *,
        found_in: str | None = None,
        headers: Mapping[str, str] | None = None,
        accept: str | None = None,
        referer: str | None = None,
        validators: Validators | None = None,
        limit: int = PAGE_LIMIT,
        obey_robots: bool = False,
        mobile: bool = False,
    ) -> Response:
        """`found_in` is the named address or local file that led to `url`; None if the user named `url`.

        Only the named host may be private, and only it gets `headers` and the named user and password.
        """
        address = requestable_url(url)
        errand = Errand(
            named=address if found_in is None else _named_address(found_in),
            headers=headers or {},
            accept=accept,
            referer=referer,
            validators=validators,
            mobile=mobile,
            obey_robots=obey_robots,
            limit=limit,
            timeout=self._settings.timeout,
        )
        return await self._follow(address, errand)

    async def post(
        self,
        url: str,
        *,
        json: object,
        headers: Mapping[str, str] | None = None,
        timeout: float | None = None,
    ) -> Response:
        """To an address that the user named. One try and no redirects, as it may not be safe to repeat."""
        address = requestable_url(url)
        errand = Errand(named=address, headers=headers or {}, timeout=timeout or self._settings.timeout)
        content = dumps(json, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
        outcome = await self._try(errand.request(address, self._rule(address), content), errand)
        if isinstance(outcome, Mishap) or not outcome.is_usable:
            raise outcome.failure()
        return outcome.response()

    def _rule(self, url: httpx.URL) -> HostSettings:
        return host_settings(self._sites, url.host)

    def _is_guarded(self, url: httpx.URL, errand: Errand) -> bool:
        return not (self._settings.allow_private_hosts or errand.trusts(url))

    async def _follow(self, url: httpx.URL, errand: Errand) -> Response:
        visited: list[httpx.URL] = []
        cookies = httpx.Cookies()  # some sites set one and redirect to see it
        permanent = True
        while True:
            await self._admit(url, errand)
            request = errand.request(url, self._rule(url))
            if cookies:
                with suppress(UnicodeError):
                    cookies.set_cookie_header(request)
            reply = await self._persist(request, errand)
            visited.append(request.url)
            if (location := reply.location) is None:
                break
            url = requestable_url(location, request.url)
            if len(visited) > REDIRECT_LIMIT or visited.count(url) > 1:
                raise FetchError(f"a redirect loop, or over {REDIRECT_LIMIT} redirects", refused=True)
            leaves_https = request.url.scheme == "https" and url.scheme == "http"
            permanent = permanent and reply.status in PERMANENT_REDIRECTS and not leaves_https
            if "set-cookie" in reply.headers:
                cookies.extract_cookies(httpx.Response(reply.status, headers=reply.headers, request=request))
        if not reply.is_usable:
            raise reply.failure()
        return reply.response(errand.validators, moved=permanent and visited[-1] != visited[0])

    async def _admit(self, url: httpx.URL, errand: Errand) -> None:
        guarded = self._is_guarded(url, errand)
        if guarded and guard.is_plainly_private(url.host):
            raise guard.refusal(url.host)
        if errand.obey_robots:
            rules = Errand(named=errand.named, limit=ROBOTS_LIMIT, cut_at_limit=True, timeout=errand.timeout)
            await self._robots.check(url, lambda address: self._follow(address, rules), guarded=guarded)

    async def _persist(self, request: httpx.Request, errand: Errand) -> Reply:
        outcome = await self._try(request, errand)
        for pause in BACK_OFF:
            if not outcome.may_pass:
                break
            await asyncio.sleep(pause)
            outcome = await self._try(request, errand)
        if isinstance(outcome, Mishap):
            raise outcome.failure()
        return outcome

    async def _try(self, request: httpx.Request, errand: Errand) -> Reply | Mishap:
        url = str(request.url)
        site, origin = site_of(url), origin_of(request.url)
        delay = self._rule(request.url).delay
        delay = self._settings.host_delay if delay is None else delay
        async with self._pacer.turn(site, delay, lambda: self._outages.check(origin, time.monotonic())):
            started = time.monotonic()
            try:
                reply = await self._exchange(request, errand)
            except (httpx.HTTPError, TimeoutError, ConnectionError, SSLError) as error:
                mishap = describe(error, errand.timeout)
                self._outages.failed(origin, url, mishap, started, time.monotonic())
                return mishap
            self._outages.answered(origin)
            self._heed(reply, site)
            return reply

    def _heed(self, reply: Reply, site: str) -> None:
        wait = reply.asks_to_wait(self._clock())
        if wait is None and reply.status == 429:
            wait = HOLD_WITHOUT_RETRY_AFTER
        if wait is None:
            self._pacer.served(site)
        elif until := self._pacer.hold(site, wait):
            raise reply.failure(retry_at=until)

    async def _exchange(self, request: httpx.Request, errand: Errand) -> Reply:
        deadline = asyncio.get_running_loop().time() + errand.timeout
        proxy, guarded = self._rule(request.url).proxy, self._is_guarded(request.url, errand)
        async with asyncio.timeout_at(deadline):
            answer = await self._transports.send(request, proxy=proxy, guarded=guarded)
        try:
            if answer.is_success:
                body = await _content(answer, errand, deadline)
            else:
                body = await _error_page(answer)
        finally:
            await answer.aclose()
        return Reply(request, answer.status_code, answer.headers, body)


def _named_address(found_in: str) -> httpx.URL | None:
    return requestable_url(found_in) if is_web_url(found_in) else None


async def _content(answer: httpx.Response, errand: Errand, deadline: float) -> bytes:
    read = read_start if errand.cut_at_limit else read_whole
    try:
        async with asyncio.timeout_at(deadline):
            return await read(answer, errand.limit)
    except TimeoutError:
        # Not tried again: a response that drips would only cost the same time twice more.
        message = f"timed out: the response was not whole after {errand.timeout:g} s (`fetch.timeout`)"
        raise FetchError(message) from None


async def _error_page(answer: httpx.Response) -> bytes:
    """Enough to tell a bot challenge by. The status matters more, so a broken body is no failure."""
    with suppress(httpx.HTTPError, FetchError, OSError):
        async with asyncio.timeout(SECONDS_FOR_ERROR_PAGE):
            return await read_start(answer, ERROR_PAGE_START)
    return b""
