// What every pass knows about the frame. FRAME in viewer/gl/lighting.py has the same fields in the same order.
// "Depth" always means the distance in front of the eye, along the direction in which the camera looks.
layout(std140) uniform Frame {
    mat4 toClip;
    mat4 toShadowMap;    // into a cube from -1 to 1, which spans shadowRadius voxels either way
    vec3 eye;            float near;
    vec3 groundColour;   float far;
    vec3 rayCorner;      float tableHeight;
    vec3 rayRight;       float tableOpacity;
    vec3 rayUp;          float shadowRadius;
    vec3 toKeyLight;     float focalLength;  // in picture heights
    vec3 toFillLight;    float aspect;
    vec3 toSoftbox;      float focusDepth;
    vec3 toSky;          float spill;
    vec3 spotCentre;     float spotRadius;
    vec3 keyColour;      float tableRoughness;
    vec3 ambientColour;  float tableShine;
    vec3 roomColour;     float tableBrightness;
    vec2 stagger;        float pixelSize;    // `Sample` in lighting.py explains these and the next
    float keyRadius;
};

const int PATTERN = 3;            // the side of a block of interleaved samples
const float MOST_RADIANCE = 2.0;  // what 1 stands for in the textures of bounced light
const float MOST_TABLE_LIGHT = 2.6;  // and in that of the table's light

// The ray from the eye through a place in the picture (0 to 1, from the bottom left). It gains a depth of 1.
vec3 rayThrough(vec2 place) {
    return rayCorner + place.x * rayRight + place.y * rayUp;
}

// Undoes the perspective projection of a value from a depth buffer.
float linearDepth(float stored) {
    return near * far / (far - stored * (far - near));
}

// The depth at which a ray meets the table, or a large number if it never does.
float tableDepth(vec3 ray) {
    return ray.z < -1e-3 && tableOpacity > 0.0 ? (tableHeight - eye.z) / ray.z : 1e4;
}

// The visibility textures keep a depth as two bytes, the high one first.
vec2 packDepth(float depth) {
    float scaled = min(depth / far, 1.0) * 255.0;
    return vec2(floor(scaled) / 255.0, fract(scaled));
}

float unpackDepth(vec2 bytes) {
    return (bytes.x + bytes.y / 255.0) * far;
}
