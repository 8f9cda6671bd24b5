"""A picture's files, in Django's default storage. They never change once written."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.http import FileResponse, Http404, HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.cache import get_conditional_response

from campaigns.core.models import Campaign, Thing
from campaigns.pictures.decoding import SIZES

# Another process may be between writing a picture's files and committing its row.
ORPHANED_AFTER = timedelta(hours=1)


def file_name(campaign_ref: str, ref: str, size: str) -> str:
    return f"{campaign_ref}/{ref}-{size}.webp"


def delete_files(campaign_ref: str, ref: str) -> None:
    for size in SIZES:
        default_storage.delete(file_name(campaign_ref, ref, size))


@contextmanager
def stored(campaign: Campaign, ref: str, files: Mapping[str, bytes]) -> Iterator[None]:
    """Write the files before the row, so that no row lacks them. They go again if the block fails."""
    try:
        for size, content in files.items():
            default_storage.save(file_name(campaign.ref, ref, size), ContentFile(content))
        yield
    except BaseException:
        delete_files(campaign.ref, ref)
        raise


def serve(request: HttpRequest, campaign: Campaign, ref: str) -> HttpResponseBase:
    """The caller has checked who is asking. Browsers keep the file but ask again each time."""
    size = request.GET.get("size", "phone")
    if size not in SIZES:
        raise Http404
    headers = {"ETag": f'"{ref}-{size}"', "Cache-Control": "private, no-cache"}
    response: HttpResponseBase | None = get_conditional_response(request, etag=headers["ETag"])
    if response is None:
        try:
            file = default_storage.open(file_name(campaign.ref, ref, size))
        except FileNotFoundError:
            raise Http404 from None
        response = FileResponse(file, content_type="image/webp")
    for name, value in headers.items():
        response[name] = value
    return response


def sweep_orphans() -> None:
    """Delete files whose row never came or has gone, as after a crash."""
    kept = set(Thing.objects.filter(kind="picture").values_list("campaign__ref", "ref"))
    if not kept:  # perhaps the wrong database, so nothing is certain
        return
    for folder in {campaign_ref for campaign_ref, _ref in kept}:
        with suppress(FileNotFoundError):
            for name in default_storage.listdir(folder)[1]:
                path = f"{folder}/{name}"
                orphaned = (folder, name.partition("-")[0]) not in kept
                if orphaned and default_storage.get_modified_time(path) < timezone.now() - ORPHANED_AFTER:
                    default_storage.delete(path)
