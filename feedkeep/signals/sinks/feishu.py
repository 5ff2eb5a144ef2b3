"""A Feishu or Lark group's custom bot."""

import base64
import hmac
import json
import time
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

from feedkeep.errors import FetchError
from feedkeep.signals.messages.message import Message, Piece, paragraphs_of
from feedkeep.signals.sinks.base import ContentRefusedError, Sink, size_as_json

LARGEST_BODY = 20_000
URL_PUNCTUATION = "%/:?#[]@!$&'()*+,;="
THROTTLED = 11232
# Any other refusal may be about one entry: a link that Feishu dislikes, or text that fails its audit.
ABOUT_THE_BOT = {
    THROTTLED: "too many messages",
    19001: "no such bot. Check `url`",
    19021: "the signature is wrong. Check `secret` and this machine's clock",
    19022: "this machine's address is not on the bot's list",
    19024: "the bot's keyword is missing. Put it in `site.title`, or use signing instead",
}


class Feishu(Sink):
    def fits(self, message: Message) -> bool:
        return size_as_json(self._body(message)) <= LARGEST_BODY

    async def send(self, message: Message) -> None:
        try:
            response = await self.client.post(self.settings.url or "", json=self._body(message))
        except FetchError as error:
            if error.status == HTTPStatus.BAD_REQUEST:
                raise ContentRefusedError(f"Feishu refused with {error}") from None
            raise
        try:
            code = int(json.loads(response.body)["code"])
        except (ValueError, KeyError, TypeError):
            raise FetchError("the answer is not Feishu's. Check `url`", refused=True) from None
        refusal = f"Feishu refused with code {code}"
        if code in ABOUT_THE_BOT:
            raise FetchError(f"{refusal}: {ABOUT_THE_BOT[code]}", refused=code != THROTTLED)
        if code != 0:
            raise ContentRefusedError(f"{refusal}: see its documentation")

    def _body(self, message: Message) -> dict[str, Any]:
        # Rich text, whose nodes are never read as Markdown.
        lines = [line for paragraph in paragraphs_of(message) for line in [*paragraph, [Piece("")]]]
        post = {"title": _inert(message.title), "content": [list(map(_node, line)) for line in lines[:-1]]}
        body: dict[str, Any] = {"msg_type": "post", "content": {"post": {"zh_cn": post}}}
        if self.settings.secret:
            # The real clock, not the run's: a signature is good for an hour, and a run may be longer.
            timestamp = int(time.time())
            body |= {"timestamp": str(timestamp), "sign": signature(timestamp, self.settings.secret)}
        return body


def signature(timestamp: int, secret: str) -> str:
    return base64.b64encode(hmac.digest(f"{timestamp}\n{secret}".encode(), b"", "sha256")).decode()


def _node(piece: Piece) -> dict[str, str]:
    if piece.url:
        return {"tag": "a", "text": _inert(piece.text), "href": quote(piece.url, safe=URL_PUNCTUATION)}
    return {"tag": "text", "text": _inert(piece.text)}


def _inert(text: str) -> str:
    """`<at user_id="all">` would ping everyone."""
    return text.replace("<", "＜")
