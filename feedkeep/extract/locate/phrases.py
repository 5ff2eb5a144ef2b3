"""The wording of what surrounds an article, in English and Chinese."""

import re


def _pattern(alternatives: str) -> re.Pattern[str]:
    return re.compile(alternatives, re.IGNORECASE | re.VERBOSE)


# A whole line that belongs to the site, wherever it stands.
FURNITURE = _pattern(
    r"""\W*(?:advertisement|ad|sponsored(?:\scontent)?|advertisement\W+(?:scroll|article|story|continue).{0,40}
    | (?:story|article)\scontinues\s.{0,30} | continue\sreading\s(?:below|the\smain\sstory) | skip\s(?:to\s.{0,30}|ad\w*)
    | share(?:\s(?:this|on|via|it|article|story)\b.{0,25})? | tweet | like\sthis | loading | sharing\sis\scaring
    | (?:show|hide|view|toggle)\s(?:caption|comments) | \d+\s(?:comments?|shares?) | leave\sa\s(?:comment|reply)
    | subscribe(?:\snow)? | back\sto\stop | \d+\smin(?:ute)?s?\sread | (?:image|photo)\s\d+\sof\s\d+ | \d+\s?/\s?\d+\sphotos
    | (?:click|tap|press\senter\sor\sclick)\sto\s(?:enlarge|view\simage.{0,20}) | enlarge(?:\simage)? | edit\sthis\spage.{0,12}
    | 广告 | 分享(?:到|至|本文)?.{0,6} | 返回(?:顶部|首页|列表|.{2,4}，查看更多) | 点击(?:进入专题|查看大图|加载更多).{0,30} | 加载中
    | (?:打印|关闭|收藏|纠错)(?:本页|本文|此页|窗口|页面)?(?:\W+(?:打印|关闭|收藏|纠错)(?:本页|本文|此页|窗口|页面)?)* | 举报(?:/反馈)?
    | (?:展开|阅读)(?:全文|剩余.{0,6}|更多) | 扫一扫.{0,20} | 字[号体]\W.{0,12} | [上下]一[篇条页章]\W.{0,60})\W*""",
)

# A short line that points at another article.
POINTER = _pattern(
    r"""\W*(?:related|read\s(?:more|also|next)|also\sread|see\s(?:also|more)|more|recommended|watch|don['’]t\smiss
    | up\snext|must\sread|tags?|filed\sunder|posted\sin|next|previous)(?:\s\w+){0,2}\s*[:：|>»–—-]
    | \W*(?:相关(?:阅读|新闻|文章|报道)|推荐阅读|延伸阅读|标签|关键[词字]|本文标签)\s*[:：]""",
)

# A heading under which other articles, or readers' comments, are listed.
LIST_HEADING = _pattern(
    r"""\W*(?:related(?:\s\w+){0,2} | (?:more|latest|popular|trending|recent|similar|top|other)
        \s(?:stories|posts|articles|news|coverage|now|from\s.{1,30}|on\s.{1,30}|in\s.{1,30}|like\sthis)
    | (?:you\s(?:may|might)|we)\s(?:also\s)?(?:like|enjoy|recommend|be\sinterested).{0,12} | recommended(?:\s\w+){0,2}
    | read\s(?:more|next|also) | also\s(?:read|on\s.{1,20}) | most\s(?:read|popular|viewed) | up\snext | don['’]t\smiss | trending
    | (?:相关|热门|热点|最新|精彩|更多|往期)(?:文章|阅读|新闻|推荐|报道|资讯|内容|回顾|精选|稿件|信息) | 推荐(?:阅读|文章|新闻) | 猜[你您]喜欢
    | 为[你您]推荐 | [你您]可能(?:还|也)?(?:喜欢|感兴趣).{0,6} | 大家都在看)\W*""",
)

CONTENTS_HEADING = _pattern(
    r"\W*(?:(?:table\sof\s)?contents|on\sthis\spage|in\sthis\s(?:article|post)|(?:文章|本文)?目录)\W*"
)

# A line about the article, before it begins.
BYLINE = _pattern(
    r"""^(?:by|posted|published|updated|last\supdated|written\sby|submitted)\b | \b\d+\smin(?:ute)?s?\b
    | \d{4}\s?[-/.年]\s?\d{1,2}\s?[-/.月]\s?\d{1,2} | \b\d{1,2}/\d{1,2}/\d{2,4}
    | \b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?\s(?:\d{1,2}(?:st|nd|rd|th)?,?\s)?\d{4}
    | (?:来源|作者|时间|日期|编辑|浏览|点击|阅读|字号|字体|位置)[量数次]{0,2}\s*[:：] | \s[>›»]\s""",
)

# A line by the site, after the article has ended.
SIGN_OFF = _pattern(
    r"""^\W*(?:sign\sup|subscribe|follow\s(?:us|me|him|her|@|.{1,40}\son\s(?:twitter|facebook|instagram))|like\sus\son
        |click\shere|join\s(?:us|our)|get\s(?:the\slatest|our|more)|want\s(?:more|to\s(?:read|see|get))|have\sa\s(?:news\s)?tip
        |share\sthis|(?:copyright\s)?©|copyright\s(?:\(c\)\s)?\d{4}|the\spost\s.+\sappeared\sfirst|thanks\sfor\sreading.+subscribe)
    | all\srights\sreserved
    | ^\W*(?:责任编辑|责编|编辑|审核|校对|[初复终一二三]审|监制|值班\w{2})\s*[:：/|丨]
    | ^\W*(?:免责|版权|特别|郑重)声明 | ^\W*(?:本文|原文)(?:地址|网址)\s*[:：] | 未经.{0,12}(?:不得|禁止|严禁)转载 | 转载请(?:注明|联系|保留)
    | (?:扫描|扫码|长按).{0,12}(?:二维码|关注) | ^\W*(?:更多.{0,16}请?(?:关注|下载)|(?:欢迎|敬请)关注)""",
)
