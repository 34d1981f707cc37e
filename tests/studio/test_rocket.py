import os
import socket
import struct
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.formats import rocket, rocket_protocol
from microcosm64.timing.clock import Clock
from microcosm64.tools.studio import rocket_link

from support import main_image, run, wait_until

FADE = Path(__file__).with_name("samples") / "fade.rocket"
FLOATS = st.floats(-(2.0**100), 2.0**100, width=32)
KEYS = st.lists(st.tuples(st.integers(0, 2**31 - 1), FLOATS, st.integers(0, 3)), max_size=5)


def test_the_samples_values(caplog):
    tracks = mc.Tracks(FADE, bpm=60, rows_per_beat=1)
    assert [tracks.at("fade", row) for row in (-1, 4, 12, 16, 99)] == [
        pytest.approx(value, abs=1e-6) for value in (0, 0.5, 1, 0.25, 0.25)
    ]
    assert [tracks.at("cam:x", row) for row in (4, 24)] == pytest.approx([1.5625, 12.5])
    assert tracks.at("fdae", 3) == tracks.at("fdae", 4) == 0
    assert ["did you mean 'fade'" in message for message in caplog.messages] == [True]


def test_python_and_glsl_read_them_at_the_scores_tempo(write):
    head = '#pragma microcosm track(x, "cam:x")\n#pragma microcosm track(odd, "a); é\\")'
    program = mc.Glsl(
        main_image("color.rgb = vec3(x / 255.0, fade, odd);", head + "\nuniform float fade;")
    )

    class Scene(mc.ShaderScene):
        def draw(self, frame):
            super().draw(frame, fade=frame.track("fade"))

    show = mc.Show(Scene(program), score=mc.Score(30, {"a": 4}), tracks=mc.Tracks(FADE))
    assert tools.snapshot(show, 4, size=(1, 1)).getpixel((0, 0)) == (10, 64, 0)


RAMP = """<sync rows="999"><tracks{}><track name="x">
<key row="0" value="0" interpolation="1"/><key row="255" value="1"/></track></tracks></sync>"""
SHOW_ROW = main_image("color.r = x;", "#pragma microcosm track(x)")


def row_after_2_s(source):
    return tools.snapshot(source, 2, size=(1, 1)).getpixel((0, 0))[0]


@pytest.mark.parametrize(
    ("attributes", "row", "assumed"),
    [("", 32, "16"), (' rowsPerBeat="4"', 16, "8"), (' beatsPerMin="90"', 24, None)],
)
def test_a_warning_says_what_tempo_was_assumed(write, caplog, attributes, row, assumed):
    write("a.rocket", RAMP.format(attributes))
    assert row_after_2_s(write("a.frag", SHOW_ROW)) == row
    start = f"a.rocket has no tempo, so {assumed} rows a second are assumed"
    assert [message.startswith(start) for message in caplog.messages] == [True] * bool(assumed)


@pytest.mark.parametrize("attributes", ["", ' beatsPerMin="90"'])
@pytest.mark.parametrize("pragma", ["rows_per_second(24.5)", "rows_per_second 24.5"])
def test_a_pragma_sets_the_rate_and_a_flag_overrules_it(write, caplog, attributes, pragma):
    write("a.rocket", RAMP.format(attributes))
    file = write("a.frag", f"#pragma microcosm {pragma}\n{SHOW_ROW}")
    assert row_after_2_s(file) == 49
    assert row_after_2_s(tools.Source(file, rows_per_second=50)) == 100
    assert mc.Tracks(file.with_suffix(""), rows_per_second=10).at("x", 25.5 / 2) == 0.5
    assert caplog.messages == []


def test_the_flag_reaches_a_film(write):
    write("sync.rocket", RAMP.format(""))
    flags = "--tracks sync.rocket --rows-per-second 30 --start 2 --frames 1 --size 1x1 -o -"
    result = run("microcosm", "render", write("a.frag", SHOW_ROW), *flags.split())
    assert (result.stdout[0], "assumed" in result.stderr) == (60, False)


