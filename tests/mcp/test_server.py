import asyncio
import sys
from datetime import UTC, datetime

from mcp import Client, StdioServerParameters

from tests.support.feeds import page, paragraphs, prose


def test_agent_searches_ranks_reads_and_saves_over_stdio(owner, web):
    owner.now = datetime.now(UTC).replace(microsecond=0)
    owner.serve(owner.post("Hashing", "<p>每台机器对应多个虚拟节点。</p>" + paragraphs("hashing")))
    owner.fetch()
    web["/later"] = page("For later")
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "feedkeep", "-C", str(owner.root), "mcp"]
    )

    async def converse():
        async with Client(server) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                assert not result.is_error, result.content
                return result.structured_content.get("result", result.structured_content)

            tools = {tool.name for tool in (await client.list_tools()).tools}
            assert tools == {"search", "top", "read_article", "queue", "add_link"}
            [hit] = await call("search", query="虚拟节点")
            assert prose("hashing")[0] in (await call("read_article", article=hit["id"]))["markdown"]
            assert [story["title"] for story in await call("top")] == ["Hashing"]
            await call("add_link", url=web.url("/later"), tags=["agent"])
            assert [link["title"] for link in await call("queue")] == ["For later"]
            assert (await client.call_tool("read_article", {"article": "../../feeds.opml"})).is_error

    asyncio.run(converse())
    assert owner.titled("For later").tags == ("agent",)
