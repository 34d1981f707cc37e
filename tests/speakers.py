"""A real PulseAudio server with a null sink, and a listener at it."""

import os
import signal
import subprocess
import threading
import time

import numpy as np

from support import onsets, wait_until

RATE = 44100


class Speakers:
    def __init__(self, folder):
        socket = folder / "socket"
        self.address = f"unix:{socket}"
        self.alsa_config = folder / "alsa.conf"
        self.alsa_config.write_text(f'pcm.default {{ type pulse server "unix:{socket}" }}')
        private = {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder), "PATH": os.environ["PATH"]}
        modules = (
            f"module-null-sink sink_name=out format=float32le rate={RATE} norewinds=1",
            f"module-native-protocol-unix socket={socket} auth-anonymous=1",
        )
        flags = "-n --exit-idle-time=-1 --realtime=no --use-pid-file=no".split()
        self.server = subprocess.Popen(
            ["pulseaudio", *flags, *(f"--load={module}" for module in modules)],
            env=private,
            stderr=subprocess.DEVNULL,
        )
        wait_until(socket.exists, "PulseAudio")
        flags = f"-d out.monitor --raw --format=float32le --rate={RATE} --latency-msec=4".split()
        self._recorder = subprocess.Popen(
            ["parec", "-s", f"unix:{socket}", *flags],
            env=private,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._data, self._arrivals = bytearray(), []
        self._listener = threading.Thread(target=self._listen)
        self._listener.start()
        wait_until(lambda: len(self._arrivals) > 60, "the recording")

    def _listen(self):
        while data := os.read(self._recorder.stdout.fileno(), 2**20):
            self._data += data
            self._arrivals.append((time.monotonic(), len(self._data) / 8 / RATE))

    def heard(self):
        """The left channel so far."""
        data = bytes(self._data)
        return np.frombuffer(data, np.float32, len(data) // 8 * 2)[::2]

    def click_times(self):
        """When each click was played, on the monotonic clock."""
        arrivals = np.array(self._arrivals[30:])
        # No sample arrives before it is played, so the promptest ones near a click give its time.
        return np.array(
            [
                at + np.quantile((arrivals @ (1, -1))[abs(arrivals[:, 1] - at) < 0.5], 0.2)
                for at in onsets(self.heard())
            ]
        )

    def control(self, *words):
        command = ["pactl", "-s", self.address, *words]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()

    def play(self, samples, sink="out"):
        """Mono. It returns when they have been heard."""
        flags = f"-d {sink} --raw --format=float32le --channels=1 --rate={RATE} --latency-msec=20"
        command = ["pacat", "-s", self.address, *flags.split()]
        subprocess.run(command, input=np.float32(samples).tobytes(), check=True)

    def hang(self):
        self.server.send_signal(signal.SIGSTOP)

    def close(self):
        self.server.send_signal(signal.SIGCONT)
        for process in self._recorder, self.server:
            process.terminate()
            process.wait()
        self._listener.join()
        self._recorder.stdout.close()
