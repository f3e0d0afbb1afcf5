import msgspec
from hypothesis import given
from hypothesis import strategies as st

from bots.log import KEPT_BYTES, Log, printable


def test_the_first_and_last_32_kb_are_kept():
    log = Log()
    for number in range(2000):
        log.write(number, f"{number:099}\n")
    lines = list(log.lines())
    assert lines[0] == (0, "0" * 99)
    assert lines[-1] == (1999, f"{1999:099}")
    assert [line for decision, line in lines if decision is None] == [
        f"… {log.dropped:,} bytes left out …"
    ]
    assert 1.8 * KEPT_BYTES < 200_000 - log.dropped <= 2 * KEPT_BYTES


def test_a_line_that_comes_in_pieces_is_one_line():
    log = Log()
    for text in ("one ", "line\ntwo", "\n"):
        log.write(3, text)
    log.write(3, "why", is_note=True)
    log.write(4, "unfinished")
    assert log.text() == "[3] one line\n[3] two\n[3] note: why\n[4] unfinished\n"


def test_text_cannot_command_a_terminal_or_upset_a_database():
    assert printable("\x1b[31mred\x1b[0m\r\n\x00\x1b]0;title\x07\té") == "red\n��]0;title�\té"


@given(st.lists(st.tuples(st.sampled_from("xé🂡"), st.integers(0, 40_000)), max_size=8))
def test_every_byte_is_kept_or_counted(writes):
    log, whole = Log(), ""
    for letter, count in writes:
        log.write(0, letter * count)
        whole += letter * count
    head, tail = ("".join(piece.text for piece in part) for part in (log.head, log.tail))
    assert whole.startswith(head)
    assert whole.endswith(tail)
    assert len((head + tail).encode()) + log.dropped == len(whole.encode())
    assert max(len(head.encode()), len(tail.encode())) <= KEPT_BYTES
    assert msgspec.json.decode(msgspec.json.encode(log), type=Log) == log
