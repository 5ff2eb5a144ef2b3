from feedkeep.archive.source_state import SourceState, source_states
from feedkeep.model import Article, Enclosure
from tests.support.showcase import files_of, read_page, render_workspace
from tests.support.workspace import NOW, make_workspace, put_article, subscribe


def holders(public, *secrets):
    files = files_of(public)
    return [
        (path, text) for path in files for text in secrets if text.encode() in files[path] + path.encode()
    ]


def test_unpublishing_a_source_removes_every_trace(workspace):
    image = workspace.archive.folder / "images/aa/quokka.png"
    image.parent.mkdir(parents=True)
    image.write_bytes(b"picture")
    shared = {"keywords": ("one", "two")}
    diary = put_article(
        workspace,
        id="quokka1",
        title="Dear quokka",
        body="![](../../../images/aa/quokka.png) quokka",
        source="quokka diary",
        category="quokkas",
        tags=("quokka",),
        **shared,
    )
    put_article(workspace, id="open", also_in=("quokka diary",), also_in_keys=(diary.source_key,), **shared)
    put_article(workspace, id="copy", title="Copy", similar_to=diary.id)
    public = workspace.root / "public"
    render_workspace(workspace.root)
    assert len(holders(public, "quokka")) > 10

    (workspace.root / "site_config.yaml").write_text(
        "feeds: {quokka diary: {publish: false}}", encoding="utf-8"
    )
    assert render_workspace(workspace.root).articles == 2
    assert holders(public, "quokka", diary.source_key) == []


def test_no_credential_variable_or_local_path_is_published(tmp_path):
    workspace = make_workspace(tmp_path)
    paid = subscribe(workspace, "https://example.org/feed?token=hunter2abc", "Paid")
    failing = {
        paid: "https://example.org/feed?token=hunter2abc: HTTP 500",
        subscribe(workspace, "https://me:swordfish@example.net/feed"): "me:swordfish was refused",
        subscribe(workspace, "https://example.com/${FEED_KEY}.xml", "Keyed"): "${FEED_KEY} is not set",
        subscribe(workspace, "../homework/notes.xml", "Notes"): "cannot read '/home/me/homework/notes.xml'",
        subscribe(workspace, "https://example.com/a.xml", "Plugin"): r"no module in C:\Users\homework\a.py",
    }
    for key, error in failing.items():
        source_states(tmp_path).put(key, SourceState(failures=(NOW,), error=error))
    article = Article(
        id="paid",
        title="Paid",
        fetched=NOW,
        url="https://me:swordfish@example.org/1",
        comments_url="file:///home/me/homework",
        enclosure=Enclosure("https://example.org/1.mp3?n=1&auth=opensesame"),
    )
    workspace.archive.add(article, paid, "[Manage](https://example.org/account?token=hunter2abc)")
    render_workspace(tmp_path)

    public = tmp_path / "public"
    assert (
        holders(public, "hunter2abc", "swordfish", "FEED_KEY", "homework", "opensesame", str(tmp_path)) == []
    )
    assert "HTTP 500" in read_page(public, "health").text_content()
    assert read_page(public, "a/paid").xpath("//audio/@src") == ["https://example.org/1.mp3?n=1"]


def test_every_page_is_noindex_and_has_the_policy_before_any_script(showcase):
    for file in showcase.rglob("index.html"):
        head = read_page(file.parent).head
        assert head.xpath("meta[@name='robots']/@content") == ["noindex"]
        assert head[1].get("http-equiv") == "Content-Security-Policy"
        assert "unsafe-inline" not in head[1].get("content")
