// The kernels of `intersects`, `distance` and `penetration`.

@group(0) @binding(0) var<storage, read> queries: array<Query>;

// For each query its verdict alone, or that and then its distance, error, normal and the point on A's core.
@group(0) @binding(1) var<storage, read_write> answers: array<f32>;

const ANSWER = 9u;

fn begin(index: u32) -> bool {
  if (index >= arrayLength(&queries)) {
    return false;
  }
  query = queries[index];
  return query.shapeA != NO_SHAPE;
}

fn trusted(verdict: f32) -> f32 {
  return select(verdict, UNSETTLED, gaveUp);
}

fn report(index: u32, found: QueryResult) {
  let start = ANSWER * index;
  answers[start] = trusted(found.verdict);
  answers[start + 1] = found.distance;
  answers[start + 2] = found.error;
  for (var axis = 0u; axis < 3; axis++) {
    answers[start + 3 + axis] = found.normal[axis];
    answers[start + 6 + axis] = found.onA[axis];
  }
}

@compute @workgroup_size(WORKGROUP)
fn touchByGjk(@builtin(global_invocation_id) id: vec3u) {
  if (begin(id.x)) {
    answers[id.x] = trusted(gjk(false).verdict);
  }
}

@compute @workgroup_size(WORKGROUP)
fn touchByMpr(@builtin(global_invocation_id) id: vec3u) {
  if (begin(id.x)) {
    _ = mpr(false);
    answers[id.x] = trusted(mprVerdict());
  }
}

@compute @workgroup_size(WORKGROUP)
fn measureByGjk(@builtin(global_invocation_id) id: vec3u) {
  if (begin(id.x)) {
    report(id.x, gjk(true));
  }
}

@compute @workgroup_size(WORKGROUP)
fn measureByMpr(@builtin(global_invocation_id) id: vec3u) {
  if (begin(id.x)) {
    var found = mpr(true);
    let verdict = mprVerdict();
    found.verdict = select(verdict, found.verdict, verdict == FOUND);
    report(id.x, found);
  }
}
