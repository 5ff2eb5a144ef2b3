"""Feeds, pages and prose for tests."""

import random
from datetime import datetime
from email.utils import format_datetime
from html import escape
from io import BytesIO

from PIL import Image

VOCABULARY = """harbour lantern copper meadow signal winter orchard ladder marble engine compass ribbon valley
timber candle bridge pocket garden anchor feather market island kettle mirror pebble saddle thunder window
carries follows remembers measures builds crosses gathers mends weighs paints quiet narrow patient golden"""


def prose(seed, paragraphs=4):
    """Paragraphs that share no run of words with those of another seed."""
    chance, words = random.Random(str(seed)), VOCABULARY.split()

    def sentence():
        return "The {} of the {} {} a {} {}, and it {} {} {}.".format(*chance.sample(words, 8))

    return [" ".join(sentence() for _ in range(5)) for _ in range(paragraphs)]


def paragraphs(seed, count=4):
    return "".join(f"<p>{paragraph}</p>" for paragraph in prose(seed, count))


def page(title, body=None, head=""):
    """A blog's page. Its text follows from the title unless it is given."""
    return f"""<!doctype html><html lang="en"><head><title>{escape(title)}</title>{head}</head><body>
    <nav><a href="/">Home</a> <a href="/about">About</a></nav>
    <article><h1>{escape(title)}</h1>{paragraphs(title) if body is None else body}</article>
    <footer>All rights reserved</footer></body></html>"""


def item(title=None, link=None, guid=None, text=None, date=None, extra=""):
    fields = {"title": title, "link": link, "description": text}
    fields["pubDate"] = format_datetime(date) if isinstance(date, datetime) else date
    parts = [f"<{name}>{escape(value)}</{name}>" for name, value in fields.items() if value is not None]
    parts += [f'<guid isPermaLink="false">{escape(guid)}</guid>'] if guid else []
    return f"<item>{''.join(parts)}{extra}</item>"


def rss(*items, title="Example Blog", site=None):
    head = f"<title>{escape(title)}</title>" + (f"<link>{site}</link>" if site else "")
    channel = f"<channel>{head}{''.join(items)}</channel>"
    return f'<?xml version="1.0" encoding="utf-8"?><rss version="2.0">{channel}</rss>'


def atom(*entries, attributes="", site=None):
    head = "<title>Example Blog</title>" + (f'<link href="{site}"/>' if site else "")
    body = "".join(entry if entry.startswith("<entry") else f"<entry>{entry}</entry>" for entry in entries)
    return f'<feed xmlns="http://www.w3.org/2005/Atom" {attributes}>{head}{body}</feed>'


def picture(width=40, height=30, colour="red", kind="PNG"):
    output = BytesIO()
    Image.new("RGB", (width, height), colour).save(output, kind)
    return output.getvalue()
