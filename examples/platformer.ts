// A player runs up a ramp, jumps a pit, then jumps up through a ledge for a coin.
// Run it with: npx tsx examples/platformer.ts
import { box, capsule, circle, moveAndSlide, polygon, polyline, World } from 'osculate/2d';

const STEP = 1 / 60;
const GRAVITY = 25;
const RUN_SPEED = 4;
const JUMP_SPEED = 11;

/** What a person would press, and for how many frames. */
const INPUT = [
  { frames: 100, run: 1, jump: false },
  { frames: 10, run: 1, jump: true },
  { frames: 110, run: 1, jump: false },
  { frames: 10, run: 0, jump: true },
  { frames: 50, run: 0, jump: false },
];

const world = new World();
world.add({ fixed: true, name: 'hill', shape: polygon({ points: [-1, -1, 7, -1, 7, 1, 5, 1, 2, 0, -1, 0] }) });
world.add({ fixed: true, name: 'floor', shape: box({ halfExtents: [3, 0.5] }), position: [12, -0.5] });
world.add({ fixed: true, name: 'wall', shape: box({ halfExtents: [0.5, 3] }), position: [14.5, 3] });
// Drawn from right to left, so it is solid only from above.
world.add({ fixed: true, name: 'ledge', shape: polyline({ points: [14, 1.8, 12.5, 1.8], oneSided: true }) });
world.add({ name: 'coin', shape: circle({ radius: 0.2 }), position: [13.6, 3], sensor: true });
const player = world.add({ shape: capsule({ halfHeight: 0.2, radius: 0.3 }), position: [0, 0.6] });

let [frame, rise, onGround] = [0, 0, false];
const say = (event: string): void =>
  console.log(`${(frame * STEP).toFixed(2)} s  (${player.position.map((x) => x.toFixed(2)).join(', ')})  ${event}`);

for (const { frames, run, jump } of INPUT) {
  for (const end = frame + frames; frame < end; frame++) {
    if (jump && onGround) {
      rise = JUMP_SPEED;
      say('jumps');
    }
    rise -= GRAVITY * STEP;
    const wanted = [run * RUN_SPEED * STEP, rise * STEP];
    const { position, ground } = moveAndSlide(world, player, wanted, { snapDistance: 0.2 });
    world.move(player, { position });

    if (ground && !onGround) say(`lands on the ${ground.body.name}`);
    if (ground) rise = 0;
    onGround = ground !== null;
    for (const pickup of world.overlapping(player, { filter: ({ sensor }) => sensor })) {
      say(`takes the ${pickup.name}`);
      world.remove(pickup);
    }
  }
}
say('stops');
