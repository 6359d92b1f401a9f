// Gilbert, Johnson and Keerthi: walk a simplex of the Minkowski difference toward the origin.
//
// Each probe proves a lower bound on the distance, and any weighted mean of its points an upper one. So a wrong turn
// caused by rounding can leave a query unsettled, but cannot make its answer wrong.

const MOST_GJK_STEPS = 48;

// The distance stops shrinking in float32 some steps before the direction has settled.
const MOST_IDLE_STEPS = 6;

// Upright or aligned shapes would keep the simplex in a plane through the origin, where it can enclose nothing.
const SKEW = vec3f(0.031, 0.047, 0.073);

// Up to three points, and the place on their hull that is nearest the origin.
struct Simplex {
  count: u32,
  a: Point,
  b: Point,
  c: Point,
  nearest: Point,
  // Toward the origin. From a perpendicular or a normal, since near contact `nearest` is mostly rounding.
  direction: vec3f,
}

fn blend(a: Point, b: Point, c: Point, weightB: f32, weightC: f32) -> Point {
  return Point(
    a.at + weightB * (b.at - a.at) + weightC * (c.at - a.at),
    a.onA + weightB * (b.onA - a.onA) + weightC * (c.onA - a.onA),
  );
}

fn nearer(one: Simplex, other: Simplex) -> Simplex {
  if (dot(other.nearest.at, other.nearest.at) < dot(one.nearest.at, one.nearest.at)) {
    return other;
  }
  return one;
}

fn onVertex(a: Point) -> Simplex {
  return Simplex(1, a, a, a, a, -a.at);
}

// B is the newer point, so the nearest place is never A alone.
fn onEdge(a: Point, b: Point) -> Simplex {
  let axis = unitOr(a.at - b.at, vec3f(0));
  let toOrigin = -dot(b.at, axis);
  let span = dot(a.at - b.at, axis);
  if (toOrigin <= 0 || toOrigin >= span) {
    return onVertex(b);
  }
  let foot = blend(b, a, a, toOrigin / span, 0);
  return Simplex(2, a, b, a, foot, dot(foot.at, axis) * axis - foot.at);
}

// The nearest place if it is inside the triangle, or else a simplex of no points. Works in the right-angled frame of the
// edge AB and C's rise above it, which stays accurate for slivers.
fn inTriangle(a: Point, b: Point, c: Point) -> Simplex {
  let axis = unitOr(b.at - a.at, vec3f(0));
  let cAlong = dot(c.at - a.at, axis);
  let rise = c.at - a.at - cAlong * axis;
  let up = unitOr(rise, vec3f(0));
  let normal = cross(axis, up);
  let originAlong = -dot(a.at, axis);
  let foot = a.at + originAlong * axis;
  let weightC = -dot(foot, up) / max(length(rise), TINY);
  let weightB = (originAlong - weightC * cAlong) / max(length(b.at - a.at), TINY);
  // A rise that is not at right angles to the edge is only rounding: the three points are in line.
  if (dot(normal, normal) < 0.5 || min(weightB, weightC) < 0 || weightB + weightC > 1) {
    return Simplex();
  }
  return Simplex(3, a, b, c, blend(a, b, c, weightB, weightC), select(-normal, normal, dot(normal, foot) <= 0));
}

// The new nearest place involves the new point: it is inside one of the triangles that end there, or on one of the edges.
fn extend(simplex: Simplex, apex: Point) -> Simplex {
  var corners = array(simplex.a, simplex.b, simplex.c);
  var best = onVertex(apex);
  for (var i = 0u; i < simplex.count; i++) {
    let start = corners[i];
    let end = corners[(i + 1) % 3];
    let other = corners[(i + 2) % 3];
    let side = inTriangle(start, end, apex);
    // A triangle that has the origin in front wins at once, since distances are too coarse to compare.
    let facesOrigin = select(i + 1 < simplex.count, dot(side.direction, other.at - apex.at) < 0, simplex.count == 3);
    if (side.count == 3 && facesOrigin) {
      return side;
    }
    best = nearer(onEdge(start, apex), best);
  }
  return best;
}

// Puts the radii back on a distance between cores, unless float32 leaves its sign, its side of the limit or its value
// in doubt. Cores that overlap need EPA, which is the CPU's.
fn concludeGjk(found: QueryResult) -> QueryResult {
  let error = found.error + ROUND_OFF;
  let distance = found.distance - query.radii;
  let isSure = found.distance > error && abs(distance) > error && distance + ROUND_OFF < query.limit;
  if (!isSure || error > MOST_ERROR * query.size) {
    return only(UNSETTLED);
  }
  return QueryResult(FOUND, distance, error, found.normal, found.onA);
}

// Whether the shapes are within the limit of each other, and if `measures`, how far apart they are.
fn gjk(measures: bool) -> QueryResult {
  let reach = query.radii + query.limit;
  var direction = normalize(unitOr(query.offset, vec3f(1, 0, 0)) + SKEW);
  var simplex: Simplex;
  var best = QueryResult(UNSETTLED, 0, 4, vec3f(0), vec3f(0));
  var upper = 4.0;
  var idleSteps = 0;
  for (var step = 0; step < MOST_GJK_STEPS && idleSteps <= MOST_IDLE_STEPS; step++) {
    let point = probe(direction);
    let gap = -dot(direction, point.at);
    if (gap - ROUND_OFF > reach) {
      return only(APART);
    }
    if (simplex.count > 0) {
      let distance = length(simplex.nearest.at);
      if (distance - gap < best.error) {
        best = QueryResult(UNSETTLED, distance, max(distance - gap, 0), direction, simplex.nearest.onA);
      }
      if (best.error <= tolerance()) {
        break;
      }
    }
    if (simplex.count == 3 && encloses(simplex.a.at, simplex.b.at, simplex.c.at, point.at)) {
      return only(select(FOUND, UNSETTLED, measures));
    }

    simplex = extend(simplex, point);
    direction = unitOr(simplex.direction, direction);
    let distance = length(simplex.nearest.at);
    if (!measures && distance + ROUND_OFF < reach) {
      return only(FOUND);
    }
    idleSteps = select(idleSteps + 1, 0, distance < upper);
    upper = min(upper, distance);
  }
  if (measures) {
    return concludeGjk(best);
  }
  return only(UNSETTLED);
}
