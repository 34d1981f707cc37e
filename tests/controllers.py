"""A real JACK server with MIDI ports on it, and an OSC sender."""

import os
import socket
import subprocess
from contextlib import contextmanager

import rtmidi
from pythonosc.osc_message_builder import build_msg


@contextmanager
def jack_server():
    """Gives its name, for JACK_DEFAULT_SERVER."""
    name, quiet = "microcosm-tests", {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    name += str(os.getpid() % 4)  # JACK remembers only eight names
    command = f"jackd --no-realtime -n {name} -d dummy -p 256".split()
    with subprocess.Popen(
        command, env=os.environ | {"JACK_NO_AUDIO_RESERVATION": "1"}, **quiet
    ) as server:
        try:
            subprocess.run(f"jack_wait -s {name} -w -t 20".split(), check=True, **quiet)
            yield name
        finally:
            server.terminate()


@contextmanager
def controller(name="Knobs"):
    """It is plugged in for the length of the block. Gives a function that sends a message."""
    port = rtmidi.MidiOut(rtmidi.API_UNIX_JACK, name)
    port.open_virtual_port("out")
    try:
        yield lambda *message: port.send_message(message)
    finally:
        port.close_port()
        port.delete()


def packet(address, *arguments):
    return build_msg(address, [*arguments]).dgram


def bundle(*packets):
    return b"#bundle\0" + bytes(8) + b"".join(len(p).to_bytes(4, "big") + p for p in packets)


class OscSender:
    """To a port of this machine that was free."""

    def __init__(self):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]

    def send(self, *packets):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
            for each in packets:
                sender.sendto(each, ("127.0.0.1", self.port))

    def __call__(self, address, *arguments):
        self.send(packet(address, *arguments))
