"""The contract that every backend keeps, and then what only some of them have."""

import ctypes

import glfw
import pytest

import microcosm64 as mc
from microcosm64.platform import egl
from microcosm64.platform.glfw_window import GlfwWindow

from desktop import SCREEN
from support import fragment, pixels, wait_until

TITLE = "contract é"
ON_SCREEN = {"x11": mc.X11Window, "glfw": GlfwWindow}
HEADLESS = {"headless": None, "device": "device", "surfaceless": "surfaceless"}


@pytest.fixture(params=[*HEADLESS, *ON_SCREEN])
def open_window(request, desktop):
    if request.param in HEADLESS:
        return lambda size=(64, 48): mc.HeadlessWindow(size, platform=HEADLESS[request.param])
    return lambda size=(64, 48), **options: ON_SCREEN[request.param](size, TITLE, **options)


on_screen = pytest.mark.parametrize("open_window", ON_SCREEN, indirect=True)


def draw_corners(window):
    """Red on the right, green at the top."""
    with mc.Program(fragment("color = vec4(step(0.5, uv), 0, 1);")) as program:
        program.draw(window.output)


def corners(picture):
    return [picture[y, x, :3].tolist() for y in (0, -1) for x in (0, -1)]


UPRIGHT = [[0, 255, 0], [255, 255, 0], [0, 0, 0], [255, 0, 0]]


def poll_until(window, condition):
    wait_until(lambda: (window.poll(), condition())[1])


def test_it_opens_at_its_size_with_no_input_and_reads_back_top_row_first(open_window):
    with open_window() as window:
        assert window.poll()
        assert (window.size, window.keys, window.key_presses) == ((64, 48), set(), [])
        assert not window.mouse.down
        assert mc.GL.version >= (4, 5)
        draw_corners(window)
        assert corners(pixels(window)) == UPRIGHT
        window.swap()


def test_it_can_be_closed_and_another_opened(open_window):
    for size in (5, 3), (7, 9):
        window = open_window(size)
        draw_corners(window)
        assert corners(pixels(window)) == UPRIGHT
        window.close()
        window.close()
        with pytest.raises(mc.WindowError, match="closed"):
            window.swap()


def test_a_second_window_is_refused_and_the_first_works_on(open_window):
    with open_window() as window:
        with pytest.raises(mc.WindowError, match="another window is open"):
            open_window()
        draw_corners(window)
        assert corners(pixels(window)) == UPRIGHT


def test_a_size_of_zero_is_refused(open_window):
    with pytest.raises(mc.ArgumentError, match="width"):
        open_window((0, 10))


@on_screen
def test_a_swap_reaches_the_screen_before_and_after_a_resize(open_window, desktop):
    with open_window() as window:
        handle = desktop.focus(TITLE)
        for width, height in (64, 48), (200, 120):
            desktop.do("windowsize", handle, width, height)

            def is_shown(width=width, height=height):
                draw_corners(window)
                window.swap()
                return corners(desktop.screen()[:height, :width]) == UPRIGHT

            poll_until(window, is_shown)
            assert window.size == (width, height)


@on_screen
def test_keys_are_held_pressed_once_and_released(open_window, desktop):
    with open_window() as window:
        desktop.focus(TITLE)
        desktop.do("key", "space", "Left", "Right", "Up", "Down", "Prior", "Next", "7", "shift+q")
        desktop.do("keydown", "w", "sleep", 1)  # long enough to repeat
        presses = []
        poll_until(window, lambda: presses.extend(window.key_presses) or "w" in presses)
        assert " ".join(presses) == "space left right up down page_up page_down 7 shift q w"
        assert window.keys == {"w"}
        desktop.do("keyup", "w")
        poll_until(window, lambda: not window.keys)
        desktop.do("key", "Escape")
        wait_until(lambda: not window.poll())


