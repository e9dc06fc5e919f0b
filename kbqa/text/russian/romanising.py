"""Russian in Latin letters."""

_LATIN = "a b v g d e zh z i y k l m n o p r s t u f kh ts ch sh shch - y - e yu ya".split()  # noqa: SIM905
_SMALL = {chr(ord("а") + place): letters.strip("-") for place, letters in enumerate(_LATIN)} | {"ё": "yo"}
_LETTERS = str.maketrans(_SMALL | {letter.upper(): latin.capitalize() for letter, latin in _SMALL.items()})


def romanised(text: str) -> str:
    return text.translate(_LETTERS)
