import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { pathToFileURL } from 'node:url';
import { bounds, mesh, sphere, World } from 'osculate';
import { writeGLB } from 'osculate/io';
import { loadRobot } from 'osculate/robot';
import { describe, expect, test } from 'vitest';
import { near } from '../io/near.ts';
import { folderWith } from '../support/command.ts';
import { boxMesh } from '../support/meshes.ts';
import { rotate, turn } from '../support/vectors.ts';
import { ball, collision, cubeDAE, joint, link, loadArm, meshOBJ, urdf } from './models.ts';

const QUARTER = Math.PI / 2;
const CUBE = meshOBJ(boxMesh([1, 2, 3], [1, 0, 0]));
const withMesh = (filename, scale = '') => urdf(link('a', collision(`<mesh filename="${filename}" ${scale}/>`)));

describe('kinematics', () => {
  const tip = async (type, more, values) => {
    const end = joint('end', 'fixed', 'b', 'c', '<origin xyz="1 2 3"/><axis xyz="0 0 0"/>');
    const robot = await loadRobot(urdf(ball('c'), link('b'), link('a'), end, joint('j', type, 'a', 'b', more)));
    return robot.linkPose('c', values).position;
  };

  test.each([
    ['fixed', `<origin xyz="1 0 0" rpy="${QUARTER} 0 ${QUARTER}"/>`, [], [4, 1, 2]],
    ['fixed', `<origin rpy="${QUARTER} ${QUARTER} 0"/>`, [], [2, -3, -1]],
    ['fixed', '<origin quat_xyzw="0 0 2 2"/>', [], [-2, 1, 3]],
    ['revolute', '', [QUARTER], [1, -3, 2]],
    ['continuous', `<origin rpy="${QUARTER} 0 0"/><axis xyz="0 0 -2"/>`, [QUARTER], [2, -3, -1]],
    ['prismatic', '<axis xyz="0 3 4"/>', { j: 5 }, [1, 5, 7]],
    ['planar', '<axis xyz="0 0 1"/>', [10, 20, QUARTER], [8, 21, 3]],
    ['planar', '', { j: [10, 20, 0] }, [1, 12, 23]],
    ['floating', '', [[10, 0, 0, 0, 0, 3, 3]], [8, 1, 3]],
    ['floating', '', [0, 0, 0, ...turn([1, 2, 2], 1)], rotate(turn([1, 2, 2], 1), [1, 2, 3])],
    ['floating', '', {}, [1, 2, 3]],
  ])('%s %s', async (type, more, values, expected) => {
    expect(await tip(type, more, values)).toEqual(near(expected));
  });

  test('mimic joints follow through a chain, and take no value', async () => {
    const robot = await loadRobot(
      urdf(
        ['a', 'b', 'c', 'd'].map((name) => ball(name)),
        joint('third', 'prismatic', 'a', 'd', '<mimic joint="second" multiplier="3" offset="1"/>'),
        joint('second', 'prismatic', 'a', 'c', '<mimic joint="first" multiplier="2" offset="0.5"/>'),
        joint('first', 'prismatic', 'a', 'b', '<limit upper="2"/>'),
      ),
    );
    expect([robot.joints, robot.limits]).toEqual([['first'], [[0, 2]]]);
    expect(robot.linkPose('d', { first: 1, third: 99 }).position).toEqual([8.5, 0, 0]);
  });
});

test('primitives are exact, and a cylinder lies along Z', async () => {
  for (const [geometry, type, max] of [
    ['<cylinder radius="1" length="6"/>', 'cylinder', [1, 1, 3]],
    ['<capsule radius="1" length="6"/>', 'capsule', [1, 1, 4]],
    ['<box size="2 4 6"/>', 'box', [1, 2, 3]],
  ]) {
    const [collider] = (await loadRobot(urdf(link('a', collision(geometry))))).colliders([]);
    expect([collider.shape.type, bounds(collider).max]).toEqual([type, near(max)]);
  }
});

