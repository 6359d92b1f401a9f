import { loadRobot } from 'osculate/robot';
import { expect, test } from 'vitest';
import { near } from '../io/near.ts';
import { folderWith } from '../support/command.ts';
import { boxMesh } from '../support/meshes.ts';
import { ball, collision, joint, link, meshOBJ, xacro } from './models.ts';

const property = (name, value, more = '') => `<xacro:property name="${name}" value="${value}" ${more}/>`;
const macro = (name, params, ...body) =>
  `<xacro:macro name="${name}" params="${params}">${body.join('')}</xacro:macro>`;
/** What some text expands to, read back as the name of a link. */
const expand = async (text, ...before) => (await loadRobot(xacro(before, ball(text.replaceAll('<', '&lt;'))))).links[0];

// The expected values are Python's.
test.each([
  ['1 + 2 * 3 - 4 / 8', '6.5'],
  ['-2 ** 2 + 2 ** -1 + 2 ** 3 ** 2', '508.5'],
  ['-7 // 2 * 10 + -7 % 3', '-38'],
  ['1 < 2 < 2 or 3 > 2 > 1', 'True'],
  ['not 1 == 2 and 5', '5'],
  ["'a' if 0 else 'b' if [] else 'c'", 'c'],
  ['1 if True else 1 / 0', '1'],
  ["'ur5' in ['ur3', 'ur5'] and 'x' not in 'ur'", 'True'],
  ["'1 2 3'.split()[-1] + 'abcd'[1:3] + str(len((1, 2)))", '3bc2'],
  ["dict(a=1, b=2)['b'] + dict(a=3).a + dict().get('c', 4)", '9'],
  ['round(degrees(math.atan2(1, 1)) + sqrt(4) + sin(pi / 6), 6)', '47.5'],
  ["max(1, 2) + min([3, 4]) + abs(-1) + int('2') + float('0.5')", '8.5'],
  ['None is not None', 'False'],
])('%s is %s', async (expression, value) => {
  expect(await expand(`#{${expression}}`)).toBe(value);
});

test('properties are lazy, typed and scoped', async () => {
  expect(await expand('#{a + 1}', property('a', '#{b * 2}'), property('b', '3'))).toBe('7');
  expect(await expand("#{a + '1'}", property('a', "'2'"))).toBe('21');
  expect((await loadRobot(xacro(ball('#{1}')).replace('test', () => '$$(kept)'))).name).toBe('$(kept)');
  expect(await expand('#{a}', property('a', '1'), '<xacro:property name="a" default="2"/>')).toBe('1');
  expect(await expand('#{a}', property('a', '1'), property('a', '#{a + 1}', 'lazy_eval="false"'))).toBe('2');
  const setter = macro('set', '', property('a', 'local'), property('b', 'up', 'scope="parent"'));
  expect(await expand('#{a} #{b}', property('a', 'top'), setter, '<xacro:set/>')).toBe('top up');
  expect(await expand('$(optenv OSCULATE_UNSET a b) $(eval (1 + 1) * 2)')).toBe('a b 4');
});

test('macros take defaults, forwarded values and blocks, and may call themselves', async () => {
  const robot = await loadRobot(
    xacro(
      '<xacro:arg name="count" default="9"/>',
      macro(
        'segment',
        "n:=^ side:=^|left axis:='0 0 1' *where **extra",
        link('#{side}#{n}', '<xacro:insert_block name="extra"/>'),
        joint(
          'j#{n}',
          'prismatic',
          "#{side + str(n - 1) if n > 1 else 'base'}",
          '#{side}#{n}',
          '<xacro:insert_block name="where"/><axis xyz="#{axis}"/>',
        ),
      ),
      macro(
        'chain',
        'n',
        '<xacro:if value="#{n > 1}"><xacro:call macro="chain" n="#{n - 1}"/></xacro:if>',
        `<xacro:segment><origin xyz="#{n} 0 0"/><more>${collision('<sphere radius="1"/>')}</more></xacro:segment>`,
      ),
      '<xacro:element xacro:name="link"><xacro:attribute name="name" value="base"/></xacro:element>',
      '<xacro:unless value="false"><xacro:chain n="$(arg count)"/></xacro:unless>',
    ),
    { xacroArgs: { count: 3, cuont: 1 }, onWarning: () => {} },
  );
  expect(robot.links).toEqual(['base', 'left1', 'left2', 'left3']);
  expect(robot.colliders([0, 0, 5]).at(-1).position).toEqual([6, 0, 5]);
  expect(robot.warnings).toEqual([expect.stringMatching(/no xacro argument is called "cuont"/)]);
});

