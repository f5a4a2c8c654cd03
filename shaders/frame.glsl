// What every pass knows of the frame. viewer/drawing/lighting.py fills it, in this order.
layout(std140) uniform Frame {
    mat4 toClip;
    mat4 toLight;     // to the shadow map, which spans -1 to 1 over lightReach voxels either way
    vec3 eye;         float near;
    vec3 forward;     float far;
    vec3 rayCorner;   float tableHeight;
    vec3 rayRight;    float tableOpacity;
    vec3 rayUp;       float lightReach;
    vec3 keyLight;    float poolRadius;
    vec3 fillLight;   float focalLength;  // in picture heights
    vec3 softbox;     float aspect;
    vec3 poolCentre;  float subjectDepth;
    vec3 skyward;
};

// From the eye through a place in the picture (0 to 1, from the bottom left), one unit forward.
vec3 rayThrough(vec2 place) {
    return rayCorner + place.x * rayRight + place.y * rayUp;
}

float depthFromBuffer(float stored) {
    return near * far / (far - stored * (far - near));
}

// How far forward a ray meets the table.
float tableDepth(vec3 ray) {
    return ray.z < -1e-3 && tableOpacity > 0.0 ? (tableHeight - eye.z) / ray.z : 1e4;
}
