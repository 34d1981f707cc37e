"""The names that GLSL 4.5 has already."""

import re

PURE_FUNCTIONS = frozenset(
    """abs acos acosh all any asin asinh atan atanh bitCount bitfieldExtract bitfieldInsert
    bitfieldReverse ceil clamp cos cosh cross dFdx dFdxCoarse dFdxFine dFdy dFdyCoarse dFdyFine
    degrees determinant distance dot equal exp exp2 faceforward findLSB findMSB floatBitsToInt
    floatBitsToUint floor fma fract fwidth fwidthCoarse fwidthFine greaterThan greaterThanEqual
    intBitsToFloat inverse inversesqrt isinf isnan ldexp length lessThan lessThanEqual log log2
    matrixCompMult max min mix mod normalize not notEqual outerProduct pow radians reflect refract
    round roundEven sign sin sinh smoothstep sqrt step tan tanh texelFetch texelFetchOffset texture
    textureGather textureGrad textureLod textureSize transpose trunc uintBitsToFloat""".split()
)
_OTHER_FUNCTIONS = (
    r"(texture|shadow|image|atomic|memoryBarrier|interpolateAt|(un)?pack|Emit|End)([A-Z1-3]\w*)?"
    r"|barrier|groupMemoryBarrier|modf|frexp|noise[1-4]|uaddCarry|usubBorrow|[iu]mulExtended"
)
SHORT_KEYWORDS = frozenset("do if in asm for int out".split())


def is_built_in_function(name: str) -> bool:
    return name in PURE_FUNCTIONS or bool(re.fullmatch(_OTHER_FUNCTIONS, name))


def is_built_in_type(name: str) -> bool:
    return bool(re.fullmatch(r"float|double|u?int|bool|[iubd]?vec[234]|d?mat[234](x[234])?", name))


def could_be_built_in_member(name: str) -> bool:
    return bool(
        re.fullmatch(r"[xyzw]{1,4}|[rgba]{1,4}|[stpq]{1,4}|length|near|far|diff|gl_\w+", name)
    )
