"""glTF's materials and their extensions, in the terms of `mc.Material`."""

import math
from typing import Any, NamedTuple

import numpy as np

from microcosm64.formats.models import gltf_schema as schema
from microcosm64.formats.models.description import Floats, Map, Material, Wrap
from microcosm64.formats.models.folder import Folder
from microcosm64.formats.models.gltf_buffers import Buffers
from microcosm64.formats.models.gltf_schema import item

_WRAPS: dict[int, Wrap] = {33071: "clamp", 33648: "mirror", 10497: "repeat"}
_NEAREST = 9728
_IORS = 1, 4
"""The range that a Material takes."""
_DARKEST = 1e-6
"""Stands for an attenuation colour of 0, whose logarithm is infinite."""


class Placement(NamedTuple):
    """Which of a mesh's texture coordinates a map reads, and `KHR_texture_transform`."""

    uv_set: int = 0
    offset: tuple[float, float] = 0, 0
    rotation: float = 0
    scale: tuple[float, float] = 1, 1

    def applied(self, uvs: Floats) -> Floats:
        """It also turns v over, since glTF counts it from a picture's top."""
        cos, sin = math.cos(self.rotation), math.sin(self.rotation)
        placed: Floats = (uvs * self.scale) @ np.array([[cos, -sin], [sin, cos]]) + self.offset
        placed[:, 1] = 1 - placed[:, 1]
        return placed


class PlacedMaterial(NamedTuple):
    material: Material
    placement: Placement | None
    """That of its maps, if it has any."""
    occlusion_placement: Placement | None
    """If it is not the same."""


def read_material(
    index: int | None, gltf: schema.Gltf, buffers: Buffers, folder: Folder, scale: float
) -> PlacedMaterial:
    """`scale` is that of a node which shows it. glTF gives attenuation in the scene's units."""
    source = schema.Material() if index is None else item(gltf.materials, index, "materials")
    name = source.name or ("default" if index is None else str(index))
    material = Material(name, _fields(source) | _layers(source.extensions, scale, folder))
    pbr = source.pbr_metallic_roughness
    uses = {
        "color": pbr.base_color_texture,
        "normal": source.normal_texture,
        "roughness": pbr.metallic_roughness_texture,
        "metallic": pbr.metallic_roughness_texture,
        "emission": source.emissive_texture,
        "occlusion": source.occlusion_texture,
    }
    shared, own = None, None
    for role, use in uses.items():
        if use and (found := _map(use, role, gltf, buffers, folder)):
            placement = _placement(use)
            shared = shared or placement
            if placement != shared and role != "occlusion":
                folder.leave_out(f"the {role} map of {name!r}, whose uv differs from the others'")
                continue
            material.maps[role] = found
            own = None if placement == shared else placement
    return PlacedMaterial(material, shared, own)


def _fields(source: schema.Material) -> dict[str, Any]:
    pbr, stronger = source.pbr_metallic_roughness, source.extensions.emissive_strength
    strength = stronger.emissive_strength if stronger else 1
    fields: dict[str, Any] = {
        "color": pbr.base_color_factor[:3],
        "roughness": pbr.roughness_factor,
        "metallic": pbr.metallic_factor,
        "emission": [part * strength for part in source.emissive_factor],
        "two_sided": source.double_sided,
    }
    if source.alpha_mode != "OPAQUE":
        fields["alpha"] = pbr.base_color_factor[3]
    if source.alpha_mode == "MASK":
        fields["cutout"] = min(source.alpha_cutoff, 1)
    if source.alpha_mode == "BLEND":
        fields["blend"] = "alpha"
    if source.extensions.unlit:
        fields |= {"unlit": True, "emission": (0, 0, 0)}
    return fields


def _layers(extensions: schema.MaterialExtensions, scale: float, folder: Folder) -> dict[str, Any]:
    def index_of_refraction(value: float) -> float:
        if not _IORS[0] <= value <= _IORS[1]:
            folder.leave_out(f"an index of refraction of {value:g}")
            return 1.5
        return value

    for name, extension in extensions:
        if not isinstance(extension, schema.Part):
            if extension is not None:
                folder.leave_out(name)
        else:
            for key in extension.model_extra or ():
                if key.endswith("Texture"):
                    folder.leave_out(key)
    fields: dict[str, Any] = {}
    if coat := extensions.clearcoat:
        fields["clearcoat"] = coat.clearcoat_factor
        fields["clearcoat_roughness"] = coat.clearcoat_roughness_factor
    if extensions.transmission:
        fields["transmission"] = extensions.transmission.transmission_factor
    if volume := extensions.volume:
        fields["thickness"] = volume.thickness_factor
        losses = (abs(math.log(max(part, _DARKEST))) for part in volume.attenuation_color)
        fields["absorption"] = [loss * scale / volume.attenuation_distance for loss in losses]
    if extensions.ior:
        fields["ior"] = index_of_refraction(extensions.ior.ior)
    if (film := extensions.iridescence) and film.iridescence_factor:
        fields["thin_film"] = film.iridescence_thickness_maximum
        fields["thin_film_ior"] = index_of_refraction(film.iridescence_ior)
        if film.iridescence_factor < 1:
            folder.leave_out("iridescenceFactor, so the film is at full strength")
    return fields


def _placement(use: schema.TextureUse) -> Placement:
    if not (transform := use.extensions and use.extensions.transform):
        return Placement(use.tex_coord)
    uv_set = use.tex_coord if transform.tex_coord is None else transform.tex_coord
    return Placement(uv_set, transform.offset, transform.rotation, transform.scale)


def _map(
    use: schema.TextureUse, role: str, gltf: schema.Gltf, buffers: Buffers, folder: Folder
) -> Map | None:
    texture = item(gltf.textures, use.index, "textures")
    source = texture.extensions.get("EXT_texture_webp", texture).source
    if source is None:
        folder.leave_out(f"textures[{use.index}], which has no PNG, JPEG or WebP")
        return None
    sampler = schema.Sampler()
    if texture.sampler is not None:
        sampler = item(gltf.samplers, texture.sampler, "samplers")
    across, up = _WRAPS[sampler.wrap_s], _WRAPS[sampler.wrap_t]
    if across != up:
        folder.leave_out(f"one of the two wrap modes of textures[{use.index}]")
    strength = {"normal": use.scale, "occlusion": use.strength}.get(role, 1)
    wrap = up if across == "clamp" else across
    return Map(buffers.image(source), wrap, sampler.mag_filter == _NEAREST, strength)
