"""The theme's scripts, styles and pictures."""

import json

from feedkeep.files import decode
from feedkeep.site.site import Site

STRINGS = "static/strings.js"


def write_assets(site: Site) -> None:
    for name, path in site.theme.files.items():
        if name.startswith("static/") and name != STRINGS:
            site.write(name, path.read_bytes())
    site.write("static/custom.css", decode(site.theme.files["custom.css"].read_bytes()).encode())
    strings = json.dumps(site.theme.strings, ensure_ascii=False, indent=2)
    site.write(STRINGS, f"export const strings = {strings};\n".encode())
