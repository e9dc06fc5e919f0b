"""PDF and RTF are read in a process that can be killed: a few kilobytes of either can take gigabytes or hours."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any, Literal

from essays.files.limits import CHARACTERS_A_SECOND, EXTRACTING_BYTES, EXTRACTING_SECONDS
from essays.files.refusals import damaged, encrypted, too_intricate

_CROWDING = 10  # The limit is on processor time, so that a busy machine refuses no good file. The clock is for Windows.


def extracted(format: Literal["pdf", "rtf"], data: bytes, longest: int, **options: int) -> dict[str, Any]:
    seconds = EXTRACTING_SECONDS + longest // CHARACTERS_A_SECOND
    request = {"format": format, "options": options, "seconds": seconds, "memory": EXTRACTING_BYTES}
    command = [sys.executable, "-P", str(Path(__file__).with_name("extracting_process.py")), json.dumps(request)]
    try:
        process = subprocess.run(command, input=data, capture_output=True, timeout=_CROWDING * seconds, check=True)
    except subprocess.SubprocessError as error:
        raise too_intricate() from error
    result = json.loads(process.stdout)
    if refusal := {"password": encrypted, "damage": damaged}.get(result.get("refusal")):
        raise refusal()
    return result
