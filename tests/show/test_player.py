import pytest

import microcosm64 as mc
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.timing.clock import Clock
from microcosm64.tools.studio import transport

from support import pixels


class Hand:
    """A wall clock that is moved by hand."""

    seconds = 100.0

    def __call__(self):
        return self.seconds


def running(duration=None, loop=False):
    hand = Hand()
    clock = Clock(duration, loop, hand)
    clock.paused = False
    return clock, hand


def test_the_transport_pauses_jumps_and_changes_speed():
    clock, hand = running(60)
    times = []
    for key in "x", "space", "right", "space", "up", "left", "left", "down", "down":
        assert transport.press(key, clock) == (key != "x")
        hand.seconds += 1
        times.append(clock.time)
    assert times == [1, 1, 6, 7, 9, 6, 3, 4, 4.5]


@pytest.mark.parametrize(("key", "limit"), [("up", 4), ("down", 1 / 8)])
def test_the_speed_stops_at_its_limits(key, limit):
    clock, _ = running()
    for _ in range(5):
        transport.press(key, clock)
    assert clock.speed == limit


@pytest.mark.parametrize(
    ("loop", "late", "after_left", "early"), [(False, 10, 5, 0), (True, 3, 8, 8)]
)
def test_the_clock_holds_or_loops_at_either_end(loop, late, after_left, early):
    clock, hand = running(10, loop)
    hand.seconds += 23
    assert clock.time == late
    transport.press("left", clock)
    assert clock.time == after_left
    clock.seek(-2)
    assert clock.time == early


def test_the_status_has_time_speed_and_scene():
    clock, hand = running()
    hand.seconds += 72.5
    transport.press("up", clock)
    transport.press("space", clock)
    assert (
        transport.status(clock, mc.Show({mc.Span(70, 80, "reef"): print}))
        == "1:12.50  x2  paused  reef"
    )


def test_frames_count_while_time_runs_and_start_over_on_a_seek(window):
    frames, hand = [], Hand()
    with mc.Player(mc.Show(frames.append), window) as player:
        player.clock = Clock(None, now=hand)
        frames.clear()

        def step():
            player.draw()
            hand.seconds += 0.25

        step(), step(), step()
        player.clock.paused = True
        step(), step()
        player.clock.seek(10)
        step()
    assert [(frame.time, frame.index) for frame in frames] == [
        (0, 0),
        (0.25, 1),
        (0.5, 2),
        (0.75, 3),
        (0.75, 3),
        (10, 600),
    ]
    assert [frame.delta for frame in frames[1:5]] == [0.25, 0.25, 0.25, 0]
    assert frames[5].delta < 1


def test_run_plays_from_start_to_the_end(window):
    times = []
    with mc.Player(
        mc.Show(lambda frame: times.append(frame.time), duration=5.2), window, start=5
    ) as player:
        times.clear()
        player.run()
    assert times[0] == 5
    assert times == sorted(times)
    assert player.has_ended


def test_a_show_that_does_not_load_leaves_the_old_one(window):
    with mc.Player(mc.Show(lambda frame: frame.target.clear((0, 0, 1))), window) as player:
        with pytest.raises(mc.ShaderError):
            player.switch_to(mc.Show(mc.ShaderScene(mc.Glsl("typo"))))
        player.draw()
        assert pixels(window)[0, 0].tolist() == [0, 0, 255, 255]


def test_a_machine_too_slow_for_the_least_scale_never_draws_the_whole_one(monkeypatch):
    hand, widths = Hand(), []

    def draw(frame):
        widths.append(frame.size[0])
        hand.seconds += 1e-3 * frame.size[0] * frame.size[1]

    monkeypatch.setattr("microcosm64.timing.clock.perf_counter", hand)
    with mc.HeadlessWindow((80, 60)) as window, mc.Player(mc.Show(draw), window) as player:
        player.draw()
    assert (max(widths), widths[-1]) == (60, 20)


def test_only_the_first_scene_that_is_too_slow_tries_a_larger_scale(monkeypatch):
    hand, widths = Hand(), {}

    def draw(frame):
        widths.setdefault(frame.show_time >= 1, set()).add(frame.size[0])
        hand.seconds += 1e-3 * frame.size[0] * frame.size[1]

    monkeypatch.setattr("microcosm64.timing.clock.perf_counter", hand)
    show = mc.Show({(0, 1): draw, (1, 2): draw})
    with mc.HeadlessWindow((80, 60)) as window, mc.Player(show, window):
        assert widths == {False: {20, 60}, True: {20}}


def test_the_warm_up_draws_every_scene_unseen_and_leaves_no_trace(window):
    class Lit(mc.Scene):
        warm_up = (0.25,)

        def draw(self, frame):
            drawn.append(round(frame.show_time, 2))
            frame.look(mc.Camera(), clear=(frame.time, 1, 0))

    drawn, show = [], mc.Show({(0, 1): Lit(), (1, 2): Lit()})
    with mc.Player(show, window, start=1.26, scale=100) as player:
        assert sorted(set(drawn)) == [0, 0.25, 1, 1.25]
        assert not pixels(window)[..., :3].any()
        player.draw()
        first = window.read()
    with LoadedShow(show) as fresh:
        fresh.draw(window.output, FrameInfo(time=1.26))
        assert window.read() == first


@pytest.mark.parametrize(
    ("scale", "pixel_s", "fixed_s", "size"),
    [
        (None, 1e-5, 0, (46, 34)),
        (100, 1e-5, 0, (80, 60)),
        (None, 1e-6, 0, (80, 60)),
        (None, 0, 1, (80, 60)),
    ],
)
def test_the_warm_up_lowers_the_scale_only_where_that_helps(
    monkeypatch, scale, pixel_s, fixed_s, size
):
    hand, sizes = Hand(), []

    def draw(frame):
        sizes.append(frame.size)
        hand.seconds += fixed_s + pixel_s * frame.size[0] * frame.size[1]

    monkeypatch.setattr("microcosm64.timing.clock.perf_counter", hand)
    with mc.HeadlessWindow((80, 60)) as window, mc.Player(mc.Show(draw), window, scale=scale) as p:
        p.draw()
    assert sizes[-1] == pytest.approx(size, abs=3)
