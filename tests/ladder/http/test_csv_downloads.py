import pytest

from ladder.http.csv_downloads import csv_response


def cell(value):
    return csv_response("x.csv", [[value]]).content.decode("utf-8-sig").strip()


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", "007", "1e5", "1-2", "TRUE", "mar-1"])
def test_text_that_a_spreadsheet_would_interpret_stays_text(text):
    assert cell(text) == f"'{text}"


@pytest.mark.parametrize("value", ["ada", "Crapô", "marcus", -3, 1.5])
def test_plain_text_and_numbers_are_left_alone(value):
    assert cell(value) == str(value)