@on_screen
def test_the_mouse_is_in_pixels_from_the_bottom_left(open_window, desktop):
    with open_window() as window:
        desktop.focus(TITLE)
        desktop.do("mousemove", 10, 7, "mousedown", 1)
        poll_until(window, lambda: window.mouse.down)
        assert window.mouse == mc.Mouse((10, 40), True, True, (10, 40), (10, 40))
        desktop.do("mousemove", 20, 47, "mouseup", 1, "mousemove", 30, 0, "click", 3)
        poll_until(window, lambda: window.mouse.position == (30, 47))
        assert window.mouse == mc.Mouse((30, 47), False, False, (10, 40), (20, 0))
        desktop.do("click", 1)
        poll_until(window, lambda: window.mouse.pressed)
        assert window.mouse.down
        poll_until(window, lambda: not window.mouse.down)


@on_screen
def test_the_window_manager_can_close_it(open_window, desktop):
    with desktop.window_manager(), open_window() as window:
        desktop.do("windowactivate", "--sync", desktop.window(TITLE))
        assert window.poll()
        desktop.do("key", "alt+F4")
        wait_until(lambda: not window.poll())


@on_screen
def test_fullscreen_needs_no_window_manager_and_hides_the_pointer(open_window, desktop):
    desktop.do("mousemove", 100, 100)
    with open_window(fullscreen=True) as window:
        assert window.size == SCREEN
        draw_corners(window)
        window.swap()
        wait_until(lambda: corners(desktop.screen()) == UPRIGHT)
        poll_until(window, desktop.pointer_is_blank)
    wait_until(lambda: not desktop.pointer_is_blank())


@on_screen
def test_fullscreen_gives_a_window_manager_the_hints(open_window, desktop):
    with desktop.window_manager(), open_window(fullscreen=True) as window:
        handle = desktop.window(TITLE)
        wait_until(
            lambda: (
                "_NET_WM_STATE_FULLSCREEN" in desktop.run("xprop", "-id", handle, "_NET_WM_STATE")
            )
        )
        assert "_NET_WM_BYPASS_COMPOSITOR(CARDINAL) = 1" in desktop.run("xprop", "-id", handle)
        poll_until(window, lambda: window.size == SCREEN)


@on_screen
@pytest.mark.parametrize("vsync", [False, True])
def test_vsync_is_asked_of_the_driver(open_window, vsync, monkeypatch):
    """Xvfb has no display to wait for, so the request is all that can be seen."""
    asked = []
    library = ctypes.CDLL("libEGL.so.1")
    library.eglSwapInterval = lambda display, interval: asked.append(interval)
    monkeypatch.setattr(egl, "load_library", lambda *names: library)
    monkeypatch.setattr(glfw, "swap_interval", asked.append)
    open_window(vsync=vsync).close()
    assert asked[-1] == vsync


@on_screen
def test_no_display_is_explained(open_window, monkeypatch):
    monkeypatch.delenv("DISPLAY")
    with pytest.raises(mc.WindowError, match="no display"):
        open_window()


def test_no_egl_names_the_package(monkeypatch):
    load = ctypes.CDLL
    monkeypatch.setattr(ctypes, "CDLL", lambda name: load(f"absent-{name}"))
    with pytest.raises(mc.WindowError, match=r"cannot load libEGL\.so\.1.*apt install libegl1"):
        mc.HeadlessWindow((1, 1))


def test_on_a_hidpi_screen_imouse_and_iresolution_agree(desktop, monkeypatch):
    """X11 has no HiDPI units, so glfw is made to report them as it does on macOS."""
    shader = mc.Glsl("void mainImage(out vec4 c, vec2 p) { c.rg = iMouse.xy / iResolution.xy; }")
    monkeypatch.setattr(glfw, "get_window_size", lambda window: (100, 50))
    with (
        GlfwWindow((200, 100)) as window,
        mc.Player(mc.Show(mc.ShaderScene(shader)), window) as player,
    ):
        window._on_glfw_pointer(window._window, 75.0, 39.5)
        window._on_glfw_button(window._window, glfw.MOUSE_BUTTON_LEFT, glfw.PRESS, 0)
        player.draw()
        assert pixels(window)[0, 0, :2].tolist() == [round(0.75 * 255), round(0.2 * 255)]
