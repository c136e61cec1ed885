import re
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairtable_hardware.device import Cocked, Connected, Rolled, Sensed
from fairtable_hardware.lines import (
    Beat,
    LineReader,
    Numbered,
    PlainReader,
    Unsupported,
    decode,
    frame,
)

numbers = st.integers(0, 65535)
sound = st.one_of(
    st.builds(lambda n, f: frame("ROLL", n, *f), numbers, st.lists(st.integers(1, 6), max_size=3)),
    st.builds(frame, st.just("BOARD"), numbers, st.text("012z", min_size=1, max_size=238)),
)
noise = st.binary() | st.text("$*,\r\n\0 ROL1234").map(str.encode) | st.just(b"$" + b"1" * 300)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"$HELLO,1,tray,kitchen*7737\n", Connected("tray", "kitchen")),
        (b"$HELLO,1,board,oak,wahoo-classic*ffdf\r", Connected("board", "oak", "wahoo-classic")),
        (b"$ROLL,17,4*BFFF\r\n", Numbered(17, Rolled((4,), None))),
        (b"\xff\xfe$RO$ROLL,18,3,3,6*F6F6\n", Numbered(18, Rolled((3, 3, 6), None))),
        (b"$COCKED,19*1D0A\n", Numbered(19, Cocked())),
        (b"$BEAT*D5E5\n", Beat()),
        (frame("BOARD", 20, "01aZ"), Sensed((0, 1, 10, 35))),
        (frame("HELLO", 2, "tray", "new"), Unsupported()),
        *((frame("ROLL", 1, 2, face), Numbered(1, None)) for face in (0, 7, 11, "", "+1")),
        (frame("ROLL", 1), Numbered(1, None)),
        *((frame("ROLL", number, 2), None) for number in (-1, 65536, "")),
        (frame("BOARD", 1, "0-1"), None),
        (frame("BATTERY", 80), None),
    ],
)
def test_what_a_line_means(line, message):
    assert [decode(fields) for fields in LineReader().feed(line)] == [message]


def test_the_manuals_examples_are_sound():
    text = (Path(__file__).parents[2] / "docs" / "line-protocol.md").read_bytes()
    examples = re.findall(rb"\$[A-Z]+[^ `]*\*\w{4}", text)
    assert len(LineReader().feed(b"\n".join(examples) + b"\n")) == len(examples) == 11


def test_only_a_device_takes_a_line_without_a_checksum():
    typed = b"$ACK,17\n$ID*0000\n$DUMP$ID*A21B\n"
    assert LineReader().feed(typed) == [["ID"]]
    assert LineReader(checksum_optional=True).feed(typed) == [["ACK", "17"], ["ID"]]


def test_the_longest_line_is_256_bytes():
    reader = LineReader(checksum_optional=True)
    assert reader.feed(frame("A" * 250) + b"$" + b"A" * 256 + b"\n") == [["A" * 250]]
    assert reader.damaged == 1


@pytest.mark.parametrize("field", ["A" * 251, "a,b", "$", "*", "a\n", "é"])
def test_a_field_that_would_break_the_line_is_refused(field):
    with pytest.raises(ValueError, match=r"A (field|line)"):
        frame(field)


@given(st.lists(sound | noise).map(b"".join), st.lists(st.integers(0, 600)))
def test_any_splitting_gives_the_same_lines(data, cuts):
    cuts = [0, *sorted(cuts), None]
    pieces = [data[cuts[i] : cuts[i + 1]] for i in range(len(cuts) - 1)]
    for whole, split in ((PlainReader(), PlainReader()), (LineReader(), LineReader())):
        assert whole.feed(data) == [line for piece in pieces for line in split.feed(piece)]
    assert whole.damaged == split.damaged


@given(st.lists(st.tuples(noise, sound)))
def test_noise_neither_adds_a_line_nor_hides_one(pairs):
    found = LineReader().feed(b"".join(junk + line for junk, line in pairs))
    assert [frame(*fields) for fields in found] == [line for _, line in pairs]


@given(sound, st.data())
def test_a_damaged_line_is_dropped_and_counted(line, data):
    at = data.draw(st.integers(0, len(line) - 3))
    damaged = line[:at] + data.draw(st.binary(max_size=1)) + line[at + 1 :]
    # The case of a checksum's digit makes no difference.
    intact = damaged[:-6] == line[:-6] and damaged.upper() == line.upper()
    reader = LineReader()
    assert (len(reader.feed(damaged)), reader.damaged > 0) == (intact, not intact)


@pytest.mark.parametrize("reader", [LineReader, PlainReader])
def test_a_line_that_never_ends_takes_no_more_memory(reader):
    feed = reader().feed
    feed(b"$")
    tracemalloc.start()
    found = [line for _ in range(500) for line in feed(b"1 " * 2000)] + feed(b"\n")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert found == []
    assert peak < 200_000


def test_plain_mode_takes_only_lines_of_faces():
    printed = b"ready\r\n4\r\n12\n7\n0\n3 x\n\xff2\n2.5\n-1\n$5\n,\n 1, 2 6\n3"
    assert PlainReader().feed(printed) == [(4,), (1, 2, 6)]
