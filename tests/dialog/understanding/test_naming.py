import pytest

from dialog.understanding.naming import covers, marks_of


@pytest.mark.parametrize(
    ("said", "name", "fits"),
    [
        ("Peter the First", "Peter I", True),
        ("Charles the Twelfth", "Charles XII", True),
        ("Charles the Eleventh", "Charles XII", False),
    ],
)
def test_a_monarchs_number_may_be_spelt_out(said, name, fits):
    assert covers([name], marks_of(said)) is fits
