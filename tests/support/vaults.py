"""Vaults to import."""

import zipfile
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.journal.pages import wording_of
from campaigns.models import Job
from tests.support.pictures import image_bytes


def png(colour="red", side=8):
    return image_bytes(size=(side, side), colour=colour)


def zipped(files):
    out = BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def send(member, files, **data):
    uploads = [SimpleUploadedFile(name, content) for name, content in files.items()]
    return member.post("import_vault", files=uploads, **data)


class Imported:
    """Sends a zip of the files. Indexing it with a note's path gives that page's wording."""

    def __init__(self, member, files, **data):
        response = send(member, {"vault.zip": zipped(files)}, **data)
        assert response.status_code == 200, response.content
        self.job = Job.objects.latest("pk")
        assert not self.job.failure
        self.things = member.seat.campaign.things
        self.refs = {path: ref for ref, path in self.job.result["pages"]}
        self.left_out = {path: reason for reason, path in self.job.result["left_out"]}
        self.remarks = {path: said for _ref, path, said in self.job.result["remarks"]}

    def __getitem__(self, path):
        return wording_of(self.things.get(ref=self.refs[path]), secrets=True)

    def picture(self, name):
        return self.things.get(kind="picture", name=name).ref
