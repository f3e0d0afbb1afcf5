import pytest

from games.russian_bank import VARIANTS, card_names
from games.russian_bank.dealing import deal_packs
from tests.bots.ports.published import COUNTS


def values(run):
    return dict(line.split(": ") for line in run.out.splitlines())


def test_the_manual_has_counts_for_each_variant():
    assert {variant for variant, _ in COUNTS} == {"russian-bank", "crapette", "crapo"}


@pytest.mark.parametrize(("variant", "seed"), COUNTS)
def test_it_prints_the_deal_and_the_published_counts(crapette, variant, seed):
    counts = COUNTS[variant, seed]
    packs = [" ".join(card_names(pack)) for pack in deal_packs(VARIANTS[variant], seed, 1)]
    run = crapette("perft", len(counts), "--variant", variant, "--seed", seed)
    assert list(values(run).values()) == [*packs, *counts]


def test_a_count_divides_among_the_first_moves(crapette):
    by_move = dict(list(values(crapette("perft", 3, "--variant=crapo", "--divide")).items())[2:])
    assert sum(map(int, by_move.values())) == int(COUNTS["crapo", "1"][2])
    for move, count in by_move.items():
        assert values(crapette("perft", 2, "--variant=crapo", "--after", move))["depth 2"] == count


@pytest.mark.parametrize(
    ("option", "words"),
    [("--after=pass", "Move 1 of --after"), ("--variant=poker", "choose from russian-bank")],
)
def test_a_bad_option_is_explained(crapette, option, words):
    run = crapette("perft", 2, option)
    assert (run.status, run.out) == (2, "")
    assert words in run.err
