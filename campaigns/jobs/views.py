from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from campaigns.accounts.access import signed_in
from campaigns.accounts.models import Person
from campaigns.jobs.models import Job


@never_cache
@signed_in
@require_safe
def progress(request: HttpRequest, person: Person, ref: str) -> HttpResponse:
    """The page that polls this loads afresh once the job has ended."""
    job = get_object_or_404(Job, ref=ref, person=person)
    return render(request, "jobs/bar.html", {"job": job}) if job.running else HttpResponseClientRefresh()
