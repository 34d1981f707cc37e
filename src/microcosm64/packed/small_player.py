"""The whole player of a packed shader that needs only its size and the time.

tools/packer/small.py settles the first constants, and packs the body of `main`. It draws with a
compatibility context, which needs no vertex shader, no vertex array and no generated names.
"""

from _thread import start_new_thread
from ctypes import CDLL, byref, c_char_p, c_float, c_int, c_void_p, string_at
from time import perf_counter

GLSL = b""
"""The fragment shaders, between @ signs: the picture's, any of the bloom's, and any sound's."""
FRAME = b"_"
"""The name of the uniform with the target's size, the time, and whether a blur goes up."""
IS_HDR, HAS_BLOOM, HAS_SOUND, HAS_TARGETS = True, True, True, True
BLUR_PASSES, DURATION_S = 8, 180.0
TARGET_FORMAT = 0x881A

SCENE, ACROSS, GLOW = 1, 2, 3
"""Each target's framebuffer and texture have this name, and its unit is one less."""
SAMPLE_RATE, SOUND_WIDTH, SOUND_ROWS, SOUND_FRAMES = 44100, 512, 15504, 7938000

XA_ATOM, KEY_PRESS_MASK, KEY_PRESS, KEYCODE, ESCAPE = 4, 1, 2, 21, 9
EGL_PLATFORM_X11, EGL_OPENGL_API, EGL_BUFFER_SIZE, EGL_NONE = 0x31D5, 0x30A2, 0x3020, 0x3038
FRAGMENT_SHADER, SHADING_LANGUAGE_VERSION = 0x8B30, 0x8B8C
FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE_2D, BEFORE_TEXTURE0 = 0x8D40, 0x8CE0, 0x0DE1, 0x84BF
MIN_FILTER, WRAP_S, WRAP_T, LINEAR, CLAMP_TO_EDGE = 0x2801, 0x2802, 0x2803, 0x2601, 0x812F
RG, FLOAT = 0x8227, 0x1406
FLOAT_LE, INTERLEAVED, LATENCY_US = 14, 3, 500000


def main() -> None:
    class Pointer(c_void_p):
        """ctypes leaves a subclass's results at their full width."""

    class Library(CDLL):
        _func_restype_ = Pointer

    x11, egl, gl = map(Library, ("libX11.so.6", "libEGL.so.1", "libGL.so.1"))
    numbers = (c_int * 99)()  # for an event, or whatever else a call gives back
    display = x11.XOpenDisplay(0)
    if not display:
        raise SystemExit("there is no display")
    window = x11.XCreateSimpleWindow(
        display,
        x11.XDefaultRootWindow(display),
        *(0, 0, x11.XDisplayWidth(display, 0), x11.XDisplayHeight(display, 0), 0, 0, 0),
    )
    x11.XChangeProperty(
        *(display, window, x11.XInternAtom(display, b"_NET_WM_STATE", 0), XA_ATOM, 32, 0),
        *(byref(x11.XInternAtom(display, b"_NET_WM_STATE_FULLSCREEN", 0)), 1),
    )
    config = x11.XCreateBitmapFromData(display, window, numbers, 1, 1)  # first, an empty pointer
    x11.XDefineCursor(
        display, window, x11.XCreatePixmapCursor(display, config, config, numbers, numbers, 0, 0)
    )
    x11.XSelectInput(display, window, KEY_PRESS_MASK)
    x11.XMapWindow(display, window)

    screen = egl.eglGetPlatformDisplay(EGL_PLATFORM_X11, display, 0)
    egl.eglInitialize(screen, 0, 0)
    egl.eglBindAPI(EGL_OPENGL_API)
    egl.eglChooseConfig(
        screen, (c_int * 99)(EGL_BUFFER_SIZE, 24, EGL_NONE), byref(config), 1, numbers
    )
    surface = egl.eglCreateWindowSurface(screen, config, window, 0)
    egl.eglMakeCurrent(screen, surface, surface, egl.eglCreateContext(screen, config, 0, 0))
    version = string_at(gl.glGetString(SHADING_LANGUAGE_VERSION), 4)[::2]
    programs = [
        gl.glCreateShaderProgramv(
            FRAGMENT_SHADER, 1, byref(c_char_p(b"#version %s0\n" % version + text))
        )
        for text in GLSL.split(b"@")
    ]
    if HAS_TARGETS:
        sizes = [(0, 0)] * 4

    def draw(program: int, target: int, source: int, width: int, height: int) -> None:
        if HAS_TARGETS:
            gl.glBindFramebufferEXT(FRAMEBUFFER, target)
            if target and sizes[target] != (width, height):
                sizes[target] = width, height
                gl.glActiveTexture(BEFORE_TEXTURE0 + target)
                gl.glBindTexture(TEXTURE_2D, target)
                gl.glTexImage2D(TEXTURE_2D, 0, TARGET_FORMAT, width, height, 0, RG, FLOAT, None)
                gl.glTexParameteri(TEXTURE_2D, MIN_FILTER, LINEAR)
                if HAS_BLOOM:
                    gl.glTexParameteri(TEXTURE_2D, WRAP_S, CLAMP_TO_EDGE)
                    gl.glTexParameteri(TEXTURE_2D, WRAP_T, CLAMP_TO_EDGE)
                gl.glFramebufferTexture(FRAMEBUFFER, COLOR_ATTACHMENT0, target, 0)
        gl.glViewport(0, 0, width, height)
        gl.glUseProgram(programs[program])
        if HAS_BLOOM:
            gl.glUniform1i(gl.glGetUniformLocation(programs[program], b"S"), source)
        gl.glUniform4f(
            gl.glGetUniformLocation(programs[program], FRAME),
            *map(c_float, (width, height, time, target == GLOW)),
        )
        gl.glRects(-1, -1, 1, 1)

    if HAS_SOUND:
        time: float = SAMPLE_RATE
        draw(-1, SCENE, 0, SOUND_WIDTH, SOUND_ROWS)
        samples = (c_float * 2**24)()
        gl.glReadPixels(0, 0, SOUND_WIDTH, SOUND_ROWS, RG, FLOAT, samples)
        try:
            alsa = CDLL("libasound.so.2")
            if not alsa.snd_pcm_open(byref(config), b"default", 0, 0):
                alsa.snd_pcm_set_params(
                    config, FLOAT_LE, INTERLEAVED, 2, SAMPLE_RATE, 1, LATENCY_US
                )
                start_new_thread(alsa.snd_pcm_writei, (config, samples, SOUND_FRAMES))
        except OSError:
            pass

    start = perf_counter()
    while numbers[KEYCODE] != ESCAPE and (time := perf_counter() - start) < DURATION_S:
        x11.XGetWindowAttributes(display, window, numbers)
        if IS_HDR:
            draw(0, SCENE, 0, numbers[2], numbers[3])
            if HAS_BLOOM:
                for blur in range(BLUR_PASSES):
                    draw(
                        2 + (blur > 0),
                        ACROSS + blur % 2,
                        blur and ACROSS - blur % 2,
                        (numbers[2] + 1) // 2,
                        (numbers[3] + 1) // 2,
                    )
            draw(1, 0, GLOW - 1, numbers[2], numbers[3])
        else:
            draw(0, 0, 0, numbers[2], numbers[3])
        egl.eglSwapBuffers(screen, surface)
        x11.XCheckTypedEvent(display, KEY_PRESS, numbers)
    x11._exit(0)  # the C library's, which does not wait for the sound
