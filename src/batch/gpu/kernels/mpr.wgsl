// Minkowski portal refinement: follow the ray from a point inside the Minkowski difference, through the origin, out to
// the boundary. Here the difference is grown by the radii and the margin.

const MOST_MPR_STEPS = 64;

// Three points, anticlockwise about the ray.
struct Portal {
  first: Point,
  second: Point,
  third: Point,
}

var<private> ray: vec3f;

// Whether the last probe's plane proved the shapes apart.
var<private> isApart: bool;

// Whether some portal so far has proved that the origin is inside.
var<private> isInside: bool;

fn probeGrown(direction: vec3f) -> Point {
  var point = probe(direction);
  point.at += (query.radii + query.limit) * direction;
  isApart = dot(direction, point.at) < -ROUND_OFF;
  return point;
}

// Positive if the way from one point to another goes anticlockwise about the ray. Taking out their parts along the ray
// first keeps a small portal's area from drowning in rounding.
fn turn(start: Point, end: Point) -> f32 {
  return dot(ray, cross(start.at - dot(start.at, ray) * ray, end.at - dot(end.at, ray) * ray));
}

// The overlap of the two supporting planes across `normal`. The least depth is anywhere from zero to this.
fn overlapAlong(normal: vec3f, farthest: Point, onA: vec3f) -> QueryResult {
  let depth = max(dot(normal, farthest.at), 0);
  return QueryResult(FOUND, -depth, depth + ROUND_OFF, normal, onA);
}

// The point of A that goes with the place where the ray meets the portal.
fn portalWitness(portal: Portal) -> vec3f {
  let turns = vec3f(
    turn(portal.second, portal.third),
    turn(portal.third, portal.first),
    turn(portal.first, portal.second),
  );
  let weights = max(turns, vec3f(TINY));
  return mat3x3f(portal.first.onA, portal.second.onA, portal.third.onA) * weights / dot(weights, vec3f(1));
}

// The normal of the plane through the interior point and the portal's first two corners.
fn aimBeside(portal: Portal) -> vec3f {
  return cross(portal.first.at + query.offset, portal.second.at + query.offset);
}

// Takes a third corner. Returns whether the ray passes between the three; if not, the one on the wrong side has gone.
fn discover(portal: ptr<function, Portal>, point: Point) -> bool {
  (*portal).third = point;
  if (turn(point, (*portal).first) < 0) {
    (*portal).second = point;
  } else if (turn((*portal).second, point) < 0) {
    (*portal).first = point;
  } else {
    return true;
  }
  return false;
}

// Moves the portal out to a point beyond it, keeping the third of it that the ray passes through.
fn refine(portal: ptr<function, Portal>, apex: Point) {
  let isPastFirst = turn(apex, (*portal).first) < 0;
  if (isPastFirst && turn(apex, (*portal).third) >= 0) {
    (*portal).second = apex;
  } else if (!isPastFirst && turn(apex, (*portal).second) < 0) {
    (*portal).third = apex;
  } else {
    (*portal).first = apex;
  }
}

// Sets `isApart` or `isInside` where it can. FOUND says only that the portal reached the boundary.
// All stages share one probe, which keeps a workgroup in step and the compiled kernel small.
fn mpr(toBoundary: bool) -> QueryResult {
  ray = unitOr(query.offset, vec3f(1, 0, 0));
  var portal: Portal;
  var isFramed = false;
  var aim = ray;
  for (var step = 0; step < MOST_MPR_STEPS && length(aim) > TINY; step++) {
    let direction = normalize(aim);
    let point = probeGrown(direction);
    if (isApart) {
      break;
    }
    if (step == 0) {
      portal = Portal(point, point, point);
      aim = cross(ray, point.at);
      // The first point may be on the ray itself, as it always is for two balls.
      if (length(aim) <= ROUND_OFF / 8) {
        return overlapAlong(direction, point, point.onA);
      }
      continue;
    }

    if (step == 1) {
      portal.second = point;
    } else if (!isFramed) {
      isFramed = discover(&portal, point);
    } else if (dot(direction, point.at - portal.first.at) > tolerance()) {
      refine(&portal, point);
    } else {
      return overlapAlong(direction, point, portalWitness(portal));
    }
    if (!isFramed) {
      aim = aimBeside(portal);
      continue;
    }

    aim = cross(portal.second.at - portal.first.at, portal.third.at - portal.first.at);
    isInside = isInside || encloses(-query.offset, portal.first.at, portal.second.at, portal.third.at);
    if (dot(aim, ray) <= 0 || (isInside && !toBoundary)) {
      break;
    }
  }
  return only(UNSETTLED);
}

// Where the portals were too thin to prove anything in float32, GJK gives the verdict.
fn mprVerdict() -> f32 {
  if (isApart || isInside) {
    return select(FOUND, APART, isApart);
  }
  return gjk(false).verdict;
}
