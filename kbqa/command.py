"""The command that the user has, for the messages that tell what to run."""

import os
from pathlib import Path

_IN_A_CHECKOUT = "python run" if os.name == "nt" else "./run"
COMMAND = _IN_A_CHECKOUT if Path(__file__).parent.with_name("run").is_file() else "svod"
