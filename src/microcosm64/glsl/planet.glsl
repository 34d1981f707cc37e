// A planet's air and clouds, from the ground, from orbit or from anywhere between. The planet is
// centred on the origin, and lengths are in kilometres. The shader defines `cloud_cover` and
// `cloud_density`.

// The planet's radius. This and the next three are the Earth's until your `main` sets them.
float planet_km = 6360.0;
// The rise over which the air thins to about a third. The air overhead stays as much.
float air_km = 8.0;
// The heights between which there may be clouds.
float cloud_base_km = 1.0, cloud_top_km = 4.0;

// Any number that changes only over kilometres, such as a weather map's. It is worked out once for
// each step of a ray, and handed to `cloud_density` at all the points near that step.
float cloud_cover(vec3 p);

// Positive inside a cloud at `p`, where 1 hides what is 17 metres further in. Outside it is
// negative, and about the distance to the cloud. `blur` is the size below which detail is wasted.
float cloud_density(vec3 p, float cover, float blur);

// The distances along the unit `ray` from `start` at which it enters and leaves a sphere round the
// origin. For a miss both are that of its nearest approach.
vec2 sphere_span(vec3 start, vec3 ray, float radius) {
    float nearest = -dot(start, ray);
    return nearest + vec2(-1.0, 1.0)
        * sqrt(max(nearest * nearest - dot(start, start) + radius * radius, 0.0));
}

// The optical depth of all the air overhead, in red, green and blue.
const vec3 AIR_DEPTH = vec3(0.046, 0.108, 0.265);

// The share of the light from the unit direction `sun` that reaches `p` through the air. It is
// Schüler's approximation of the Chapman function (2012).
vec3 sun_through_air(vec3 p, vec3 sun) {
    float radius = length(p), up = dot(p, sun) / radius, level = sqrt(1.57 * 6360.0 / 8.0);
    float rising = exp((planet_km - radius) / air_km) * level / ((level - 1.0) * abs(up) + 1.0);
    float lowest = radius * sqrt(max(1.0 - up * up, 0.0)) - planet_km;
    return exp(-AIR_DEPTH * (up > 0.0 ? rising : 2.0 * level * exp(min(-lowest / air_km, 9.0))
        - rising));
}

// The light that the air and the clouds send to `start`, from up to `range` along the unit `ray`,
// under a sun of light 1 in the unit direction `sun`. `through` gets the share of what lies behind
// that still shows. `dither`, from 0 to 1, should differ from pixel to pixel, to hide the steps.
vec3 planet_sky(vec3 start, vec3 ray, float range, vec3 sun, float dither, out vec3 through) {
    const float MOST_STEPS = 120.0, CLOUD_EXTINCTION = 60.0, STARLIGHT = 0.12;
    const vec3 SKY_LIGHT = vec3(0.035, 0.07, 0.17);  // the sun's, once the air has scattered it
    vec2 span = clamp(sphere_span(start, ray, planet_km + 8.0 * air_km), 0.0, range);
    float cosine = dot(ray, sun), far = span.x;
    // Henyey and Greenstein's lobe, for haze and for droplets.
    float forward = 0.1 * pow(1.6 - 1.55 * cosine, -1.5);
    vec3 light = vec3(0.0);
    through = vec3(1.0);
    for (float n = 0.0; n < MOST_STEPS && far < span.y && through.r > 0.01; n++) {
        vec3 p = start + ray * far, sunlight = sun_through_air(p, sun);
        float height = length(p) - planet_km, blur = 0.015 + 0.003 * min(far, 30.0) + 3e-5 * n * n;
        float cover = cloud_cover(p), density = min(height - cloud_base_km, cloud_top_km - height)
            / (abs(dot(p, ray)) / planet_km + 0.1);
        if (density > 0.0) density = min(density, cloud_density(p, cover, far * 0.002));
        float stride = clamp(-density, blur, 2.0 * air_km) * (n < 3.0 ? 0.3 + dither
            : 0.8 + 0.4 * dither);
        stride = min(stride, span.y - far);
        vec3 depth = AIR_DEPTH / air_km * exp(-(height + 0.5 * stride * dot(p, ray) / planet_km)
            / air_km) * stride + 1e-6;
        vec3 glow = sunlight * (0.2 + 0.2 * cosine * cosine + forward * 0.008 / AIR_DEPTH)
            + SKY_LIGHT * sqrt(sunlight.r);
        if (density > 0.0) {
            // Two looks towards the sun stand for the march that would shadow this point.
            float shade = max(cloud_density(p + sun * 0.1, cover, far * 0.002), 0.0) * 20.0
                + max(cloud_density(p + sun * 0.5, cover, 0.3) + 0.05, 0.0) * 10.0;
            // Light that has been scattered many times reaches further in.
            glow = sunlight * ((0.5 + forward) * exp(-shade) + 0.12 * exp(-0.2 * shade))
                + SKY_LIGHT * (sqrt(sunlight.r) + STARLIGHT) * (0.3 + height / cloud_top_km);
            depth += density * CLOUD_EXTINCTION * stride;
        }
        light += through * glow * (1.0 - exp(-depth));
        through *= exp(-depth);
        far += stride;
    }
    return light;
}
