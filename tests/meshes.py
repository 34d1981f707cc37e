"""What the tests of meshes measure."""

import numpy as np


def parts(shape):
    vertices = np.reshape(shape.vertices, (-1, 8)).astype(float)
    return vertices[:, :3], vertices[:, 3:6], np.reshape(shape.indices, (-1, 3))


def volume(shape):
    positions, _, triangles = parts(shape)
    return np.linalg.det(positions[triangles]).sum() / 6


def assert_is_closed(shape):
    """Each edge has one triangle on each side, where vertices at exactly one place count as one."""
    positions, normals, triangles = parts(shape)
    welded = np.unique(positions + 0.0, axis=0, return_inverse=True)[1].ravel()[triangles]
    starts, ends = welded.ravel(), np.roll(welded, -1, 1).ravel()
    forth, back = np.sort(starts << 32 | ends), np.sort(ends << 32 | starts)
    assert (starts != ends).all()
    assert (forth == back).all()
    assert np.diff(forth).all()
    assert np.allclose(np.linalg.norm(normals, axis=1), 1, atol=1e-5)
