// The Minkowski difference A - B of two sharp cores, in A's frame, with each core measured from a point inside it.

struct Query {
  // B's axes.
  axisX: vec3f,
  shapeA: u32,
  axisY: vec3f,
  shapeB: u32,
  axisZ: vec3f,
  scaleA: f32,
  // From A's centre to B's.
  offset: vec3f,
  scaleB: f32,
  radii: f32,
  // The margin, or the greatest distance.
  limit: f32,
  // The larger shape's size.
  size: f32,
}

// A point of the difference, and the point of A that it came from.
struct Point {
  at: vec3f,
  onA: vec3f,
}

// Only the verdict counts unless a distance or a depth was asked for and FOUND.
struct QueryResult {
  verdict: f32,
  distance: f32,
  error: f32,
  normal: vec3f,
  onA: vec3f,
}

// Of the pair's size: the gap between the bounds at which a search ends, and the largest error that is reported.
const TOLERANCE = 4e-6;
const MOST_ERROR = 9e-4;

var<private> query: Query;

fn only(verdict: f32) -> QueryResult {
  return QueryResult(verdict, 0, 0, vec3f(0), vec3f(0));
}

// Bounds cannot be expected to come closer than rounding, whatever the size.
fn tolerance() -> f32 {
  return TOLERANCE * query.size + ROUND_OFF / 32;
}

fn probe(direction: vec3f) -> Point {
  let turn = mat3x3f(query.axisX, query.axisY, query.axisZ);
  let onA = query.scaleA * support(query.shapeA, direction);
  let onB = query.offset + query.scaleB * (turn * support(query.shapeB, -direction * turn));
  return Point(onA - onB, onA);
}

// The sign of a determinant, or 0 if moving its columns by ROUND_OFF could change it. That covers its own rounding too.
fn sureSign(a: vec3f, b: vec3f, c: vec3f) -> f32 {
  let volume = dot(a, cross(b, c));
  let areas = length(cross(a, b)) + length(cross(b, c)) + length(cross(c, a));
  let doubt = ROUND_OFF * (areas + length(a) * length(b) * length(c) + 4 * ROUND_OFF);
  return select(0, sign(volume), abs(volume) > doubt);
}

// True only if the tetrahedron holds the origin however its corners were rounded.
fn encloses(a: vec3f, b: vec3f, c: vec3f, d: vec3f) -> bool {
  return abs(sureSign(a, b, c) + sureSign(b, a, d) + sureSign(c, b, d) + sureSign(a, c, d)) == 4;
}
