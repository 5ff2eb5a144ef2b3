"""Stored images, copied into the site."""

import base64
import re
from functools import partial
from pathlib import Path

from lxml import etree

from feedkeep.site.site import Site

SVG = "http://www.w3.org/2000/svg"
LENGTH = re.compile(r"[\d.]+(?:px|pt|pc|em|ex|cm|mm|in|%)?")
VIEW_BOX = re.compile(r"[-+\d.eE]+(?:[\s,]+[-+\d.eE]+){3}")


def write_images(site: Site) -> None:
    for path in sorted({path for paths in site.images.values() for path in paths}):
        stored = site.library.archive.folder / path
        if path.endswith(".svg"):
            site.write_cached(path, stored.stat().st_size, partial(_read_inert, stored))
        else:
            site.output.copy(path, stored)


def _read_inert(stored: Path) -> bytes:
    return inert_svg(stored.read_bytes())


def inert_svg(original: bytes) -> bytes:
    """Wrap an SVG as the image of another. As an image it can run no script and load nothing, whatever
    it holds, and it still looks the same: no list of allowed parts could promise both."""
    wrapper = etree.Element(f"{{{SVG}}}svg", nsmap={None: SVG})
    place = {"width": "100%", "height": "100%"}
    size = _root_attributes(original)
    for name in ("width", "height"):
        if LENGTH.fullmatch(size.get(name, "")):
            wrapper.set(name, size[name])
    if VIEW_BOX.fullmatch(size.get("viewBox", "")):
        wrapper.set("viewBox", size["viewBox"])
        place = dict(zip(("x", "y", "width", "height"), re.split(r"[\s,]+", size["viewBox"]), strict=True))
    address = f"data:image/svg+xml;base64,{base64.b64encode(original).decode()}"
    etree.SubElement(wrapper, f"{{{SVG}}}image", place | {"href": address})
    return etree.tostring(wrapper)


def _root_attributes(svg: bytes) -> dict[str, str]:
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
    try:
        root = etree.fromstring(svg, parser)
    except etree.XMLSyntaxError:
        return {}
    return {} if root is None else {name: value.strip() for name, value in root.items()}
