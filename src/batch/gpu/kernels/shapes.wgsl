// Support functions. A shape's sharp core is a sum of terms, each a primitive of unit size under a linear map.

const CUBE = 0u;
const BALL = 1u;
const CYLINDER = 2u;
const CONE = 3u;
const POINTS = 4u;
const FIELD = 5u;

// Stands in a query for a shape that the kernels do not cover.
const NO_SHAPE = 0xffffffffu;

// A longer list would stall the whole workgroup, so its query goes back to the CPU.
const LONGEST_LIST = 1024u;

struct Shape {
  offset: vec3f,
  firstTerm: u32,
  termCount: u32,
}

struct Term {
  map: mat3x3f,
  kind: u32,
  firstVertex: u32,
  vertexCount: u32,
  firstSlot: u32,
  side: u32,
}

@group(0) @binding(2) var<storage, read> shapes: array<Shape>;
@group(0) @binding(3) var<storage, read> terms: array<Term>;
@group(0) @binding(4) var<storage, read> vertices: array<vec3f>;
@group(0) @binding(5) var<storage, read> slots: array<u32>;

// The contest among a hull's vertices in the last look-up.
struct Contest {
  winner: u32,
  height: f32,
  runnerUp: f32,
}

var<private> contest: Contest;

// Set once a look-up was skipped, after which nothing that this query finds can be trusted.
var<private> gaveUp: bool;

fn enter(term: Term, vertex: u32, direction: vec3f) {
  let height = dot(vertices[term.firstVertex + vertex], direction);
  if (height > contest.height && vertex != contest.winner) {
    contest = Contest(vertex, height, contest.height);
  } else if (vertex != contest.winner) {
    contest.runnerUp = max(contest.runnerUp, height);
  }
}

// Finds the direction's cell on the octahedron. Its four slots are the candidates, or else say where a list of them is.
fn lookUp(term: Term, direction: vec3f) {
  let size = abs(direction.x) + abs(direction.y) + abs(direction.z);
  let across = (size + direction.x + vec2f(direction.y, -direction.y)) * (0.5 * f32(term.side) / size);
  let place = min(vec2u(max(across, vec2f(0))), vec2u(term.side - 1));
  let row = place.x + select(0, term.side, direction.z < 0);
  var start = term.firstSlot + 4 * (row * term.side + place.y);
  var count = 4u;
  if (slots[start + 2] > slots[start + 3]) {
    count = slots[start + 2];
    start = term.firstSlot + slots[start] + (slots[start + 1] << 16);
  }
  gaveUp |= count > LONGEST_LIST;
  for (var i = 0u; i < min(count, LONGEST_LIST); i++) {
    enter(term, slots[start + i], direction);
  }
}

fn hullSupport(term: Term, direction: vec3f) -> vec3f {
  // No vertex is this low: all lie in the unit cube.
  contest = Contest(term.vertexCount, -2, -2);
  if (term.kind == FIELD) {
    lookUp(term, direction);
  } else {
    for (var vertex = 0u; vertex < term.vertexCount; vertex++) {
      enter(term, vertex, direction);
    }
  }
  return vertices[term.firstVertex + contest.winner];
}

fn primitiveSupport(term: Term, direction: vec3f) -> vec3f {
  let corner = select(vec3f(1), vec3f(-1), direction < vec3f(0));
  switch term.kind {
    case CUBE: {
      return corner;
    }
    case BALL: {
      return direction;
    }
    case CYLINDER, CONE: {
      let rim = unitOr(vec3f(direction.x, 0, direction.z), vec3f(0));
      if (term.kind == CYLINDER) {
        return rim + vec3f(0, corner.y, 0);
      }
      return select(rim - vec3f(0, 1, 0), vec3f(0, 1, 0), 2 * direction.y > dot(rim, direction));
    }
    default: {
      return hullSupport(term, direction);
    }
  }
}

// The support of M * primitive along d is M * support(transpose(M) * d). If that is zero, every point is as far.
fn support(index: u32, direction: vec3f) -> vec3f {
  let shape = shapes[index];
  var point = shape.offset;
  for (var i = 0u; i < shape.termCount; i++) {
    let term = terms[shape.firstTerm + i];
    point += term.map * primitiveSupport(term, unitOr(direction * term.map, vec3f(1, 0, 0)));
  }
  return point;
}
