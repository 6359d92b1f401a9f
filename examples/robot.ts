// Plans a way past a screen for an arm that holds a part: proves the direct move unsafe, and finds a detour.
// Run: npx tsx examples/robot.ts
import { box, halfSpace, World } from 'osculate';
import { loadRobot } from 'osculate/robot';

type Joints = Record<string, number>;

const obstacles = new World();
obstacles.add({ name: 'table', shape: halfSpace({ normal: [0, 0, 1] }) });
obstacles.add({ name: 'screen', shape: box({ halfExtents: [0.2, 0.001, 0.15] }), position: [0.5, 0, 0.15] });

const robot = await loadRobot(new URL('../samples/arm/urdf/arm.urdf', import.meta.url), {
  srdf: new URL('../samples/arm/urdf/arm.srdf', import.meta.url),
  obstacles,
  ignore: [['base', 'table']],
});
const block = { name: 'block', shape: box({ halfExtents: [0.02, 0.02, 0.03] }), position: [0, 0, 0.09] };
robot.attach('hand', block, { touching: ['left_finger', 'right_finger'] });

const pick: Joints = { waist: -0.8, shoulder: 0.8, elbow: 1.3, wrist_pitch: 1.04, grip: 0.02 };
const place: Joints = { ...pick, waist: 0.8 };
const { distance, links } = robot.clearance(pick);
console.log(`At the pick, the nearest pair is ${links.join(' and ')}, ${(1000 * distance).toFixed(1)} mm apart.`);

const contact = robot.firstContact(pick, place);
if (contact)
  console.log(`Straight across, ${contact.links.join(' meets ')} ${(100 * contact.time).toFixed(1)}% of the way.`);

/** Whether every move between the waypoints keeps a centimetre clear. */
function isClear(path: Joints[]): boolean {
  return path.slice(1).every((to, i) => robot.firstContact(path[i], to, { margin: 0.01 }) === null);
}

const lifts = Array.from({ length: 16 }, (_, step) => 0.05 * step);
const lifted = (joints: Joints, lift: number): Joints => ({ ...joints, shoulder: joints.shoulder - lift });
const lift = lifts.find((angle) => isClear([pick, lifted(pick, angle), lifted(place, angle), place]));
console.log(
  lift === undefined ? 'No lift clears the screen.' : `Lifting the shoulder by ${lift.toFixed(2)} rad is proved clear.`,
);
