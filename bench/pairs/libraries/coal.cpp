// Times native Coal. Reads one command a line and writes one line in reply:
//   shape TYPE NUMBERS...            the shape's index, or -1 if Coal cannot build it
//   pairs COUNT (SHAPE POSE)x2...    the list's index; a pose is x y z qx qy qz qw
//   run LIST QUERY PATH MILLISECONDS nanoseconds a query, then every answer
#include <coal/distance.h>
#include <coal/narrowphase/gjk.h>
#include <coal/narrowphase/narrowphase_defaults.h>

#include <chrono>
#include <iostream>
#include <sstream>

using namespace coal;
using details::EPA;
using details::GJK;

struct Placed {
  const ShapeBase* shape;
  Transform3s pose;
};
struct Pair {
  Placed a, b;
};
enum class Query { Boolean, Distance, Depth };

Vec3s readVector(std::istream& in) {
  Vec3s v;
  in >> v[0] >> v[1] >> v[2];
  return v;
}

bool isAxial(const ShapeBase& shape) {
  const NODE_TYPE type = shape.getNodeType();
  return type == GEOM_CAPSULE || type == GEOM_CYLINDER || type == GEOM_CONE;
}

ShapeBase* readHull(std::istream& in) {
  auto points = std::make_shared<std::vector<Vec3s>>();
  for (Vec3s point = readVector(in); in; point = readVector(in)) points->push_back(point);
  return ConvexBase::convexHull(points, points->size(), true, "Qt");
}

// Coal takes full lengths.
ShapeBase* readShape(std::istream& in) {
  std::string type;
  in >> type;
  if (type == "convexHull") return readHull(in);
  if (type == "box") return new Box(2 * readVector(in));
  if (type == "ellipsoid") return new Ellipsoid(readVector(in));
  double radius, halfHeight;
  in >> radius >> halfHeight;
  if (type == "sphere") return new Sphere(radius);
  if (type == "capsule") return new Capsule(radius, 2 * halfHeight);
  if (type == "cylinder") return new Cylinder(radius, 2 * halfHeight);
  return new Cone(radius, 2 * halfHeight);
}

// Coal's axial shapes lie along Z, and ours along Y.
Placed readPlaced(std::istream& in, const std::vector<ShapeBase*>& shapes) {
  size_t index;
  in >> index;
  const Vec3s position = readVector(in);
  Quatf rotation;
  in >> rotation.x() >> rotation.y() >> rotation.z() >> rotation.w();
  const Matrix3s zToY = (Matrix3s() << 1, 0, 0, 0, 0, 1, 0, -1, 0).finished();
  Matrix3s matrix = rotation.normalized().toRotationMatrix();
  if (isAxial(*shapes[index])) matrix *= zToY;
  return {shapes[index], Transform3s(matrix, position)};
}

// Coal's fastest path: its solvers called directly, with their memory reused.
struct Solvers {
  details::MinkowskiDiff difference;
  GJK gjk{GJK_DEFAULT_MAX_ITERATIONS, GJK_DEFAULT_TOLERANCE};
  EPA epa{EPA_DEFAULT_MAX_ITERATIONS, EPA_DEFAULT_TOLERANCE};
  Vec3s pointA, pointB, normal;

  double ask(const Pair& pair, Query query) {
    difference.set(pair.a.shape, pair.b.shape, pair.a.pose, pair.b.pose);
    const Vec3s guess = -difference.ot1;
    gjk.setDistanceEarlyBreak(query == Query::Distance ? std::numeric_limits<double>::max() : 0);
    const GJK::Status status = gjk.evaluate(difference, guess);
    if (query == Query::Boolean) return status == GJK::Collision || status == GJK::CollisionWithPenetrationInformation;
    if (status != GJK::Collision) {
      gjk.getWitnessPointsAndNormal(difference, pointA, pointB, normal);
      return gjk.distance;
    }
    epa.reset(EPA_DEFAULT_MAX_ITERATIONS, EPA_DEFAULT_TOLERANCE);
    epa.evaluate(gjk, -guess);
    epa.getWitnessPointsAndNormal(difference, pointA, pointB, normal);
    return -epa.depth;
  }
};

// Coal as most people call it, which has closed forms for some pairs.
double askPublicly(const Pair& pair, Query query) {
  DistanceRequest request;
  DistanceResult result;
  const double distance = coal::distance(pair.a.shape, pair.a.pose, pair.b.shape, pair.b.pose, request, result);
  return query == Query::Boolean ? distance <= 0 : distance;
}

void run(std::istream& in, const std::vector<std::vector<Pair>>& lists) {
  size_t list;
  std::string name, path;
  double milliseconds;
  in >> list >> name >> path >> milliseconds;
  const Query query = name == "boolean" ? Query::Boolean : name == "distance" ? Query::Distance : Query::Depth;
  const std::vector<Pair>& pairs = lists[list];
  const bool isPublic = path == "public";
  Solvers solvers;
  solvers.gjk.gjk_variant = path == "nesterov" ? GJKVariant::NesterovAcceleration : GJKVariant::DefaultGJK;

  std::vector<double> answers(pairs.size());
  const auto start = std::chrono::steady_clock::now();
  double passes = 0, elapsed;
  do {
    for (size_t i = 0; i < pairs.size(); i++) {
      answers[i] = isPublic ? askPublicly(pairs[i], query) : solvers.ask(pairs[i], query);
    }
    passes++;
    elapsed = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  } while (elapsed < milliseconds);
  std::cout << 1e6 * elapsed / (passes * pairs.size());
  for (const double answer : answers) std::cout << ' ' << answer;
}

int main() {
  std::vector<ShapeBase*> shapes;
  std::vector<std::vector<Pair>> lists;
  std::cout.precision(17);
  for (std::string line, command; std::getline(std::cin, line); std::cout << std::endl) {
    std::istringstream in(line);
    in >> command;
    try {
      if (command == "shape") {
        shapes.push_back(readShape(in));
        shapes.back()->computeLocalAABB();
        std::cout << shapes.size() - 1;
      } else if (command == "pairs") {
        size_t count;
        in >> count;
        for (Pair& pair : lists.emplace_back(count)) pair = {readPlaced(in, shapes), readPlaced(in, shapes)};
        std::cout << lists.size() - 1;
      } else {
        run(in, lists);
      }
    } catch (const std::exception&) {
      std::cout << -1;
    }
  }
}
