"""English numbers in words."""

_CARDINALS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"""
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""

CARDINALS = dict(zip(_CARDINALS.split(), [*range(1, 20), *range(20, 100, 10)], strict=True))
ORDINALS = {word: number for number, word in enumerate(_ORDINALS.split(), 1)}
