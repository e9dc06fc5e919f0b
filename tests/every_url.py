"""Lists every URL, so that a page added later is covered without anyone remembering to."""

from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

NAMED = {"base": "history", "name": "history", "number": 1, "app_label": "essays"}


def every_url(ids, patterns=None, prefix="/"):
    """`ids` gives the row that a part of an address stands for; the first that fits is taken."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        for template, names in normalize(entry.pattern.regex.pattern):
            own_id = next((pk for part, pk in ids.items() if part in prefix + template), 1)
            url = prefix + template % {name: NAMED.get(name, own_id) for name in names}
            if isinstance(entry, URLResolver):
                yield from every_url(ids, entry.url_patterns, url)
            else:
                yield url
