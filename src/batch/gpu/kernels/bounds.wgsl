// The first step of `collide`: a box around each body of each environment.

// Measured from the environment's first body.
struct Pose {
  position: vec3f,
  rotation: vec4f,
}

// A box in model space, grown by a radius.
struct Body {
  center: vec3f,
  radius: f32,
  half: vec3f,
}

@group(0) @binding(0) var<storage, read> poses: array<Pose>;
@group(0) @binding(1) var<storage, read_write> boxes: array<Box>;
@group(0) @binding(2) var<storage, read> bodies: array<Body>;

fn rotate(q: vec4f, v: vec3f) -> vec3f {
  return v + 2 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

@compute @workgroup_size(WORKGROUP)
fn bound(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&poses)) {
    return;
  }
  let pose = poses[id.x];
  let body = bodies[id.x % arrayLength(&bodies)];
  let q = pose.rotation;
  let axes = mat3x3f(abs(rotate(q, vec3f(1, 0, 0))), abs(rotate(q, vec3f(0, 1, 0))), abs(rotate(q, vec3f(0, 0, 1))));
  let center = pose.position + rotate(q, body.center);
  // Rounding must never part two boxes that meet.
  let padding = ROUND_OFF * dot(abs(pose.position) + abs(body.center) + body.half + body.radius, vec3f(1)) + TINY;
  let half = axes * body.half + body.radius + padding;
  boxes[id.x] = Box(center - half, center + half);
}
