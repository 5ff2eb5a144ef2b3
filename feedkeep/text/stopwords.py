"""Words that say nothing of a text's subject."""


def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


# The commonest words of each language in Latin script, folded. They tell the languages apart.
COMMONEST = {
    "en": _listed("the and of to is that with for this are it you we be was have from not which will can"),
    "de": _listed("der die und das ist nicht ein eine mit den von zu sich auf fur auch dem wird im sind"),
    "fr": _listed("le la les des et est une dans pour qui pas sur du au avec ce sont nous vous que de"),
    "es": _listed("el la los las y que en por una con para del es se como pero sus al muy de"),
    "pt": _listed("os que em um uma com nao para do da dos das por mais ao sao voce foi de"),
    "it": _listed("il che di la per una con non sono della del gli le anche piu nel questo un"),
    "nl": _listed("het een van en dat niet op zijn voor met ook aan wordt naar deze maar de"),
}

ENGLISH = _listed("""
    a able about above according across actually add added adding additional after again against ago all
    allow allowed allows almost along already also although always am among an and announce announced
    announcing another any anyone anything are aren around as ask asked at available away back based be
    became because become been before began begin behind being believe below best better between big bit
    both bring but by call called came can cannot case cases certain change changed changes check com come
    comes coming continue could couldn course current currently day days detail details did didn different
    do does doesn doing don done down due during each earlier early easier easy eight either else end enough
    especially etc even ever every everyone everything example examples expect fact false far feel few
    finally find first five follow following for found four from full further get gets getting give given
    gives go goes going gone good got great had hadn happen happy hard has hasn have haven having he help her
    here hers high him himself his hope how however html http https if important in include included includes
    including inside instead into introducing is isn it its itself just keep kind know known large last later
    least less let lets like likely little ll long longer look looking looks lot lots made main make makes
    making many may maybe me mean means might month months more most mr mrs much must my myself near need
    needed needs never new next nine no none nor not note nothing now null number of off often old on once
    one ones only onto or org other others our ours out over own part particular past people per perhaps
    place please point possible post pretty previous previously probably provide provides put quite rather re
    read really recent recently return right said same saw say saying says second see seem seems seen set
    seven several shall she should shouldn show shows similar simple simply since six small so some someone
    something sometimes soon specific start started still such sure take taken takes taking tell ten than
    thank thanks that the their them themselves then there these they thing things think third this those
    though thought three through thus time times to today together told too took top toward true try trying
    turn two under until up upon us use used uses using usually various ve very via void want wanted wants was
    wasn way ways we week weeks well went were weren what when where whether which while who whole whom whose
    why will with within without won work worked working works would wouldn www year years yes yet you your
    yours yourself
""")

# jieba's dictionary calls these nouns or verbs.
CHINESE = _listed("""
    一下 一个 一些 一点 上述 下图 不会 不到 不同 不是 不能 不要 不错 东西 主要 也就是说 了解 事情
    介绍 位于 作为 作者 使用 例子 保证 信息 关注 具体 具有 内容 出来 出现 分为 利用 办法 包含
    包括 原因 参考 发现 发生 变得 可能 只能 合适 喜欢 回答 地方 基本 增加 大家 如下 存在 完成
    实现 实际 容易 对应 导致 小伙伴 就是 希望 帮助 常用 常见 应该 建议 开始 很多 得到 总结 情况
    想要 感觉 成为 所有 所示 才能 指定 推荐 提供 提到 支持 文章 方式 方面 无法 时候 时间 是否
    更好 最好 有些 有关 本文 来看 来自 来说 没有 注意 点击 用于 用来 相关 看到 看看 知道 示例
    简单 类似 继续 结果 编辑 能够 获取 表示 觉得 解决 认为 记者 详细 详解 说明 这是 这篇 这种
    进行 过程 适合 选择 通常 部分 采用 重要 问题 需要
""")

STOPWORDS = ENGLISH | CHINESE
