from playwright.sync_api import expect

from feedkeep.reading.log import EventLog
from tests.support.events import event
from tests.support.showcase import files_of, render_workspace, revise
from tests.support.site import DESKTOP, serious_violations

MARKUP = "</textarea><img src=x onerror=window.ran=1><script>window.ran=1</script>"
LOCATE = """async ([text, quoted]) => {
  const { locate } = await import("./static/highlights/anchor.js");
  const span = locate(text, { prefix: "", suffix: "", ...quoted });
  return span && [span.start, text.slice(span.start, span.end)];
}"""
LONG = "".join(f"第{number}句话。" for number in range(200))


def deploy(workspace, device, body):
    revise(workspace, workspace.archive.get("one"), body)
    render_workspace(workspace.root)
    device.page.reload()


def test_dragging_the_mouse_over_text_and_markup_highlights_it(new_device):
    device = new_device(viewport=DESKTOP)
    device.open("a/one/")
    box = device.page.locator(".prose p").first.bounding_box()
    middle = box["y"] + box["height"] / 2
    device.page.mouse.move(box["x"] + 1, middle)
    device.page.mouse.down()
    device.page.mouse.move(box["x"] + box["width"] - 1, middle, steps=3)
    device.page.mouse.up()
    device.page.get_by_role("button", name="Highlight", exact=True).click()
    device.page.reload()
    assert device.marked() == "Links rot, and reading services close."


def test_on_a_phone_a_note_is_added_edited_removed_and_brought_back(new_device):
    device = new_device(has_touch=True, is_mobile=True)
    page = device.page
    device.open("a/two/")
    device.select("同一个环")
    expect(page.locator(".highlight-toolbar")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Add note").tap()
    assert serious_violations(page) == []
    device.write_note("为什么是环？")
    page.tap("mark[data-highlight]")
    device.write_note("想通了")
    expect(page.locator(".highlight-note")).to_have_text("想通了")
    page.tap("mark[data-highlight]")
    page.get_by_role("button", name="Remove").tap()
    expect(page.locator("mark[data-highlight]")).to_have_count(0)
    page.get_by_role("button", name="Undo").tap()
    assert device.marked() == "同一个环"
    assert serious_violations(page) == []


def test_note_being_typed_survives_escape_and_leaving_the_page(device):
    device.open("a/one/")
    for note, leave in [
        ("escaped", lambda: device.page.keyboard.press("Escape")),
        ("left", device.page.reload),
    ]:
        device.page.get_by_role("button", name="Add a note").click()
        device.page.keyboard.type(note)
        leave()
    expect(device.page.locator(".highlight-note")).to_have_text(["escaped", "left"])


def test_quotes_and_notes_stay_text(workspace, device):
    deploy(workspace, device, f"`{MARKUP}`\n")
    device.open("a/one/")
    device.highlight(MARKUP, MARKUP)
    expect(device.page.locator(".highlights blockquote, .highlight-note")).to_have_text([MARKUP, MARKUP])
    device.page.click("mark[data-highlight]")
    expect(device.page.locator("textarea")).to_have_value(MARKUP)
    assert device.page.evaluate("[window.ran, document.images.length]") == [None, 0]


def test_highlights_find_their_place_in_a_new_version_or_are_kept_below(workspace, device):
    device.open("a/one/")
    device.highlight("Keep it.")
    device.highlight("A folder of plain text does neither.")
    device.highlight("Links rot", "still mine")
    revised = (
        "Keep it. A folder full of plain text does neither.\n\nGit remembers **every** change. Keep it.\n"
    )
    deploy(workspace, device, revised)
    marks = device.page.locator("mark[data-highlight]")
    expect(marks).to_have_text(["A folder full of plain text does neither.", "Keep it."])
    expect(device.page.locator("[data-lost]")).to_contain_text(["still mine"])


def test_quote_is_found_by_context_likeness_or_its_ends_and_never_guessed(device):
    device.open()
    changed = LONG.replace("第100句话。", "改写过的一句。")
    for text, quoted, found in [
        ("猫很好。狗也很好。", {"quote": "很好", "prefix": "。狗也", "suffix": "。"}, [6, "很好"]),
        ("猫很好。狗也很好。", {"quote": "很好", "prefix": "鱼", "suffix": "吃"}, None),
        (
            "序。只有相邻的一小段数据需要迁移。",
            {"quote": "只有相邻的一段数据需要迁移"},
            [2, "只有相邻的一小段数据需要迁移"],
        ),
        ("Somethingelsealtogether", {"quote": "Afolderofplaintext"}, None),
        (f"序{changed}完", {"quote": LONG}, [1, changed]),
    ]:
        assert device.page.evaluate(LOCATE, [text, quoted]) == found


def test_highlights_notes_and_links_not_yet_fetched_are_never_published(workspace):
    made = event(
        "highlight", article="one", id="PRIVATE-id", quote="PRIVATE", prefix="PRIVATE", note="PRIVATE"
    )
    EventLog(workspace.archive).record(
        [
            made,
            event("note", article="one", highlight=made.id, note="PRIVATE"),
            event("star", article="one", comment="PRIVATE"),
            event("save", article="one", text="PRIVATE"),
            event("save", url="https://example.org/PRIVATE"),
            event("rate", article="one", review="PRIVATE"),
        ]
    )
    render_workspace(workspace.root)
    files = files_of(workspace.root / "public")
    assert b'"star"' in files["sync/state.json"]
    assert [name for name, content in files.items() if b"PRIVATE" in content] == []


def test_on_a_phone_a_half_written_note_is_saved_when_the_page_goes_to_the_background(new_device):
    phone = new_device(has_touch=True, is_mobile=True)
    phone.open("a/three/")
    phone.select("Bloom filters")
    phone.page.locator(".highlight-toolbar button").nth(1).click()
    phone.page.fill(".highlight-editor textarea", "Half a thought")
    phone.page.evaluate("""() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    expect(phone.page.locator(".highlight-note")).to_have_text("Half a thought")