@pytest.mark.parametrize("arguments", ["", "(0)", "(fast)", "(1e999)", "(8, 2)"])
def test_a_bad_rate_gives_its_line(write, arguments):
    with pytest.raises(mc.ShaderError, match=r"a\.frag:2: write rows_per_second\(24\)"):
        row_after_2_s(
            write("a.frag", f"\n#pragma microcosm rows_per_second{arguments}\n{SHOW_ROW}")
        )


def test_rates_that_disagree_are_refused(write):
    write("toy/buffer_a.frag", "#pragma microcosm rows_per_second(8)\n" + SHOW_ROW)
    write("toy/image.frag", "#pragma microcosm rows_per_second(9)\n" + SHOW_ROW)
    with pytest.raises(mc.ShaderError, match=r"is [89] here, but [89] at toy/"):
        row_after_2_s("toy")
    with pytest.raises(mc.ArgumentError, match="not both"):
        mc.Tracks(FADE, bpm=120, rows_per_second=8)


@given(st.dictionaries(st.text(min_size=1, max_size=12), KEYS, max_size=3))
def test_track_files_come_back_as_they_went_and_stay_in_their_folder(tmp_path_factory, given):
    folder = tmp_path_factory.mktemp("tracks")
    given |= {"../up": [], "a/b": [], "/root": []}
    tracks = {n: rocket._in_order(rocket.key_of(*key) for key in keys) for n, keys in given.items()}
    rocket.write_tracks(folder / "sync", tracks)
    assert rocket.read_tracks(folder / "sync")[0] == tracks
    assert sum(file.is_file() for file in folder.rglob("*")) == len(tracks)


def test_the_newer_of_the_document_and_a_track_file_counts(write):
    document = write("é 1/sync.ROCKET", b"\xef\xbb\xbf" + FADE.read_bytes().replace(b"\n", b"\r\n"))
    track = write("é 1/sync_cam-3Ax.track", struct.pack("<iifB", 1, 0, 7, 0))
    for older, wanted in (document, 7), (track, 0):
        os.utime(older, (wanted + 1, wanted + 1))
        assert mc.Tracks(document.with_suffix("")).at("cam:x", 0) == wanted


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.rocket", FADE.read_bytes()[:200], "damaged XML"),
        ("a.rocket", b"<html/>", "not Rocket's"),
        ("a.rocket", b'<!DOCTYPE a [<!ENTITY a "b">]><sync/>', "EntitiesForbidden"),
        ("a.rocket", FADE.read_bytes().replace(b' row="8"', b""), "has no 'row'"),
        ("a.rocket", FADE.read_bytes().replace(b'"0.25"', b'"nan"'), "in 'fade' at row 16"),
        ("a_x.track", struct.pack("<iifB", 2, 0, 7, 0), "13 bytes do not hold 2 keys"),
        ("a_x.track", struct.pack("<iifB", 1, 0, 7, 9), "of kind 9"),
    ],
    ids=range(7),
)
def test_a_damaged_file_is_named(write, name, content, message):
    with pytest.raises(mc.SourceError, match=f"cannot read {name}: .*{message}"):
        mc.Tracks(write(name, content).with_name("a"))


@given(st.integers(0, 400), st.binary(max_size=3))
def test_any_damage_to_a_document_parses_or_gives_our_error(at, junk):
    data = FADE.read_bytes()
    with suppress(mc.SourceError):
        tracks, *_ = rocket.parse_document(data[:at] + junk + data[at + 1 :], FADE)
        assert all(keys == sorted(keys) for keys in tracks.values())


def set_key(track, row, value, kind=1):
    return struct.pack(">BIIfB", 0, track, row, value, kind)


