"""What things are made of, and where they stand."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Annotated, Any, Literal, NamedTuple

from microcosm64 import checks
from microcosm64.errors import ArgumentError
from microcosm64.gl.gpu_mesh import GpuMesh
from microcosm64.gl.shader_code import Code
from microcosm64.gl.target import Target
from microcosm64.gl.texture import Texture
from microcosm64.kit.generated_mesh import GeneratedMesh
from microcosm64.math.matrix import Mat4
from microcosm64.packing import baked_constant, report
from microcosm64.paths import StrPath, beside, caller_file
from microcosm64.render.lighting.reflections import Mirror, ScreenReflections

_OWN_UNIFORMS = {"model", "model_before", "base_color", "roughness", "metallic", "emission"}


def _spares_the_props_own(name: str, uniforms: Mapping[str, Any]) -> None:
    if taken := uniforms.keys() & _OWN_UNIFORMS:
        raise ArgumentError(f"{name} may not hold {taken.pop()!r}, which a prop sets")


_Share = Annotated[float, checks.Range(0, 1)]
_Map = Annotated[Texture | Target | None, checks.Optional(checks.Kind([Texture, Target]))]


@checks.validated
class Material:
    """How a surface answers light. Colours are linear. The fields may be changed in any frame.

    `surface` names a GLSL file that includes `<surface.glsl>`, and may change any of this at each
    point. With `marched`, it also moves the point to where a ray meets a shape inside the mesh,
    or sets `alpha` to 0 for a miss.
    `vertex` and `fragment` name whole shaders of your own, which include `<prop.glsl>` and
    `<material.glsl>`. `uniforms` go to all three.

    A subclass that is made with no map, layer, `surface`, `ior`, `cutout`, `blend`, `unlit` or
    `reflections` has only the fields up to `uniforms`. It may use the other names as it likes.
    """

    color: Annotated[Sequence[float], checks.vector]
    roughness: _Share
    metallic: _Share
    emission: Annotated[Sequence[float], checks.vector]
    two_sided: bool
    uniforms: Annotated[dict[str, Any], _spares_the_props_own]
    color_map: _Map
    """Multiplies `color` and `alpha`. A picture from a file needs the format "srgba8"."""
    normal_map: _Map
    """In tangent space, with green towards +v."""
    roughness_map: _Map
    """Its green multiplies `roughness`, as in glTF. An "r8" texture serves too."""
    metallic_map: _Map
    """Its blue multiplies `metallic`, as in glTF. An "r8" texture serves too."""
    emission_map: _Map
    """Multiplies `emission`."""
    map_scale: Annotated[float, checks.Range(-1e6, 1e6)]
    """How often the maps repeat, for each unit of uv or, if `triplanar`, of length."""
    triplanar: bool
    """Whether the maps are projected from three sides, which needs no uv."""
    ior: Annotated[float, checks.Range(1, 4)]
    """The index of refraction. It sets how much a non-metal reflects: at 1, nothing."""
    clearcoat: _Share
    """A layer of varnish over the rest, which takes no normal map."""
    clearcoat_roughness: _Share
    thin_film: Annotated[float, checks.Range(0, 1e4)]
    """The thickness in nanometres of an iridescent film. Its colours are strongest near 300."""
    thin_film_ior: Annotated[float, checks.Range(1, 4)]
    transmission: _Share
    """How much of it is glass, which shows what is behind it, tinted by `color`."""
    thickness: Annotated[float, checks.Range(0, 1e6)]
    """How far a refracted ray goes inside it. At 0 nothing is bent."""
    absorption: Annotated[Sequence[float], checks.color]
    """What that ray loses, per unit of length."""
    translucency: _Share
    """The share of the diffuse light that comes out on the other side, as through a leaf."""
    subsurface: Annotated[Sequence[float] | None, checks.Optional(checks.color)]
    """How far red, green and blue light spread under the surface, as in wax or skin."""
    alpha: _Share
    """Its opacity, for `cutout` and `blend`."""
    cutout: _Share
    """There are holes where the alpha is under this, in its shadow too."""
    blend: Annotated[Literal["alpha", "add"] | None, checks.OneOf(("alpha", "add", None))]
    """Lays it over what is behind it, or adds its light to that."""
    unlit: bool
    """Whether it shows `color` whatever the light."""
    reflections: Annotated[
        Mirror | ScreenReflections | None, checks.Optional(checks.Kind([Mirror, ScreenReflections]))
    ]
    """With None, it reflects the probes and the environment."""

    def __init__(
        self,
        color: Sequence[float] = (0.6, 0.6, 0.6),
        *,
        roughness: float = 0.5,
        metallic: float = 0.0,
        emission: Sequence[float] = (0.0, 0.0, 0.0),
        two_sided: bool = False,
        vertex: StrPath | None = None,
        fragment: StrPath | None = None,
        uniforms: Mapping[str, Any] | None = None,
        surface: StrPath | None = None,
        marched: bool = False,
        color_map: Texture | Target | None = None,
        normal_map: Texture | Target | None = None,
        roughness_map: Texture | Target | None = None,
        metallic_map: Texture | Target | None = None,
        emission_map: Texture | Target | None = None,
        map_scale: float = 1.0,
        triplanar: bool = False,
        ior: float = 1.5,
        clearcoat: float = 0.0,
        clearcoat_roughness: float = 0.05,
        thin_film: float = 0.0,
        thin_film_ior: float = 2.0,
        transmission: float = 0.0,
        thickness: float = 0.0,
        absorption: Sequence[float] = (0, 0, 0),
        translucency: float = 0.0,
        subsurface: Sequence[float] | None = None,
        alpha: float = 1.0,
        cutout: float = 0.0,
        blend: Literal["alpha", "add"] | None = None,
        unlit: bool = False,
        reflections: Mirror | ScreenReflections | None = None,
    ) -> None:
        if __debug__ and surface and fragment:
            raise ArgumentError("a Material takes a surface or a fragment shader, not both")
        if __debug__ and marched and not surface:
            raise ArgumentError("a marched Material needs a surface, whose function does the march")
        self.color, self.roughness, self.metallic = color, roughness, metallic
        self.emission, self.two_sided, self.uniforms = emission, two_sided, dict(uniforms or {})
        caller = caller_file()
        self._vertex = beside(caller, vertex) if vertex else "plain.vert"
        self._fragment: Code = beside(caller, fragment) if fragment else "plain.frag"
        if surface:
            self._fragment = beside(caller, surface), "plain.frag"
        self._has_own_vertex, self._has_own_fragment = bool(vertex), bool(fragment)
        self._stand_in: Material | None = None
        """It is drawn in place of a subclass that may use the later fields' names for its own."""
        maps = color_map, normal_map, roughness_map, metallic_map, emission_map
        layers = clearcoat, thin_film, transmission, translucency, subsurface is not None
        others = surface, ior != 1.5, cutout, blend, unlit, reflections
        if baked_constant(_is_users_subclass(self) and not any(maps + layers + others)):
            self._stand_in = plain = Material()
            plain._vertex, plain._has_own_vertex = self._vertex, self._has_own_vertex
            plain._fragment, plain._has_own_fragment = self._fragment, self._has_own_fragment
            if __debug__:
                report("material", plain)
            return
        self.color_map, self.normal_map, self.emission_map = color_map, normal_map, emission_map
        self.roughness_map, self.metallic_map = roughness_map, metallic_map
        self.map_scale, self.triplanar, self.ior = map_scale, triplanar, ior
        self.clearcoat, self.clearcoat_roughness = clearcoat, clearcoat_roughness
        self.thin_film, self.thin_film_ior = thin_film, thin_film_ior
        self.transmission, self.thickness, self.absorption = transmission, thickness, absorption
        self.translucency, self.subsurface = translucency, subsurface
        self.alpha, self.cutout, self.blend = alpha, cutout, blend
        self.unlit, self.reflections = unlit, reflections
        self._has_surface, self._is_marched = bool(surface), marched
        self._first_layers = self._layers()
        """A layer that it was made with stays in its shader, so that it can fade through 0."""
        if __debug__:
            report("material", self)

    def _as_drawn(self) -> "Material":
        if not self._stand_in:
            return self
        plain = copy(self._stand_in)
        plain.color, plain.roughness, plain.metallic = self.color, self.roughness, self.metallic
        plain.emission, plain.two_sided = self.emission, self.two_sided
        plain.uniforms = self.uniforms
        return plain

    def _is_transparent(self) -> bool:
        return bool(self.transmission or self.blend)

    def _is_blended(self) -> bool:
        return bool(self.blend)

    def _is_added(self) -> bool:
        return self.blend == "add"

    def _tints_its_shadow(self) -> bool:
        return self._is_transparent() and not self._has_own_fragment

    def _shapes_its_shadow(self) -> bool:
        has_gaps = self.cutout or self._is_marched or self.transmission or self.blend
        return bool(has_gaps) and not self._has_own_fragment

    def _layers(self) -> dict[str, Any]:
        """The uniforms of the layers that it has. At zero, each is as if it were not there."""
        layers: dict[str, Any] = {}
        if self.clearcoat:
            layers["mc_clearcoat"] = self.clearcoat, self.clearcoat_roughness
        if self.thin_film:
            layers["mc_thin_film"] = self.thin_film, self.thin_film_ior
        if self.transmission:
            layers["mc_transmission"] = self.transmission, self.thickness
            layers["mc_absorption"] = self.absorption
        if self.translucency:
            layers["mc_translucency"] = self.translucency
        if self.subsurface is not None:
            layers["mc_subsurface"] = self.subsurface
        if self.cutout:
            layers["mc_cutout"] = self.cutout
        return layers

    def _maps(self) -> dict[str, Any]:
        maps: dict[str, Any] = {}
        if self.color_map:
            maps["mc_color_map"] = self.color_map
        if self.normal_map:
            maps["mc_normal_map"] = self.normal_map
        if self.emission_map:
            maps["mc_emission_map"] = self.emission_map
        if self.roughness_map:
            maps["mc_roughness_map"] = self.roughness_map
            maps["mc_roughness_channel"] = 0 if self.roughness_map.format == "r8" else 1
        if self.metallic_map:
            maps["mc_metallic_map"] = self.metallic_map
            maps["mc_metallic_channel"] = 0 if self.metallic_map.format == "r8" else 2
        if (
            self.color_map
            or self.normal_map
            or self.emission_map
            or self.roughness_map
            or self.metallic_map
        ):
            maps["mc_maps"] = self.map_scale
        return maps

    def _shading(self) -> tuple[set[str], dict[str, Any]]:
        """The features that its shader needs, and their uniforms. A plain material has neither."""
        uniforms = self._layers() | self._maps()
        if isinstance(self.reflections, ScreenReflections):
            uniforms["mc_screen_reflections"] = self.reflections.reach
        features = {name.upper() for name in uniforms | self._first_layers}
        if self.ior != 1.5:
            features.add("MC_SHADE")
            uniforms["mc_ior_offset"] = self.ior - 1.5
        if self.cutout or self.blend:
            uniforms["mc_transparency"] = 1 - self.alpha
        if self._has_surface:
            features.add("MC_SURFACE")
        if self._is_marched:
            features.add("MC_MARCHED")
        if self.triplanar:
            features.add("MC_TRIPLANAR")
        if self.blend:
            features.add("MC_BLEND_" + self.blend.upper())
        if self.unlit:
            features.add("MC_UNLIT")
        if isinstance(self.reflections, Mirror):
            features.add("MC_MIRROR")
        return features, uniforms


def _is_users_subclass(material: Material) -> bool:
    """The engine's own subclasses each add to `_shading`."""
    return type(material) is not Material and type(material)._shading is Material._shading


if __debug__:
    _FIRST_FIELDS = {"color", "roughness", "metallic", "emission", "two_sided", "uniforms"}
    _set_checked = Material.__setattr__

    def _set_field(self: Material, name: str, value: object) -> None:
        """Before `Material.__init__`, or with a stand-in, a later field's name is not ours."""
        is_ours = name in _FIRST_FIELDS or not getattr(self, "_stand_in", _is_users_subclass(self))
        (_set_checked if is_ours else object.__setattr__)(self, name, value)

    Material.__setattr__ = _set_field  # type: ignore[method-assign, assignment]


class Prop(NamedTuple):
    """A mesh, with all its instances, in a material and at a place."""

    mesh: GpuMesh | GeneratedMesh
    material: Material
    model: Mat4 = Mat4()
    casts_shadow: bool = True
