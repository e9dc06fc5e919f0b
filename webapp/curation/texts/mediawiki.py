"""The pages of a wiki, through the MediaWiki Action API."""

from collections.abc import Iterator
from typing import Any

from kbqa.store.rdf.remote.client import IN_AN_IMPORT, ApiError, Client

MAX_LAG = 5
MAX_CONTINUATIONS = 20
_NO_SUCH_PAGE = ("missingtitle", "invalidtitle", "pagecannotexist")


class Wiki:
    """Any method may raise `RemoteError`."""

    def __init__(self, url: str, setting: str) -> None:
        self._client = Client(url, IN_AN_IMPORT, setting)
        self.host = self._client.host

    def close(self) -> None:
        self._client.close()

    def query(self, **parameters: str) -> Iterator[dict[str, Any]]:
        """Each portion of the result."""
        going_on: dict[str, Any] = {}
        for _portion in range(MAX_CONTINUATIONS):
            answer = self._get(action="query", **parameters, **going_on)
            yield answer.get("query", {})
            if not (going_on := answer.get("continue", {})):
                return

    def existing(self, titles: list[str]) -> Iterator[str]:
        """The titles of the pages that these lead to: after redirects and, for Chinese, in the page's own script."""
        for portion in self.query(titles="|".join(titles), redirects="1", converttitles="1"):
            yield from (page["title"] for page in portion.get("pages", ()) if "pageid" in page)

    def parse(self, title: str) -> dict[str, Any] | None:
        """The page's `title` after redirects, its HTML `text`, `properties` and `categories`; None if it is missing."""
        wanted = {"prop": "text|properties|categories", "disableeditsection": "1", "disabletoc": "1"}
        try:
            return self._get(action="parse", page=title, redirects="1", **wanted).get("parse")
        except ApiError as error:
            if error.code in _NO_SUCH_PAGE:
                return None
            raise

    def _get(self, **parameters: Any) -> dict[str, Any]:
        return self._client.api(**parameters, formatversion=2, maxlag=MAX_LAG)
