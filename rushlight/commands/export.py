import argparse
from pathlib import Path

lazy from django.conf import settings
lazy from django.utils import timezone

from rules.errors import Refusal
from rushlight.cli import open_site
lazy from campaigns.core.models import Campaign
lazy from campaigns.hosting.downloads import file_name
lazy from rushlight import database, saving
lazy from rushlight.transfer.exporting import export_campaign
lazy from rushlight.transfer.staging import published

HELP = "Write one whole campaign, private notes included, to a zip. With no campaign, list them."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("campaign", nargs="?", help="its name, or the id in its address")
    parser.add_argument("file", nargs="?", type=Path, help="a file or a folder; default this folder")
    parser.add_argument("--overwrite", "--force", action="store_true", help="replace the file if it exists")


def _line(campaign: Campaign) -> str:
    name = "".join(letter if letter.isprintable() else " " for letter in campaign.name)
    return f"{campaign.ref}  {campaign.system:<10} {name}"


def _named(campaigns: list[Campaign], wanted: str) -> Campaign:
    found = [each for each in campaigns if each.ref == wanted]
    found = found or [each for each in campaigns if each.name.casefold() == wanted.casefold()]
    if not found:
        raise Refusal(f"No campaign is called “{wanted}”. `rushlight export` lists them.")
    if len(found) > 1:
        raise Refusal("\n".join(["Several campaigns have that name. Give one’s id:", *map(_line, found)]))
    return found[0]


def run(args: argparse.Namespace) -> int:
    open_site()
    campaigns = list(published().order_by("pk"))
    if not args.campaign:
        print("\n".join(map(_line, campaigns)) or f"There are no campaigns in {settings.DATA_FOLDER}.")
        return 0
    campaign = _named(campaigns, args.campaign)
    name = file_name(campaign.name, f"-{timezone.now():%Y-%m-%d}.zip")
    with database.refusing_faults():
        path = saving.destination(args.file or Path(), name, overwrite=args.overwrite)
        saving.save_file(path, lambda file: export_campaign(file, campaign))
    print(path)
    return 0
