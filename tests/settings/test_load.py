import json

import jsonschema
import pytest
import yaml

from feedkeep.errors import UsageError
from feedkeep.settings.load import load_settings

CLEAN = (
    "site:\n  title: 我的阅读笔记\n  language: zh-CN\n  timezone: Asia/Shanghai\nfetch:\n  wayback: true\n"
)


def load(folder, content):
    (folder / "site_config.yaml").write_bytes(content.encode() if isinstance(content, str) else content)
    return load_settings(folder)


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("gbk"),
        f"---\n{CLEAN}\n\nrules:\nfeeds:\n",
        CLEAN.replace("true", "Yes").replace("zh-CN", "zh-cn").replace("Asia/Shanghai", "asia/shanghai"),
    ],
    ids=["BOM and CRLF", "UTF-16", "GBK", "empty sections", "letter case"],
)
def test_settings_give_the_same_however_they_were_saved(tmp_path, content):
    assert load(tmp_path, content) == load(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("fetch: {concurency: 4}", ["fetch.concurency", "concurrency"]),
        ("fetch: {timeout: soon}", ["fetch.timeout", "number"]),
        ("archive: {images: some}", ["archive.images", "saved"]),
        ("site: {timezone: Asia/Beijing}", ["site.timezone", "Asia/"]),
        ("feeds: {Blog: {every: often}}", ["every", "6h"]),
        ("site:\n  title: [", ["line"]),
    ],
)
def test_wrong_setting_names_file_key_and_remedy(owner, content, words):
    (owner.root / "site_config.yaml").write_text(content, encoding="utf-8")
    result = owner.try_("fetch")
    assert result.code == 2
    assert [word for word in ["site_config.yaml", *words] if word not in result.err] == []


def test_value_from_the_environment_is_not_read_as_yaml(tmp_path, monkeypatch):
    monkeypatch.setenv("KEY", "a: [b\nrules: x")
    assert (
        load(tmp_path, 'llm: {api: "http://localhost/v1", model: m, key: "${KEY}"}').llm.key
        == "a: [b\nrules: x"
    )


@pytest.mark.parametrize(
    ("content", "is_valid"),
    [(CLEAN, True), ("rules: [{match: {text: a}, do: star}]", True), ("site: {titel: x}", False)],
)
def test_json_schema_agrees_with_the_loader(owner, content, is_valid):
    schema = json.loads(owner.try_("schema").out)
    assert jsonschema.Draft202012Validator(schema).is_valid(yaml.safe_load(content)) == is_valid
    if is_valid:
        load(owner.root, content)
    else:
        with pytest.raises(UsageError):
            load(owner.root, content)
