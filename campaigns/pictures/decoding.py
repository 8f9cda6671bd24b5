"""Turns an upload into the few WebP files that are kept. Nothing of the original but its pixels survives."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from threading import Lock
from typing import IO, NamedTuple

from django.utils.translation import gettext as _
lazy from PIL import Image, ImageOps, UnidentifiedImageError
lazy from pillow_heif.as_plugin import register_heif_opener

from campaigns.hosting.turns import Turns
from rules.errors import Refusal

MOST_MEGABYTES = 20
MOST_MEGAPIXELS = 60
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF", "AVIF")
# The longest side of each file, largest first.
SIZES = {"full": 4096, "phone": 1280, "thumb": 320}

# The largest picture takes about 500 MB to decode, so they go one at a time.
_decoder = Lock()
_queue = Turns(4)


class Decoded(NamedTuple):
    width: int
    height: int
    files: dict[str, bytes]  # by size


def _too_many_pixels() -> Refusal:
    return Refusal(
        _("That picture is over the limit of {limit} megapixels.").format(limit=MOST_MEGAPIXELS), "picture"
    )


def decode(file: IO[bytes], longest: int = SIZES["full"]) -> Decoded:
    register_heif_opener()
    if file.seek(0, 2) > MOST_MEGABYTES * 2**20:
        raise Refusal(
            _("That picture is over the limit of {limit} MB.").format(limit=MOST_MEGABYTES), "picture"
        )
    file.seek(0)
    busy = _("The server is busy with other pictures. Try again in a moment.")
    warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)  # our own limit is lower
    try:
        with Image.open(file, formats=FORMATS) as original:
            if original.width * original.height > MOST_MEGAPIXELS * 10**6:
                raise _too_many_pixels()
            with _queue.take(busy, "picture"), _decoder:
                image = _drawable(original)
                image.thumbnail((longest, longest))
                ImageOps.exif_transpose(image, in_place=True)
                return Decoded(image.width, image.height, dict(_encoded(image)))
    except Refusal:
        raise
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except UnidentifiedImageError:
        raise Refusal(
            _("That is not a picture we can read. Use JPEG, PNG, WebP, GIF, HEIC or AVIF."), "picture"
        ) from None
    except OSError, ValueError, SyntaxError, EOFError, RuntimeError:
        raise Refusal(_("That picture is damaged or cut short."), "picture") from None


def _drawable(image: Image.Image) -> Image.Image:
    """In a mode that resizes smoothly and that WebP can hold."""
    if image.mode in ("RGB", "RGBA") and "transparency" not in image.info:
        return image
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        image = image.point(lambda level: level / 257)
    converted = image.convert("RGBA" if image.has_transparency_data else "RGB")
    if image.mode not in ("P", "RGB"):
        converted.info.pop("icc_profile", None)  # it described the old mode
    return converted


def _encoded(image: Image.Image) -> Iterator[tuple[str, bytes]]:
    for size, side in SIZES.items():
        image.thumbnail((side, side))
        out = BytesIO()
        image.save(out, "WEBP", quality=84, method=2, icc_profile=image.info.get("icc_profile") or "")
        yield size, out.getvalue()
