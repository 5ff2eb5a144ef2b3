from hypothesis import given
from hypothesis import strategies as st

from feedkeep.site.search.plan import LARGEST_SHARD_OF_MANY, Member, plan_shards


def members(count, size=6000):
    return {str(number): Member(str(number), "first", size) for number in range(count)}


def test_twenty_new_articles_on_ten_thousand_rebuild_only_themselves():
    old = plan_shards([], members(10_000), purge=())
    *kept, added = plan_shards(old, members(10_020), purge=())
    assert (kept, len(added)) == (old, 20)


def test_a_year_of_daily_runs_keeps_shards_few_and_rebuilds_little():
    everything = list(members(17_300).items())
    shards = plan_shards([], dict(everything[:10_000]), purge=())
    rebuilt = 0
    for count in range(10_020, 17_301, 20):
        old, shards = shards, plan_shards(shards, dict(everything[:count]), purge=())
        rebuilt += sum(len(shard) for shard in shards if shard not in old)
        assert len(shards) <= 8
    assert rebuilt / 365 < 300
    assert max(map(len, shards)) * 6000 <= LARGEST_SHARD_OF_MANY


@given(
    st.lists(st.dictionaries(st.sampled_from("abcdefgh"), st.sampled_from([10, 50_000, 900_000, 7_000_000])))
)
def test_each_wanted_text_is_in_exactly_one_shard_and_no_gone_article_in_any(builds):
    shards = []
    for sizes in builds:
        wanted = {name: Member(name, str(size), size) for name, size in sizes.items()}
        shards = plan_shards(shards, wanted, purge=())
        placed = [member for shard in shards for member in shard]
        assert [placed.count(member) for member in wanted.values()] == [1] * len(wanted)
        assert {member.id for member in placed} == set(wanted)
        assert plan_shards(shards, wanted, purge=()) == shards
