#!/usr/bin/env bash
# Installs the package as users do, in an empty folder from a tarball and from a git URL, and runs the command there.
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

models=("$root"/../shared/data/robots/example-robot-data/robots/panda_description/meshes/collision/link*.stl)
unit=m
[[ -f ${models[0]} ]] || models=("$root/samples/gearbox.obj") unit=mm

# A fresh repository of the working tree, so that packing rebuilds nothing here and uncommitted work is tested too.
mkdir "$scratch/source"
git ls-files -z --cached --others --exclude-standard | tar --null --ignore-failed-read -T - -c | tar -x -C "$scratch/source"
cd "$scratch/source"
git init --quiet
git add --all
git -c user.name=CI -c user.email=ci@example.invalid commit --quiet --message 'Working tree'
ln -s "$root/node_modules" node_modules
npm pack --silent --pack-destination "$scratch" >/dev/null

for package in "$scratch"/osculate-*.tgz "git+file://$scratch/source"; do
  cd "$(mktemp -d -p "$scratch")"
  echo '{}' >package.json
  npm install --prefer-offline --no-audit --no-fund --loglevel=error "$package"
  # The hulls overlap, so the status must be 1.
  status=0
  npx --no -- osculate check --hull --clearance 5mm --unit "$unit" "${models[@]}" >report.txt || status=$?
  tail -n 1 report.txt
  [[ $status == 1 ]]
  grep -q '^overlapping' report.txt
  npx --no -- osculate inspect "${models[0]}" >/dev/null
  node --input-type=module --eval "
    const { loadScene } = await import('osculate/io');
    await loadScene(process.argv[1]);" "$root/samples/gearbox.obj"
done
