"""What one site process takes on, whichever server runs it."""

from django.conf import settings

MAX_REQUEST_BYTES = 256 * 1024 * 1024
MAX_CONNECTIONS = 400  # A browser keeps several open; select() on Windows takes 512.
PAGE_THREADS = 8  # Free for other pages however many requests wait for a worker.
THREADS = settings.WAITING_CALLS + PAGE_THREADS
