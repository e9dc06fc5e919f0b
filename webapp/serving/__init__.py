"""The HTTP servers: waitress in one process, on any system, or gunicorn in several."""
