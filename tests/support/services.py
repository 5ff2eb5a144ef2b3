"""Doubles of the services that feedkeep talks to. They page, throttle and refuse as the real ones do."""

import base64
import hmac
import math
import time

from tests.support.web import Reply, json_reply


class Service:
    path = "/"

    def __init__(self, web):
        self.web, self.is_down = web, False
        self.url = web.url(self.path)
        web[self.path] = lambda request: Reply("Bad gateway", 502) if self.is_down else self.answer(request)


class HackerNews(Service):
    path = "/hn"

    def __init__(self, web):
        super().__init__(web)
        self.stories = []
        web["/hn/search"] = web["/hn/search_by_date"] = web.routes[self.path]

    def submit(self, title, url, at, points=1, comments=0, text=None):
        story = {"objectID": str(len(self.stories) + 1), "title": title, "url": url, "story_text": text}
        story |= {"points": points, "num_comments": comments, "created_at_i": int(at.timestamp())}
        self.stories.insert(0, story)

    def answer(self, request):
        query = request.query
        hits = [story for story in self.stories if query.get("query", "").lower() in story["title"].lower()]
        size, page = int(query.get("hitsPerPage", 20)), int(query.get("page", 0))
        return json_reply({"hits": hits[page * size :][:size], "nbPages": math.ceil(len(hits) / size)})


class Releases(Service):
    path = "/github/repos/acme/tool/releases"
    PAGE = 2

    def __init__(self, web):
        super().__init__(web)
        self.api, self.releases, self.is_throttled = web.url("/github"), [], False

    def release(self, tag, at, body, **more):
        url = f"https://github.example/acme/tool/releases/tag/{tag}"
        release = {"id": len(self.releases) + 1, "tag_name": tag, "html_url": url, "body": body}
        self.releases.insert(0, release | {"published_at": at.isoformat()} | more)

    def answer(self, request):
        if self.is_throttled:
            reset = str(int(time.time()) + 3000)
            limits = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": reset}
            return json_reply({"message": "API rate limit exceeded"}, 403, limits)
        page = int(request.query.get("page", 1))
        rest = self.releases[(page - 1) * self.PAGE :]
        link = {"Link": f'<{self.url}?page={page + 1}>; rel="next"'} if len(rest) > self.PAGE else {}
        return json_reply(rest[: self.PAGE], headers=link)


class Webhook(Service):
    path = "/hook/s3cr3t-path"

    def __init__(self, web):
        super().__init__(web)
        self.messages = []

    def answer(self, request):
        self.messages.append(request.json())
        return Reply(status=200)

    @property
    def items(self):
        return [item for message in self.messages for item in message["items"]]

    @property
    def titles(self):
        return sorted(item["title"] for item in self.items)


class Feishu(Webhook):
    path = "/open-apis/bot/v2/hook/b0t-t0ken"
    secret = "signing-secret"
    fails_audit = "@example.org"

    def answer(self, request):
        body = request.json()
        key = f"{body.get('timestamp')}\n{self.secret}".encode()
        if body.get("sign") != base64.b64encode(hmac.new(key, digestmod="sha256").digest()).decode():
            return json_reply({"code": 19021, "msg": "sign match fail"})
        if len(request.body) > 20 * 1024:
            return json_reply({"code": 9499, "msg": "Bad Request"})
        if self.fails_audit.encode() in request.body:
            return json_reply({"code": 230028, "msg": "The messages do NOT pass the audit"}, 400)
        self.messages.append(body["content"]["post"]["zh_cn"])
        return json_reply({"code": 0, "msg": "success"})

    @property
    def items(self):
        nodes = [node for message in self.messages for line in message["content"] for node in line]
        return [{"title": node["text"]} for node in nodes if node["tag"] == "a"]


class Model(Service):
    path = "/v1/chat/completions"
    reply = "What the model wrote."

    def answer(self, request):
        return json_reply({"choices": [{"message": {"content": self.reply}, "finish_reason": "stop"}]})

    @property
    def settings(self):
        return {"api": self.web.url("/v1"), "model": "small"}