test('pairs leave out jointed links and what the SRDF disables', async () => {
  const text = urdf(
    ['d', 'c', 'b', 'a'].map((name) => ball(name)),
    ['b', 'c', 'd'].map((child, i) => joint(child, 'fixed', 'abc'[i], child)),
  );
  const pairs = async (...rules) => (await loadRobot(text, { srdf: urdf(rules) })).pairs.map((pair) => pair.join(''));
  expect(await pairs()).toEqual(['ac', 'ad', 'bd']);
  expect(await pairs('<disable_collisions link1="d" link2="a"/>')).toEqual(['ac', 'bd']);
  expect(await pairs('<disable_default_collisions link="d"/><enable_collisions link1="d" link2="b"/>')).toEqual([
    'ac',
    'bd',
  ]);
  expect(await pairs('<enable_collisions link1="b" link2="a"/>')).toEqual(['ab', 'ac', 'ad', 'bd']);
  const { warnings } = await loadArm({ srdf: urdf('<disable_collisions link1="hand" link2="tool"/>') });
  expect(warnings).toEqual([expect.stringMatching(/no link called "tool"/)]);
});

describe('meshes', () => {
  const names = {
    own: 'package://pack/meshes/cube.obj',
    sibling: 'package://other/cube.obj',
    renamed: 'package://pack_description/meshes/cube.obj',
    relative: '../meshes/cube.obj',
    fromPackage: 'meshes\\cube.obj',
    relativeURL: 'file://../meshes/cube.obj',
  };
  const files = {
    ...Object.fromEntries(Object.entries(names).map(([key, name]) => [`src/pack/urdf/${key}.urdf`, withMesh(name)])),
    'src/pack/urdf/far.urdf': withMesh('package://far/a cube.obj'),
    'src/pack/urdf/moved.urdf': withMesh('file:///nowhere/ws/pack/meshes/cube.obj'),
    'src/pack/meshes/cube.obj': CUBE,
    'src/other/cube.obj': CUBE,
    'opt/far/a cube.obj': CUBE,
  };
  const folder = folderWith(files);
  const maxOf = async (...given) =>
    bounds((await loadRobot(given[0], { onWarning: () => {}, ...given[1] })).colliders([])[0]).max;

  test.each(Object.keys(names))('a path is found without help: %s', async (key) => {
    expect(await maxOf(`${folder}/src/pack/urdf/${key}.urdf`)).toEqual([2, 2, 3]);
  });

  test('a missing one lists the places tried, and packageRoots finds it', async () => {
    const file = `${folder}/src/pack/urdf/far.urdf`;
    const { code, message } = await loadRobot(file, { packageRoots: [`${folder}/src`] }).catch((error) => error);
    expect(code).toBe('FILE_ACCESS');
    for (const place of ['src/far', 'far', 'src/pack']) expect(message).toContain(`${folder}/${place}/a cube.obj`);
    for (const packageRoots of [[`${folder}/opt/`], `${folder}/opt/far`, { far: `${folder}/opt/far` }]) {
      expect(await maxOf(file, { packageRoots })).toEqual([2, 2, 3]);
    }
  });

  test('an absolute URL is read, and one from another machine is looked for nearby', async () => {
    const text = withMesh(pathToFileURL(`${folder}/opt/far/a cube.obj`).href);
    writeFileSync(`${folder}/absolute.urdf`, text);
    expect(await maxOf(`${folder}/absolute.urdf`)).toEqual([2, 2, 3]);
    await expect(loadRobot(text)).rejects.toThrow(/loaded by its path or URL/);
    const { warnings } = await loadRobot(`${folder}/src/pack/urdf/moved.urdf`, { onWarning: () => {} });
    expect(warnings).toEqual([expect.stringContaining('src/pack/meshes/cube.obj is read in its place')]);
  });

  test('a server is searched in the same way, past its home page', async () => {
    const server = createServer(({ url }, response) => response.end(files[url.slice(1)] ?? '<!doctype html>'));
    await new Promise((done) => server.listen(0, '127.0.0.1', done));
    const root = `http://127.0.0.1:${server.address().port}`;
    try {
      expect(await maxOf(`${root}/src/pack/urdf/sibling.urdf`)).toEqual([2, 2, 3]);
      writeFileSync(`${folder}/remote.urdf`, withMesh(`${root}/src/other/cube.obj`));
      await expect(loadRobot(`${folder}/remote.urdf`)).rejects.toThrow(/may not cause a network request/);
    } finally {
      server.close();
    }
  });

  test('packages are known by their package.xml, and one of another name is never taken', async () => {
    const manifest = (name) => `<package format="3"><name> ${name} </name></package>`;
    const small = meshOBJ(boxMesh([0.1, 0.1, 0.1]));
    const root = folderWith({
      'src/arm/package.xml': manifest('arm_description'),
      'src/arm/meshes/base.obj': CUBE,
      'src/arm/urdf/own.urdf': withMesh('package://arm_description/meshes/base.obj'),
      'src/arm/urdf/other.urdf': withMesh('package://gripper/meshes/base.obj'),
      'src/gripper/package.xml': manifest('gripper_driver'),
      'src/gripper/meshes/base.obj': CUBE,
      'src/vendor/hand-2.1/package.xml': manifest('gripper'),
      'src/vendor/hand-2.1/meshes/base.obj': small,
    });
    const [own, other] = ['own', 'other'].map((name) => `${root}/src/arm/urdf/${name}.urdf`);
    expect((await loadRobot(own)).warnings).toEqual([]);
    await expect(loadRobot(other)).rejects.toThrow(/cannot be found/);
    await expect(loadRobot(other, { packageRoots: `${root}/src/arm` })).rejects.toThrow(/cannot be found/);
    expect(await maxOf(other, { packageRoots: [`${root}/src/arm`, root] })).toEqual([0.1, 0.1, 0.1]);
    expect(await maxOf(own, { packageRoots: { arm_description: `${root}/src/vendor/hand-2.1` } })).toEqual([
      0.1, 0.1, 0.1,
    ]);
    const guessed = await loadRobot(`${folder}/src/pack/urdf/renamed.urdf`, { onWarning: () => {} });
    expect(guessed.warnings).toEqual([
      expect.stringMatching(/pack_description.* is missing, so .* is read in its place/),
    ]);
  });

  test('glTF is turned on request, and warned of when nothing is said', async () => {
    const resolve = () => writeGLB([{ name: 'cube', shape: mesh(boxMesh([1, 2, 3], [0, 2, 0])) }], { unit: 'm' });
    const load = (gltfUpAxis) =>
      loadRobot(withMesh('a.glb', 'scale="1 1 10"'), { resolve, gltfUpAxis, onWarning: () => {} });
    const robots = await Promise.all(['y', 'z', undefined].map(load));
    expect(robots.map((robot) => bounds(robot.colliders([])[0]).max)).toEqual([
      near([1, 3, 40]),
      [1, 4, 30],
      [1, 4, 30],
    ]);
    expect(robots.map(({ warnings }) => warnings)).toEqual([[], [], [expect.stringContaining('gltfUpAxis')]]);
    await expect(load('x')).rejects.toThrow(/options.gltfUpAxis/);
  });

  test('a file is one solid however it is grouped', async () => {
    const grouped = CUBE.replace(/^f /gm, (face, at) => `g patch${at}\n${face}`);
    const decal = 'g decal\nv 9 0 0\nv 9 1 0\nv 9 0 1\nf -1 -2 -3\n';
    const obstacles = new World();
    obstacles.add({ shape: sphere({ radius: 0.1 }), position: [1, 0, 0] });
    for (const text of [CUBE, grouped, `g body\n${CUBE}${decal}`]) {
      const robot = await loadRobot(withMesh('a.obj'), { resolve: () => Buffer.from(text), obstacles });
      expect(robot.collides([])).toBe(true);
    }
  });

  test('scale may mirror, and COLLADA brings its unit', async () => {
    const mirrored = await loadRobot(withMesh('a.obj', 'scale="-2 1 0.5"'), { resolve: () => Buffer.from(CUBE) });
    const [collider] = mirrored.colliders([]);
    expect([bounds(collider).min, collider.shape.solid]).toEqual([[-4, -2, -1.5], true]);
    const resolve = () => Buffer.from(cubeDAE());
    expect(await maxOf(withMesh('a.dae', 'scale="1 2 3"'), { resolve })).toEqual(near([0.05, 0.1, 0.15]));
  });
});

