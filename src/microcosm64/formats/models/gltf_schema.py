"""The parts of glTF 2.0's JSON that are read, with the specification's defaults and ranges."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from microcosm64.formats.models.description import LARGEST, MAX_NODES, MAX_TRIANGLES, ModelError

_T = TypeVar("_T")

Index = Annotated[int, Field(ge=0, le=2**32)]
Count = Annotated[int, Field(ge=1, le=3 * MAX_TRIANGLES)]
Number = Annotated[float, Field(ge=-LARGEST, le=LARGEST)]
Amount = Annotated[float, Field(ge=0, le=LARGEST)]
Share = Annotated[float, Field(ge=0, le=1)]
Color = tuple[Amount, Amount, Amount]
Wrap = Literal[33071, 33648, 10497]


class Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, extra="allow", defer_build=True)


class Named(Part):
    name: str | None = None


class File(Named):
    """A buffer or an image."""

    uri: str | None = None
    buffer_view: Index | None = None


class BufferView(Part):
    buffer: Index
    byte_offset: Index = 0
    byte_length: Index
    byte_stride: Annotated[int, Field(ge=0, le=252)] = 0


class Stored(Part):
    buffer_view: Index | None = None
    byte_offset: Index = 0


class SparseIndices(Stored):
    component_type: Literal[5121, 5123, 5125]


class Sparse(Part):
    count: Count
    indices: SparseIndices
    values: Stored


class Accessor(Stored):
    component_type: Literal[5120, 5121, 5122, 5123, 5125, 5126]
    normalized: bool = False
    count: Count
    type: Literal["SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"]
    sparse: Sparse | None = None


class Primitive(Part):
    attributes: dict[str, Index]
    indices: Index | None = None
    material: Index | None = None
    mode: Literal[0, 1, 2, 3, 4, 5, 6] = 4
    targets: list[dict[str, Index]] = []


class Mesh(Named):
    primitives: list[Primitive]
    weights: list[Number] = []


class Node(Named):
    children: list[Index] = []
    matrix: Annotated[list[Number], Field(min_length=16, max_length=16)] | None = None
    translation: tuple[Number, Number, Number] = 0, 0, 0
    rotation: tuple[Number, Number, Number, Number] = 0, 0, 0, 1
    scale: tuple[Number, Number, Number] = 1, 1, 1
    mesh: Index | None = None
    camera: Index | None = None
    skin: Index | None = None
    weights: list[Number] = []


class Scene(Part):
    nodes: list[Index] = []


class Skin(Part):
    joints: Annotated[list[Index], Field(min_length=1)]
    inverse_bind_matrices: Index | None = None


class Perspective(Part):
    yfov: Annotated[float, Field(ge=1e-4, le=3.1)]
    znear: Annotated[float, Field(ge=1e-9, le=1e9)]
    zfar: Amount | None = None


class Camera(Named):
    perspective: Perspective | None = None


class Target(Part):
    node: Index | None = None
    path: str


class Channel(Part):
    sampler: Index
    target: Target


class Keyframes(Part):
    input: Index
    output: Index
    interpolation: Literal["LINEAR", "STEP", "CUBICSPLINE"] = "LINEAR"


class Animation(Named):
    channels: list[Channel]
    samplers: list[Keyframes]


class Sampler(Part):
    mag_filter: int | None = None
    wrap_s: Wrap = 10497
    wrap_t: Wrap = 10497


class ImageSource(Part):
    source: Index | None = None


class Texture(ImageSource):
    sampler: Index | None = None
    extensions: dict[str, ImageSource] = {}


class TextureTransform(Part):
    offset: tuple[Number, Number] = 0, 0
    rotation: Number = 0
    scale: tuple[Number, Number] = 1, 1
    tex_coord: Index | None = None


class TextureUseExtensions(Part):
    transform: TextureTransform | None = Field(None, alias="KHR_texture_transform")


class TextureUse(Part):
    index: Index
    tex_coord: Index = 0
    scale: Number = 1
    strength: Share = 1
    extensions: TextureUseExtensions | None = None


class MetallicRoughness(Part):
    base_color_factor: tuple[Amount, Amount, Amount, Share] = 1, 1, 1, 1
    base_color_texture: TextureUse | None = None
    metallic_factor: Share = 1
    roughness_factor: Share = 1
    metallic_roughness_texture: TextureUse | None = None


class Clearcoat(Part):
    clearcoat_factor: Share = 0
    clearcoat_roughness_factor: Share = 0


class Transmission(Part):
    transmission_factor: Share = 0


class Volume(Part):
    thickness_factor: Annotated[float, Field(ge=0, le=1e6)] = 0
    attenuation_distance: Annotated[float, Field(ge=1e-9)] = float("inf")
    attenuation_color: tuple[Share, Share, Share] = 1, 1, 1


class Ior(Part):
    ior: Amount = 1.5


class Iridescence(Part):
    iridescence_factor: Share = 0
    iridescence_ior: Amount = 1.3
    iridescence_thickness_maximum: Annotated[float, Field(ge=0, le=1e4)] = 400


class EmissiveStrength(Part):
    emissive_strength: Amount = 1


class MaterialExtensions(Part):
    model_config = ConfigDict(alias_generator=lambda name: f"KHR_materials_{name}")

    clearcoat: Clearcoat | None = None
    transmission: Transmission | None = None
    volume: Volume | None = None
    ior: Ior | None = None
    iridescence: Iridescence | None = None
    emissive_strength: EmissiveStrength | None = None
    unlit: Part | None = None


class Material(Named):
    pbr_metallic_roughness: MetallicRoughness = Field(default_factory=MetallicRoughness)
    normal_texture: TextureUse | None = None
    occlusion_texture: TextureUse | None = None
    emissive_texture: TextureUse | None = None
    emissive_factor: Color = 0, 0, 0
    alpha_mode: Literal["OPAQUE", "MASK", "BLEND"] = "OPAQUE"
    alpha_cutoff: Amount = 0.5
    double_sided: bool = False
    extensions: MaterialExtensions = Field(default_factory=MaterialExtensions)


class Asset(Part):
    version: str


class Preamble(Part):
    """What says whether the rest can be understood."""

    model_config = ConfigDict(extra="ignore")

    asset: Asset
    extensions_required: list[str] = []
    extensions_used: list[str] = []


class Gltf(Preamble):
    accessors: list[Accessor] = []
    animations: list[Animation] = []
    buffers: list[File] = []
    buffer_views: list[BufferView] = []
    cameras: list[Camera] = []
    images: list[File] = []
    materials: list[Material] = []
    meshes: list[Mesh] = []
    nodes: Annotated[list[Node], Field(max_length=MAX_NODES)] = []
    samplers: list[Sampler] = []
    scene: Index = 0
    scenes: list[Scene] = []
    skins: list[Skin] = []
    textures: list[Texture] = []


_Schema = TypeVar("_Schema", bound=Preamble)


def validated(schema: type[_Schema], text: str) -> _Schema:
    try:
        return schema.model_validate_json(text)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        place = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in first["loc"])
        raise ModelError(f"{place[1:] or 'it is not glTF'}: {first['msg']}") from None


def item(items: Sequence[_T], index: int, name: str) -> _T:
    if index >= len(items):
        raise ModelError(f"it refers to {name}[{index}], and has {len(items)} of those")
    return items[index]
