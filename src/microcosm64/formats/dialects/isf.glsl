// What an ISF host declares. It comes before the shader, which may hide any built-in function.

float TIME = iTime, TIMEDELTA = iFrame == 0 ? 0.0 : iTimeDelta;
int FRAMEINDEX = iFrame;
vec2 RENDERSIZE = iResolution.xy;
vec4 DATE = iDate + vec4(0.0, 1.0, 0.0, 0.0);

#if defined MC_VERTEX
out vec2 isf_FragNormCoord;

// A corner of a strip of two triangles.
void isf_vertShaderInit() {
    isf_FragNormCoord = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(isf_FragNormCoord * 2.0 - 1.0, 0.0, 1.0);
}
#elif defined MC_AFTER_VERTEX
in vec2 isf_FragNormCoord;
#else
vec2 isf_FragNormCoord = gl_FragCoord.xy / iResolution.xy;
#endif

vec2 IMG_SIZE(sampler2D image) {
    return vec2(textureSize(image, 0));
}

vec4 IMG_NORM_PIXEL(sampler2D image, vec2 uv) {
    return textureLod(image, uv, 0.0);
}

vec4 IMG_PIXEL(sampler2D image, vec2 pixel) {
    return IMG_NORM_PIXEL(image, pixel / IMG_SIZE(image));
}

vec4 IMG_THIS_NORM_PIXEL(sampler2D image) {
    return IMG_NORM_PIXEL(image, isf_FragNormCoord);
}

vec4 IMG_THIS_PIXEL(sampler2D image) {
    return IMG_NORM_PIXEL(image, isf_FragNormCoord);
}
