import pytest
from django.core.exceptions import ValidationError

from ladder.web.name_lists import MAX_NAMES, NamesField

read = NamesField("").clean


@pytest.mark.parametrize(
    "text",
    [
        "ada 007 mar-1",
        "ada, 007; mar-1,",
        "ada\t007\tmar-1",
        "\ufeffada\r\n\r\n007\u00a0\r\nmar-1\u200b\r\nada",
        '"ada"\n\'007\n“mar-1”',
        "1. ada\n2) 007\n- @mar-1",
        "Username\nada\n007\nmar-1",
        "Class 4B\n\nName\tLogin\nAda Byron\tada\nJames Bond\t007\nMar Ruiz\tmar-1\nAbsent\t",
        "\tuser\n1\tada\n2\t007\n3\tmar-1",
        "Name;Account\nByron, Ada;ada\n;;\nBond;007\nRuiz;mar-1",
        "real_name,account,bot\n\"Byron, Ada\",ada,b1\n,'007,b2\nMar,'mar-1,",
    ],
)
def test_a_list_is_read_however_it_was_typed_or_pasted(text):
    assert read(text) == ["ada", "007", "mar-1"]


@pytest.mark.parametrize(
    "text",
    ["Ben Ross\tben\nKai Wong\tkai", "Ross\tben\nWong\tkai", "Ben Ross\nKai", "Ben Ross, Kai"],
)
def test_real_names_are_not_taken_for_the_names_of_strangers(text):
    with pytest.raises(ValidationError, match="head their column “account”"):
        read(text)


@pytest.mark.parametrize("text", [" ,;\n", " ".join(map(str, range(MAX_NAMES + 1)))], ids=len)
def test_a_list_has_some_names_and_not_too_many(text):
    with pytest.raises(ValidationError, match="from 1 to"):
        read(text)


def test_a_name_that_could_be_a_heading_loses_nobody():
    assert read("ada\nuser\nben") == ["ada", "user", "ben"]