const folder = folderWith({
  'cell/package.xml': '<package><name>cell</name></package>',
  'cell/urdf/cell.xacro': xacro(
    '<xacro:include filename="$(find maker)/urdf/arm.xacro" ns="arm"/>',
    '<xacro:include filename="gone.xacro" optional="true"/>',
    '<xacro:arm.build length="#{arm.data.reach}"/>',
  ),
  'cell/urdf/broken.xacro': xacro(
    '<xacro:include filename="$(find maker)/urdf/arm.xacro"/>',
    '<xacro:build length="a"/>',
  ),
  'cell/urdf/loop.xacro': xacro('<xacro:include filename="loop.xacro"/>'),
  'maker/urdf/arm.xacro': xacro(
    property('data', "#{xacro.load_yaml('$(find maker)/config/arm.yaml')}"),
    macro(
      'build',
      'length',
      link('a'),
      link('b', collision('<mesh filename="file://$(find maker)/cube.obj"/>')),
      '\n',
      joint('j', 'revolute', 'a', 'b', `<origin xyz="#{length} 0 0"/><limit upper="#{data['limits'][0]}"/>`),
    ),
  ),
  'maker/config/arm.yaml': 'reach: !millimeters 250\nlimits: [!degrees 360/4]',
  'maker/cube.obj': meshOBJ(boxMesh([1, 1, 1])),
});

test('files of other packages are included, with their YAML', async () => {
  const robot = await loadRobot(`${folder}/cell/urdf/cell.xacro`);
  expect([robot.colliders([0])[0].position, robot.limits[0]]).toEqual([[0.25, 0, 0], near([0, Math.PI / 2])]);
  await expect(loadRobot(`${folder}/cell/urdf/broken.xacro`)).rejects.toThrow(/maker\/urdf\/arm.xacro, line 4: "xyz"/);
  await expect(loadRobot(`${folder}/cell/urdf/loop.xacro`)).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
  const resolve = () => Buffer.from(xacro(ball('given')));
  expect((await loadRobot(xacro('<xacro:include filename="$(find a)/b.xacro"/>'), { resolve })).links).toEqual([
    'given',
  ]);
});

const doubling = (first, twice) => Array.from({ length: 40 }, (_, i) => (i === 0 ? first : twice(i)));

test.each([
  [
    [ball('#{raduis}'), property('radius', 1)].reverse(),
    /line 3: in the expression "raduis", .* Did you mean "radius"/,
  ],
  [[property('a', '#{b}'), property('b', '#{a}'), ball('#{a}')], /defined by itself/],
  [[ball('#{1 +}')], /ends too soon/],
  [[ball('#{1')], /closing bracket/],
  [[ball('$(a $(b)'.concat('$(b)'.repeat(99)))], /closing bracket/],
  [[ball('#{1 / 0}')], /divides by zero/],
  [[ball("#{''.constructor}")], /no item or method "constructor"/],
  [[ball("#{__import__('os')}")], /"__import__" is not defined/],
  [[ball('$(arg side)')], /"side" has no value.*xacroArgs/],
  [['<xacro:if value="yes"/>'], /neither true nor false/],
  [[macro('arm', 'a'), '<xacro:arm/>'], /needs the parameter "a"/],
  [[macro('arm', ''), '<xacro:arm b="1"/>'], /no parameter called "b"/],
  [[macro('arm', ''), '<xacro:amr/>'], /"amr" is not defined/],
  [[macro('m', '', '<xacro:m/>'), '<xacro:m/>'], /limit of 500 levels/],
  [
    [doubling(macro('m0', ''), (i) => macro(`m${i}`, '', `<xacro:m${i - 1}/>`.repeat(2))), '<xacro:m39/>'],
    /limit of [\d,]+ steps/,
  ],
  [
    [doubling(property('p0', 'ha'), (i) => property(`p${i}`, `#{p${i - 1}}`.repeat(2))), ball('#{p39}')],
    /longer than the limit/,
  ],
])('bad xacro is named (%#)', async (elements, message) => {
  await expect(loadRobot(xacro(elements.flat()))).rejects.toMatchObject({
    name: 'OsculateError',
    message: expect.stringMatching(message),
  });
});

test('a call that an old xacro left in its output is only warned of', async () => {
  const robot = await loadRobot(xacro(ball('a'), '<xacro:head_gazebo name="head"/>'), { onWarning: () => {} });
  expect(robot.warnings).toEqual([
    expect.stringMatching(/line 3: "xacro:head_gazebo" calls a macro that is not defined/),
  ]);
});
