"""Recognises a page that stands where the article should be.

A wrong verdict costs the article, and people do write about captchas and error pages. So wording counts only
on a page with little text, and one that presents itself as an article needs less still.
"""

import re
from dataclasses import dataclass

from feedkeep.extract.dom import weight_of
from feedkeep.extract.titles import title_parts


def _pattern(alternatives: str) -> re.Pattern[str]:
    return re.compile(alternatives, re.IGNORECASE | re.VERBOSE)


@dataclass(frozen=True, slots=True)
class _Wall:
    problem: str
    title: re.Pattern[str]  # a whole title, or a whole part of one
    wording: re.Pattern[str]
    most_text: int = 700


_WALLS = (
    _Wall(
        "a bot challenge",
        _pattern(
            r"""just\sa\smoment | attention\srequired | access\s(?:to\sthis\spage\shas\sbeen\s)?denied | are\syou\s(?:a\s)?(?:robot|human)
            | (?:security|bot|robot|human|browser)\s(?:check(?:point)?|verification) | captcha | one\smore\sstep | ddos-guard
            | pardon\sour\sinterruption | making\ssure\syou.re\snot\sa\sbot | checking\syour\sbrowser | (?:403\s)?forbidden
            | too\smany\srequests | request\srejected | \w{0,4}(?:安全|人机|访问|滑动)验证 | 验证码\w{0,4} | 环境异常 | 请稍候 | 访问受限"""
        ),
        _pattern(
            r"""(?:verify(?:ing)?|confirm|prove|make\ssure)\s(?:that\s)?you(?:\sare|['’]re)\s(?:a\s)?(?:human|not\sa\s(?:ro)?bot)
            | checking\s(?:your\sbrowser|if\sthe\ssite\sconnection) | enable\sjavascript\sand\scookies\sto\scontinue
            | unusual\s(?:traffic|activity)\sfrom\syour | you\shave\sbeen\sblocked | press\s(?:&|and)\shold\sto | cloudflare\sray\sid
            | complete\sthe\s(?:security\scheck|captcha) | enable\sjs\sand\sdisable\sany\sad\sblocker | incapsula\sincident
            | (?:当前|网络)环境(?:存在)?异常 | 完成验证后 | 环境异常.{0,60}验证 | 请(?:先)?完成.{0,6}验证 | [拖滑]动.{0,4}滑块 | 访问.{0,4}[于太]频繁"""
        ),
    ),
    _Wall(
        "a soft 404",
        _pattern(
            r"""(?:(?:error|oops|sorry)\W*)?(?:40[4]|410)?\W*(?:error\W*)?(?:(?:page|file|post|article|content)\s)?(?:not\sfound|unavailable)(?:\W*404)?
            | (?:error\s)?404(?:\s?(?:error|page|页面|错误))? | nothing\sfound | (?:404\W*)?(?:页面|网页|文章|内容)(?:不存在|未找到|没有?找到|找不到了?|已删除)
            | (?:找不到|未找到)(?:页面|网页) | 出错[了啦]"""
        ),
        _pattern(
            r"""(?:page|article|post|story|content|url)\s(?:that\s)?(?:you(?:['’]re|\sare|\swere)?\s(?:looking\sfor|requested|trying\sto\s\w+)\s)?
                (?:(?:could\s?n[o'’]t|can\s?n?[o'’]t)\sbe\sfound|does\s?n[o'’]t\sexist|was\snot\sfound|(?:is\s)?no\slonger\s(?:exists|available)
                |(?:has|may\shave|might\shave)\sbeen\s(?:removed|deleted))
            | (?:could\s?n[o'’]t|can\s?n?[o'’]t)\s(?:seem\sto\s)?find\s(?:the|that|this|what)\s(?:page|you) | nothing\swas\sfound\sat\sthis
            | 已被(?:发布者|作者)删除 | 此内容因违规无法查看 | 此[帐账]号已(?:被屏蔽|自主注销) | 没有知识存在的荒原
            | (?:页面|网页|文章|内容|帖子|主题)(?:可能)?(?:已经?)?(?:不存在|被删除|已删除|找不到了|不见了|走丢了)"""
        ),
    ),
    _Wall(
        "a parked domain",
        _pattern(
            r"\S+\.\w+\s(?:is|may\sbe)\sfor\ssale | domain\s(?:for\ssale|expired|parked) | account\ssuspended | welcome\sto\snginx"
        ),
        _pattern(
            r"""(?:this|the)\sdomain(?:\sname)?(?:\s\S+\.\w+)?\s(?:(?:is|may\sbe)\s(?:for\ssale|available\sfor|parked)|has\sexpired)
            | buy\sthis\sdomain | (?:page|domain)\sis\sparked | this\saccount\shas\sbeen\ssuspended
            | 域名(?:正在|可以?|已经?)?(?:出售|转让|过期|到期)"""
        ),
        most_text=1200,
    ),
    _Wall(
        "a login wall",
        _pattern(
            r"""(?:please\s)?(?:log|sign)\s?-?(?:in|on)(?:\s(?:required|to\s.{1,30}|or\s(?:sign\sup|register)))? | sign\sup
            | authentication\srequired | (?:用户|会员|账号|请先?)?登[录錄入陆](?:\W?注册)?"""
        ),
        _pattern(
            r"""(?:log|sign)\s?in\s(?:or\s[\w\s]{1,25}\s)?to\s(?:continue|view|read|see|access|your\saccount)
            | (?:must|need\sto)\s(?:be\s(?:logged|signed)|log|sign)\s?in(?!\sto\s(?:post|comment|leave|reply)) | is\spassword[\s-]protected
            | 登[录錄]后(?:才|即|方)?[能可]?以?(?:继续|查看|阅读|访问|浏览) | 请先?登[录錄](?!后?(?:发表|评论|再评论|参与))| 需要先?登[录錄]"""
        ),
    ),
    _Wall(
        "a consent wall",
        _pattern(
            r"before\syou\scontinue.{0,30} | (?:cookie|privacy)\s(?:consent|settings|choices|gate) | we\svalue\syour\sprivacy | your\sprivacy\schoices | consent"
        ),
        _pattern(
            r"""(?:\bwe|our\s\w*\s?partners|this\s(?:web)?site)\s(?:also\s)?uses?\scookies | accept\sall\scookies | before\syou\scontinue\sto
            | we\s(?:value|care\sabout)\syour\sprivacy | store\sand/or\saccess\sinformation\son\sa\sdevice | (?:我们|本网?站)使用\s?cookie"""
        ),
        most_text=1500,
    ),
    _Wall(
        "a page that needs JavaScript",
        _pattern(r"javascript\sis\s(?:required|disabled|not\savailable) | loading | redirecting"),
        _pattern(
            r"""(?:please|need\sto|must)\s(?:enable|turn\son)\sjavascript | javascript\sis\s(?:required|disabled|not\savailable)
            | (?:requires|without)\sjavascript | (?:启用|开启)\s?javascript | ^\W*(?:loading|redirecting|正在跳转|(?:正在)?加载中?)\W*$"""
        ),
        most_text=400,
    ),
)
_MOST_TEXT_UNDER_A_WALLS_TITLE = 2500
_OPENING = 300