@given(KEYS, st.lists(st.integers(0, 90)))
def test_messages_may_be_split_anywhere(keys, cuts):
    data = rocket_protocol.ANSWER + b"".join(set_key(0, *key) + b"\5" for key in keys)
    decoder, cuts = rocket_protocol.Decoder(), [0, *sorted(cuts), None]
    got = [m for a, b in pairwise(cuts) for m in decoder.feed(data[a:b])]
    assert got == [m for key in keys for m in ((0, (0, *key)), (5, ()))]


class Editor:
    """A real socket on loopback, which sends one byte for each of the demo's frames."""

    def __init__(self, folder):
        self.server = socket.create_server(("127.0.0.1", 0))
        self.server.setblocking(False)
        self.link = rocket_link.RocketLink(f"127.0.0.1:{self.server.getsockname()[1]}")
        self.tracks, self.now = mc.Tracks(folder / "sync", bpm=60, rows_per_beat=10), 0.0
        self.clock = Clock(100, now=lambda: self.now)

    def until(self, attempt):
        def frame():
            self.link.update(self.tracks, self.clock)
            with suppress(BlockingIOError):
                return attempt()

        return wait_until(frame)

    def accept(self):
        self.peer = self.until(self.server.accept)[0]
        self.peer.setblocking(False)
        self.peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.expect(b"hello, synctracker!")

    def expect(self, wanted):
        assert b"".join(self.until(lambda: self.peer.recv(1)) for _ in wanted) == wanted

    def send(self, data):
        for byte in data:
            self.peer.send(bytes([byte]))
            self.link.update(self.tracks, self.clock)


@pytest.fixture
def editor(tmp_path, monkeypatch):
    monkeypatch.setattr(rocket_link, "RETRY_S", 0.02)
    editor = Editor(tmp_path)
    yield editor
    for each in editor.link, editor.peer, editor.server:
        each.close()


def test_a_session_with_an_editor_that_leaves_and_comes_back(editor, tmp_path):
    tracks, clock = editor.tracks, editor.clock
    tracks.at("cam:x", 0)
    editor.accept()
    editor.send(b"hello, demo!")
    editor.expect(b"\2\0\0\0\5cam:x")
    editor.send(set_key(0, 20, 4) + set_key(0, 0, 2) + set_key(0, 5, 9))
    editor.send(struct.pack(">BII", 1, 0, 5) + struct.pack(">BI", 3, 10))
    editor.until(lambda: clock.time == 1)
    assert tracks.at("cam:x", 1) == pytest.approx(3)
    editor.send(b"\4\0")
    editor.until(lambda: not clock.paused)
    editor.now += 0.25
    editor.expect(struct.pack(">BI", 3, 12))
    editor.send(b"\4\1\5")
    editor.until((tmp_path / "sync_cam-3Ax.track").exists)
    assert clock.paused
    clock.seek(5)
    editor.expect(struct.pack(">BI", 3, 50))
    editor.peer.close()
    editor.accept()
    assert tracks.at("cam:x", 1) == mc.Tracks(tmp_path / "sync").at("cam:x", 10 / 16)
    editor.send(b"hello, demo!")
    editor.expect(b"\2\0\0\0\5cam:x")
    editor.send(set_key(0, 3, 8))
    editor.until(lambda: tracks.at("cam:x", 9) == 8)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"HTTP/1.1 400", "it answered b'HTTP"),
        (b"hello, demo!\x09", "it sent the command 9"),
        (b"hello, demo!" + set_key(3, 0, 0), "track 3"),
        (b"", "it does not answer"),
    ],
)
def test_a_peer_that_is_not_rocket_is_named(editor, caplog, monkeypatch, data, cause):
    editor.accept()
    monkeypatch.setattr(rocket_link, "GREETING_TIMEOUT_S", 99 if data else 0)
    editor.peer.send(data)
    editor.until(lambda: "is not a Rocket editor" in caplog.text)
    assert cause in caplog.text
