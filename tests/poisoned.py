"""Settings under which an essay that holds `POISON` kills the process that checks it, as a lack of memory would."""

import os
import signal
from typing import Any

from django.apps import AppConfig

POISON = "Это сочинение губит свой процесс."


class Poisoning(AppConfig):
    name = "tests"

    def ready(self) -> None:
        from webapp.desk import models

        check_text = models.check_text

        def check_or_die(text: str, *task: Any) -> Any:
            if POISON in text:
                os.kill(os.getpid(), signal.SIGKILL)
            return check_text(text, *task)

        models.check_text = check_or_die  # type: ignore[assignment]


if os.environ.get("DJANGO_SETTINGS_MODULE") == __name__:
    from webapp.settings import *  # noqa: F403
    from webapp.settings import INSTALLED_APPS

    INSTALLED_APPS = [*INSTALLED_APPS, f"{__name__}.Poisoning"]
