import pytest

from ladder.http.csv_downloads import csv_response, csv_text
from ladder.refusals import Refusal


def cell(value):
    return csv_text([[value]]).removeprefix("\ufeff").strip()


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", "007", "1e5", "1-2", "TRUE", "mar-1"])
def test_text_that_a_spreadsheet_would_interpret_stays_text(text):
    assert cell(text) == f"'{text}"


@pytest.mark.parametrize("value", ["ada", "Crapô", "marcus", "mai-68", -3, 1.5])
def test_plain_text_and_numbers_are_left_alone(value):
    assert cell(value) == str(value)


@pytest.mark.parametrize("text", ["Ruiz; Zoë", "x;=1+1", "a\tb"])
def test_text_that_libreoffice_would_split_is_quoted(text):
    assert cell(text) == f'"{text}"'


def test_a_file_with_decimal_commas_is_for_a_spreadsheet_in_french(rf):
    row = ["Ruiz, Zoë", 2.5, 3.0, None, "faux", "mai-68", "août 2", "maiden"]
    response = csv_response(rf.get("/?decimal=comma"), "x.csv", [row])
    assert response.content.decode("utf-8-sig").strip() == (
        """"Ruiz, Zoë";"2,5";3;"";"'faux";"'mai-68";"'août 2";"maiden\""""
    )
    with pytest.raises(Refusal, match="decimal=comma"):
        csv_response(rf.get("/?decimal=,"), "x.csv", [row])