const pair = [ball('a'), ball('b')];
const LAUGHS = Array.from({ length: 30 }, (_, i) => `<!ENTITY e${i + 1} "&e${i};&e${i};&e${i};">`).join('');

test.each([
  [urdf('<xacro:include filename="a"/>'), /line 2: "xacro:include" is unexpanded xacro. Expand/],
  [urdf(ball('a', ['$', '{size}'].join(''))), /unexpanded xacro/],
  [withMesh('$(find pack)/a.stl'), /unexpanded xacro/],
  [urdf(pair, joint('j', 'fixed', 'a', 'c')), /line 4: the child of joint "j" is an unknown link, "c"/],
  [urdf(pair, joint('j', 'fixed', 'a', 'b'), joint('k', 'fixed', 'b', 'a')), /joint loop: "j", "k"/],
  [urdf(pair, joint('j', 'fixed', 'a', 'b'), joint('k', 'fixed', 'a', 'b')), /joint loop: joints "j" and "k"/],
  [urdf(pair), /"a", "b" have no parent/],
  [urdf(ball('a'), ball('a')), /already a link called "a", on line 2/],
  [urdf(pair, joint('j', 'hinge', 'a', 'b')), /type "hinge"/],
  [urdf(pair, joint('j', 'revolute', 'a', 'b', '<axis xyz="0 0 0"/>')), /axis of joint "j"/],
  [urdf(pair, joint('j', 'revolute', 'a', 'b', '<mimic joint="k"/>')), /mimics an unknown joint, "k"/],
  [urdf(pair, joint('j', 'revolute', 'a', 'b', '<mimic joint="j"/>')), /mimic each other in a loop/],
  [urdf(ball('a', '0,1')), /decimal points/],
  [urdf(ball('a').replaceAll('collision', 'Collision')), /"Collision" must be written in lower case/],
  [urdf(ball('a', 1, 'XYZ="1 0 0"')), /line 2: "XYZ" must be written in lower case/],
  [urdf(ball('a', -1)), /must not be negative/],
  [urdf(link('a', collision('<cone/>'))), /"cone" is unknown/],
  [urdf(ball('a')).slice(0, -9), /cut off/],
  ['<sdf/>', /Convert it to URDF/],
  [`<!DOCTYPE robot [<!ENTITY e0 "ha">${LAUGHS}]>${urdf(link('&e30;'))}`, /none is ever expanded/],
  [`<!DOCTYPE robot [<!ENTITY x SYSTEM "samples/arm/path.csv">]>${urdf(link('a', '&x;'))}`, /none is ever expanded/],
  [urdf('<link>'.repeat(5000)), /levels of nodes/],
])('bad input is named (%#)', async (text, message) => {
  await expect(loadRobot(text)).rejects.toMatchObject({
    name: 'OsculateError',
    message: expect.stringMatching(message),
  });
});

