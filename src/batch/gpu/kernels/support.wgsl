// The kernel of `support`.

struct Query {
  // Of unit length, in the shape's model space.
  direction: vec3f,
  shape: u32,
}

struct Answer {
  verdict: f32,
  point: array<f32, 3>,
  vertex: f32,
}

@group(0) @binding(0) var<storage, read> queries: array<Query>;
@group(0) @binding(1) var<storage, read_write> answers: array<Answer>;

// More than the rounding of two heights. Vertices nearer than this are for float64 to tell apart.
const TIE = 0x1p-19f;

@compute @workgroup_size(WORKGROUP)
fn farthest(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&queries) || queries[id.x].shape == NO_SHAPE) {
    return;
  }
  contest = Contest(0, 1, 0);
  let point = support(queries[id.x].shape, queries[id.x].direction);
  if (!gaveUp && contest.height - contest.runnerUp > TIE) {
    answers[id.x] = Answer(FOUND, array(point.x, point.y, point.z), f32(contest.winner));
  }
}
