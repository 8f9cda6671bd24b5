from io import BytesIO

from PIL import Image


def image_bytes(format="PNG", size=(8, 8), mode="RGB", colour="red", **options):
    out = BytesIO()
    Image.new(mode, size, colour).save(out, format, **options)
    return out.getvalue()
