"""A league's file of games, which is also all that is needed to carry the league on.

Each line is a match record with a `league` field: the match's number, and who sat where. The first
line's also says what the league is, so that it is never carried on with other bots or terms.
"""

import gzip
import hashlib
import secrets
import shutil
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Annotated, NoReturn

import msgspec

from bots.cli.games_file import GamesFile, is_gzipped
from bots.cli.home import Bot, cache_folder
from bots.cli.terminal import fail, remark
from bots.cli.terms import Terms
from bots.league import Outcome, Pair
from bots.packages.cache import KEPT_DAYS
from bots.record import Record, Result
from bots.record.json_stream import MAX_RECORD_MB

_Index = Annotated[int, msgspec.Meta(ge=0)]


class _Setup(msgspec.Struct):
    bots: list[tuple[str, str]]  # each one's name, which has its settings, and its digest
    terms: Terms
    seed: str


class _Place(msgspec.Struct, omit_defaults=True):
    number: _Index
    pair: tuple[_Index, _Index]
    setup: _Setup | None = None


class _Line(msgspec.Struct):
    league: _Place
    rounds: list[msgspec.Raw]
    result: Result


class LeagueFile:
    """`outcomes` has the matches so far, by their numbers. Close it after use."""

    def __init__(self, path: Path, bots: Sequence[Bot], terms: Terms, seed: str | None) -> None:
        """Without a `seed`, it is the file's, or else a random one."""
        self.path, self._games = path, GamesFile(path)
        self.outcomes: dict[int, Outcome] = {}
        roster = [(bot.name, bot.digest) for bot in bots]
        self._setup = _Setup(roster, terms, secrets.token_hex(16) if seed is None else seed)
        self._in_file = list(range(len(bots)))  # the file's number for each of these bots
        try:
            if path.is_file() and not self._load(seed is not None):
                self._drop_the_cut_line()
        except (OSError, zlib.error, msgspec.DecodeError, ValueError, RecursionError):
            self._refuse_damage()

    @property
    def seed(self) -> str:
        return self._setup.seed

    def add(self, number: int, pair: Pair, record: Record) -> Outcome:
        assert record.result, "the match was played to its end"
        seated = self._in_file[pair[0]], self._in_file[pair[1]]
        self._games.add(
            record, league=_Place(number, seated, None if self.outcomes else self._setup)
        )
        self.outcomes[number] = Outcome(pair, record.result, len(record.rounds))
        return self.outcomes[number]

    def close(self) -> None:
        self._games.close()

    def _load(self, is_seed_chosen: bool) -> bool:
        """Return whether the file ends properly, as it may not after a crash or a full disk."""
        text = b"\n"
        try:
            for text in self._lines():
                if not text.endswith(b"\n") and _is_cut_record(text):
                    return False
                line = msgspec.json.decode(text, type=_Line)
                if not self.outcomes:
                    self._check_setup(line.league.setup, is_seed_chosen)
                first, second = map(self._in_file.index, line.league.pair)
                if line.league.number in self.outcomes or first == second:
                    self._refuse_damage()
                outcome = Outcome((first, second), line.result, len(line.rounds))
                self.outcomes[line.league.number] = outcome
        except EOFError:
            if not self.outcomes:
                self._refuse_damage()
            return False
        if not text.endswith(b"\n"):
            self._games.add_line(b"\n")
        return True

    def _lines(self) -> Iterator[bytes]:
        with gzip.open(self.path) if is_gzipped(self.path) else self.path.open("rb") as file:
            while line := file.readline(MAX_RECORD_MB * 1_000_000):
                if line.strip():
                    yield line.removeprefix(b"\xef\xbb\xbf")

    def _drop_the_cut_line(self) -> None:
        remark(f"The last match in {self.path} was only partly written, so it is played again.")
        target = self.path.resolve()
        draft = target.with_name(f".whole-{target.stem}{self.path.suffix}")
        draft.unlink(missing_ok=True)
        with GamesFile(draft) as whole:
            for line in islice(self._lines(), len(self.outcomes)):
                whole.add_line(line.rstrip() + b"\n")
        shutil.copymode(target, draft)
        self._games.close()
        draft.replace(target)
        self._games = GamesFile(self.path)

    def _check_setup(self, then: _Setup | None, is_seed_chosen: bool) -> None:
        if then is None:
            self._refuse_damage()
        now = self._setup
        before, after = dict(then.bots), dict(now.bots)
        changes = [
            *(f"it has {name} too" for name in before if name not in after),
            *(f"it doesn't have {name}" for name in after if name not in before),
            *(
                f"{name} has changed"
                for name in after
                if before.get(name) not in (None, after[name])
            ),
        ]
        if then.terms != now.terms:
            changes.append(f"its terms are {then.terms}, and these are {now.terms}")
            if then.terms.rules != now.terms.rules:
                changes.append("its house rules differ")
        if is_seed_chosen and then.seed != now.seed:
            changes.append(f"its seed is {then.seed}")
        if changes:
            self._refuse(f"The league in {self.path} can't be carried on: {'; '.join(changes)}.")
        self._setup, self._in_file = then, [then.bots.index(bot) for bot in now.bots]

    def _refuse_damage(self) -> NoReturn:
        if not self.outcomes:
            self._refuse(f"{self.path} isn't a league's file, as `crapette league` writes it.")
        self._refuse(f"{self.path} is damaged after its match {len(self.outcomes):,}.")

    def _refuse(self, reason: str) -> NoReturn:
        self.close()
        fail(f"{reason} The file was left as it is. For a new league, choose another --out.")


def cached_path(bots: Sequence[Bot], terms: Terms, seed: str | None) -> Path:
    """Where a league without --out is kept until it ends. Other bots or terms have another file."""
    folder = cache_folder() / "leagues"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        for file in folder.iterdir():
            if file.stat().st_mtime < time.time() - KEPT_DAYS * 86_400:
                file.unlink()
    key = msgspec.json.encode([sorted((bot.name, bot.digest) for bot in bots), terms, seed])
    return folder / f"{hashlib.sha256(key).hexdigest()[:16]}.jsonl.gz"


def _is_cut_record(text: bytes) -> bool:
    start = b'{"league":{"number":'
    try:
        msgspec.json.decode(text, type=msgspec.Raw)
    except msgspec.DecodeError:
        return start.startswith(text[: len(start)])
    return False
