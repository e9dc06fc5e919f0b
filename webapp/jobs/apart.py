"""A process for one job. One whose attempt broke off may be what killed its worker; here it can harm no other."""

import subprocess
import sys
from contextlib import suppress

from django.conf import settings

from webapp.jobs.models import Job

_SVOD = f"import sys; sys.path.append({str(settings.BASE_DIR)!r}); from webapp.cli import main; main()"


def complete_apart(job: Job) -> None:
    """Returns when the process ends, however it does. One that outlasts the job's time limit is killed."""
    command = [sys.executable, "-P", "-c", _SVOD, "complete_job", job._meta.label, str(job.pk), str(job.token)]
    with suppress(subprocess.TimeoutExpired):
        subprocess.run(command, stdin=subprocess.DEVNULL, timeout=job.time_limit.total_seconds())
