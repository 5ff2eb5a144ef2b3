"""A downloaded image, made fit to keep."""

import re
import warnings
from dataclasses import dataclass
from io import BytesIO

from PIL import ExifTags, Image, ImageOps, ImageSequence

from feedkeep.errors import FeedkeepError

WIDEST = 1600
MOST_PIXELS = 64_000_000
MOST_ANIMATED_PIXELS = 400_000_000  # over all frames
TRACKER_SIDE = 2
SUFFIXES = {"JPEG": "jpg", "PNG": "png", "GIF": "gif", "WEBP": "webp", "AVIF": "avif"}
# Pillow reads many more, some by starting other programs.
READABLE = [*SUFFIXES, "BMP", "TIFF", "ICO"]
SVG_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<[?!][^>]*>\s*|\]>\s*)*<svg[\s>]")


@dataclass(frozen=True, slots=True)
class Picture:
    content: bytes
    suffix: str


def prepare_picture(content: bytes) -> Picture | None:
    """None for a tracking pixel."""
    if SVG_START.match(content[:4096]):
        return Picture(content, "svg")
    Image.init()
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(content), formats=[name for name in READABLE if name in Image.OPEN])
            return _prepared(image, content)
    except Image.DecompressionBombError:
        raise _too_large() from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise FeedkeepError("it is not an image, or is damaged") from None


def _too_large() -> FeedkeepError:
    return FeedkeepError(f"it has over {MOST_PIXELS // 1_000_000} million pixels")


def _prepared(image: Image.Image, content: bytes) -> Picture | None:
    kind = "JPEG" if image.format == "MPO" else image.format or ""
    if max(image.size) <= TRACKER_SIDE:
        return None
    if image.width * image.height > MOST_PIXELS:
        raise _too_large()
    is_turned = image.getexif().get(ExifTags.Base.Orientation, 1) > 4
    if (image.height if is_turned else image.width) <= WIDEST and kind in SUFFIXES:
        return Picture(content, SUFFIXES[kind])

    kind = kind if kind in SUFFIXES else "PNG"
    output = BytesIO()
    if kind != "JPEG" and getattr(image, "is_animated", False):
        _save_animation(image, output, kind)
    else:
        image.draft(None, (WIDEST, WIDEST))
        profile = image.info.get("icc_profile") if image.mode != "CMYK" else None
        _narrowed(ImageOps.exif_transpose(image)).save(output, kind, quality=85, icc_profile=profile)
    return Picture(output.getvalue(), SUFFIXES[kind])


def _narrowed(image: Image.Image) -> Image.Image:
    if image.mode not in ("RGB", "RGBA", "L"):
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((WIDEST, image.height), Image.Resampling.LANCZOS)
    return image


def _save_animation(image: Image.Image, output: BytesIO, kind: str) -> None:
    if image.width * image.height * getattr(image, "n_frames", 1) > MOST_ANIMATED_PIXELS:
        raise _too_large()
    frames = [_narrowed(frame.copy()) for frame in ImageSequence.Iterator(image)]
    durations = [frame.info.get("duration", 100) for frame in frames]
    frames[0].save(output, kind, save_all=True, append_images=frames[1:], duration=durations, loop=0)