test('what real files hold is passed over', async () => {
  const visual = '<visual><geometry><mesh filename="package://gone/a.dae"/></geometry></visual>';
  const extras = '<!-- ---- arm ---- --><transmission><joint name="j"/></transmission><gazebo>R & D<xacro:a/></gazebo>';
  const text = `\ufeff\n<?xml version="1.0"?>${urdf(link('a&amp;b', visual), extras)}`;
  const robot = await loadRobot(Buffer.from(text, 'utf16le'), { onWarning: () => {} });
  expect([robot.links, robot.warnings]).toEqual([['a&b'], [expect.stringMatching(/no link has a <collision>/)]]);
});

test.each([
  ['lower="-inf" upper="INF"', [-Infinity, Infinity]],
  ['lower="-1.79769e+308" upper="2"', [-Infinity, 2]],
  ['upper="3.4028235e38"', [0, Infinity]],
])('a joint may say that it has no limit: %s', async (attributes, limits) => {
  const robot = await loadRobot(urdf(pair, joint('j', 'prismatic', 'a', 'b', `<limit ${attributes}/>`)));
  expect(robot.limits).toEqual([limits]);
});

test("a misspelt name is warned of, and other tools' names are not", async () => {
  const warningsOf = async (text, srdf) => (await loadRobot(text, { srdf, onWarning: () => {} })).warnings;
  const sound = urdf(
    ball('a'),
    ball('b', 1, 'xyz="0 0 1"'),
    joint('j', 'revolute', 'a', 'b', '<origin/><limit upper="1"/>'),
  );
  for (const [right, wrong] of [
    ['collision', 'colision'],
    ['origin', 'orgin'],
    ['xyz', 'xzy'],
    ['upper', 'uper'],
  ]) {
    const at = sound.lastIndexOf(right === 'collision' ? '<collision' : right);
    const text = sound.slice(0, at) + sound.slice(at).replaceAll(right, wrong);
    expect(await warningsOf(text)).toEqual([expect.stringMatching(`line \\d: in <\\w+>, .*"${wrong}".*${right}`)]);
  }
  const rule = urdf('<disable_colisions link1="a" link2="b"/><group name="arm"/>');
  expect(await warningsOf(sound, rule)).toEqual([expect.stringMatching(/Did you mean "disable_collisions"/)]);

  const drake = collision('<drake:declare_convex/><drake:ellipsoid a="1" b="2" c="3"/>');
  const robot = await loadRobot(
    urdf(link('a', drake, '<contact/>'), '<gazebo><colision/></gazebo><ros2_control/><my:tag/>'),
  );
  expect([robot.warnings, bounds(robot.colliders([])[0]).max]).toEqual([[], [1, 2, 3]]);
});
