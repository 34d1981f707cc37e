"""Shadertoys as the site would save them."""

import io
import json
import struct

import numpy as np
from PIL import Image

IDS = {"A": (257, "4dXGR8"), "B": (258, "XsXGR8"), "cube": (41, "4dX3Rr"), None: (17, "XdX3Rn")}


def wire(kind, source=None, channel=0, **sampler):
    return {"kind": kind, "source": source, "channel": channel, "sampler": sampler}


def toy(*passes, shape="export", name="toy"):
    """Each pass is its type, its code, its inputs, and its key in IDS."""
    is_export = shape == "export"

    def given(each):
        sampler = {"filter": "nearest", "wrap": "clamp", "vflip": "true", "srgb": "false"}
        return {
            "id": IDS.get(each["source"], IDS[None])[is_export],
            "filepath" if is_export else "src": f"/media/a/{each['source']}",
            "type" if is_export else "ctype": each["kind"],
            "channel": each["channel"],
            "sampler": sampler | each["sampler"],
        }

    def tab(kind, code, inputs=(), id=None):
        outputs = [{"id": IDS[id][is_export], "channel": 0}] if id else []
        return {"type": kind, "code": code, "inputs": [*map(given, inputs)], "outputs": outputs}

    shader = {"info": {"name": name}, "renderpass": [tab(*each) for each in passes]}
    return json.dumps(shader if is_export else {"Shader": shader})


def png(rows):
    stream = io.BytesIO()
    Image.fromarray(np.array(rows, "u1")).save(stream, "PNG")
    return stream.getvalue()


def volume(texels, channels=1, format=0):
    texels = np.array(texels, "<f4" if format else "u1")
    size = texels.shape[2::-1]
    return struct.pack("<4s3I2BH", b"BIN\0", *size, channels, 0, format) + texels.tobytes()
