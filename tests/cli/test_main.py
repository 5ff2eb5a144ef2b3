import os
import subprocess
import sys

import pytest

from tests.support.cli import cli
from tests.support.feeds import item
from tests.support.web import Reply


def test_help_loads_no_library():
    script = "import sys; from feedkeep.cli.main import make_parser; make_parser(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    assert "argparse" in loaded
    assert not {"httpx", "jieba", "jinja2", "lxml", "trafilatura", "yaml"} & set(loaded)


def test_folder_that_is_no_workspace_is_a_wrong_call(tmp_path):
    result = cli(tmp_path, "run")
    assert result.code == 2 and "feedkeep init" in result.err


def test_run_in_which_every_source_fails_exits_1_and_still_renders(owner, web):
    web["/feed"] = Reply(status=404)
    owner.subscribe(web.url("/feed"))
    assert owner.try_("run").code == 1
    assert (owner.root / "public/index.html").exists()


@pytest.mark.parametrize("command", ["search harbour", "queue", "top"])
def test_lists_share_their_json_keys(owner, command):
    owner.serve(owner.post("Harbour"))
    owner.fetch()
    owner.run("add", owner.only.url)
    [entry] = owner.run(*command.split())
    assert entry.keys() >= {"id", "title", "url", "source", "published", "path", "score"}


def test_chinese_works_where_the_locale_is_ascii(owner):
    owner.serve(item("短视频", text="布隆过滤器"))
    ascii_locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for command in (["run"], ["search", "布隆"]):
        output, errors = owner.start(*command, env=ascii_locale).communicate()
        assert "rror" not in errors
    assert "短视频" in output


def test_title_cannot_steer_the_terminal_or_actions(owner):
    owner.serve(item("A", text="harbour"), name="::add-mask::x")
    (owner.root / "links.txt").write_text("Red \x1b[31m https://example.org/", encoding="utf-8")
    assert not any(line.startswith("::") for line in owner.try_("fetch").err.splitlines())
    owner.run("import", owner.root / "links.txt")
    assert "\x1b" not in owner.try_("queue").out


def test_completion_script_is_valid_bash(owner):
    script = owner.try_("completion", "bash").out
    assert "unsubscribe" in script
    assert subprocess.run(["bash", "-n"], input=script, text=True).returncode == 0