_PAID_POST = _pattern(
    r"""this\s(?:post|article|story|episode|content)\sis\s(?:only\s)?(?:available\s)?(?:for|to)\s(?:paid\s|paying\s|premium\s)?(?:subscribers|members)
    | keep\sreading\swith\sa\s\d+-day\sfree\strial | available\sto\smedium\smembers\sonly | 以下(?:内容)?为付费内容 | 试读(?:已)?结束"""
)
_SUBSCRIBE_TO_READ = _pattern(
    r"""(?:subscribe|upgrade|register|sign\s(?:in|up)|log\s?in|become\sa\s\w+|create\san?\s(?:free\s)?account)(?:\s\w+){0,3}
        \sto\s(?:continue\sreading|keep\sreading|unlock|read\s(?:the\s(?:full|rest|entire)|this|on\b|more))
    | to\s(?:continue|keep)\sreading(?:\sthis\s\w+)?,?\s(?:please\s)?(?:subscribe|sign|log|register|become|upgrade)
    | you(?:['’]ve|\shave)\sreached\syour\s.{0,30}limit
    | (?:订阅|付费|购买|登录|开通.{0,4})后?(?:即可|可|才能)?(?:继续)?(?:阅读|查看|解锁)(?:全文|全部|剩余|完整) | 订阅后继续阅读"""
)
_TEASER_WEIGHT = 1800


def wall_problem(titles: list[str], text: str, looks_like_article: bool) -> str | None:
    """`text` is what was found as the article, or all of the page if that was nothing."""
    weight = weight_of(text)
    if weight > _MOST_TEXT_UNDER_A_WALLS_TITLE:
        return None
    parts = [part.strip(" .!?…！。") for title in titles for part in [title, *title_parts(title)]]
    for wall in _WALLS:
        is_titled = any(wall.title.fullmatch(part) for part in parts)
        wording = wall.wording.search(text)
        if looks_like_article:
            is_wall = bool(wording) and weight < (wall.most_text if is_titled else 120)
        elif is_titled:
            is_wall = bool(wording) or weight < wall.most_text
        else:
            is_wall = wording is not None and wording.start() < _OPENING and weight < wall.most_text
        if is_wall:
            return wall.problem
    return None


def asks_for_payment(ending: str) -> bool:
    return bool(_PAID_POST.search(ending) or _SUBSCRIBE_TO_READ.search(ending))


def is_teaser(text: str, notices: list[str]) -> bool:
    """`notices` are the short passages at and just after the end of the article's `text`."""
    if any(_PAID_POST.match(notice) for notice in notices):
        return True
    return weight_of(text) < _TEASER_WEIGHT and any(map(asks_for_payment, notices))
