// Times native Coal on two copies of one mesh. Reads one command a line and writes one line in reply:
//   mesh VERTICES TRIANGLES NUMBERS...   nothing
//   poses COUNT POSES...                 nothing; a pose is x y z qx qy qz qw
//   run QUERY                            an answer for each pose
// The argument is the kind of bounding volume.
#include <coal/BVH/BVH_model.h>
#include <coal/collision.h>
#include <coal/distance.h>

#include <iostream>
#include <sstream>

using namespace coal;

std::unique_ptr<BVHModelBase> createModel(const std::string& volume) {
  if (volume == "OBB") return std::make_unique<BVHModel<OBB>>();
  if (volume == "RSS") return std::make_unique<BVHModel<RSS>>();
  return std::make_unique<BVHModel<OBBRSS>>();
}

void readMesh(std::istream& in, BVHModelBase& model) {
  size_t vertexCount, triangleCount;
  in >> vertexCount >> triangleCount;
  std::vector<Vec3s> vertices(vertexCount);
  std::vector<Triangle> triangles(triangleCount);
  for (Vec3s& v : vertices) in >> v[0] >> v[1] >> v[2];
  for (Triangle& t : triangles) in >> t[0] >> t[1] >> t[2];
  model.beginModel();
  model.addSubModel(vertices, triangles);
  model.endModel();
}

std::vector<Transform3s> readPoses(std::istream& in) {
  size_t count;
  in >> count;
  std::vector<Transform3s> poses(count);
  for (Transform3s& pose : poses) {
    Vec3s p;
    double x, y, z, w;
    in >> p[0] >> p[1] >> p[2] >> x >> y >> z >> w;
    pose = Transform3s(Eigen::Quaterniond(w, x, y, z).normalized(), p);
  }
  return poses;
}

void run(const std::string& query, const BVHModelBase& model, const std::vector<Transform3s>& poses) {
  const Transform3s identity = Transform3s::Identity();
  CollisionRequest anyContact;
  anyContact.enable_contact = false;
  anyContact.distance_upper_bound = anyContact.break_distance = 0;
  DistanceRequest gap;
  gap.enable_signed_distance = false;
  const ComputeCollision collide(&model, &model);
  for (const Transform3s& pose : poses) {
    if (query == "boolean") {
      CollisionResult result;
      std::cout << (collide(identity, pose, anyContact, result) > 0) << ' ';
    } else {
      DistanceResult result;
      std::cout << distance(&model, identity, &model, pose, gap, result) << ' ';
    }
  }
}

int main(int, char** arguments) {
  const std::unique_ptr<BVHModelBase> model = createModel(arguments[1]);
  std::vector<Transform3s> poses;
  std::ios::sync_with_stdio(false);
  std::cout.precision(17);
  for (std::string line, command, query; std::getline(std::cin, line); std::cout << std::endl) {
    std::istringstream in(line);
    in >> command;
    if (command == "mesh") readMesh(in, *model);
    else if (command == "poses") poses = readPoses(in);
    else if (in >> query) run(query, *model, poses);
  }
}
