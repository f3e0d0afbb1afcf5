"""What bot.toml can say, besides the entry point and the settings."""

import pytest

from bots.limits import Limits
from bots.match import play_match
from bots.packages import MAX_FILES, PackageError, choose_variant, read_path, read_upload
from bots.packages.manifest import read_manifest
from bots.trial import trial
from tests.bots.hosting import new_referee, package, source
from tests.bots.packages.archiving import Link, zipped


def with_manifest(text, code="pass"):
    return package({"main.py": code, "bot.toml": text})


def test_excluded_files_are_no_part_of_the_bot_however_it_is_packed(tmp_path):
    kept = {"bot.toml": b'exclude = ["games/", "*.log", "/a.py"]', "main.py": b"", "x/a.py": b""}
    files = kept | dict.fromkeys(("games/1.json", "x/games/2.json", "x/run.log", "a.py"), b"")
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    too_many = {f"games/{n}": b"" for n in range(MAX_FILES)} | {"last.log": Link("x/run.log")}
    archive = zipped({f"top/{name}": content for name, content in (files | too_many).items()})
    assert read_path(tmp_path).files == read_upload("bot.zip", archive).files == kept


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('variants = ["crapete"]', 'Did you mean "crapette"'),
        ("variants = []", "variants is empty"),
        ("exclude = [1]", "must be a list of names in quotes"),
        ('entry = "main.py"\nexclude = "*.py"', "excludes its own entry"),
    ],
)
def test_a_bad_value_is_refused(text, words):
    with pytest.raises(PackageError, match=words):
        with_manifest(text)


@pytest.mark.parametrize(("key", "meant"), [("varient", "variants"), ("ignore", "exclude")])
def test_an_unknown_key_is_pointed_out_with_the_nearest(key, meant):
    assert with_manifest(f"{key} = 1").warnings == (
        f"bot.toml has the unknown key '{key}', which is ignored. Did you mean '{meant}'?",
    )


def test_a_bot_is_asked_to_play_only_its_variants(workshop):
    code = source("request['decision'] or print(request['variant'])")
    bot = with_manifest('variants = ["Crapô"]', code)
    verdict = trial(workshop, bot)
    assert (verdict.passed, verdict.log) == (True, "Portuguese Crapô:\n[0] crapo\n")
    with pytest.raises(PackageError, match="doesn't play Crapette"):
        play_match(new_referee(variant="crapette"), (workshop.build(bot),) * 2, Limits())


def test_choosing_a_variant_for_several_bots():
    bots = {"any": with_manifest(""), "two": with_manifest('variants = ["crapo", "crapette"]')}
    assert (choose_variant(bots), choose_variant(bots, "crapo")) == ("crapette", "crapo")
    with pytest.raises(PackageError, match=r"two doesn't play Russian.*Choose crapette or crapo"):
        choose_variant(bots, "russian-bank")
    with pytest.raises(PackageError, match="No variant suits all"):
        choose_variant(bots | {"one": with_manifest('variants = "russian-bank"')})


def test_a_setting_in_a_windows_encoding_is_refused_and_a_comment_is_not():
    assert read_manifest("[settings]\nA = 1 # réglé".encode("cp1252")).settings == {"A": "1"}
    with pytest.raises(PackageError, match="STYLE has a garbled letter"):
        read_manifest("[settings]\nSTYLE = 'réglé'".encode("cp1252"))
