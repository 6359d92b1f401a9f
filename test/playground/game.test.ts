// The playable level's rules, played to the end without a browser.
import { expect, test } from 'vitest';
import { Game } from '../../viewer/playground/game/game.ts';

test('every coin can be reached, by way of the stairs, the lift, the turntable and the door', () => {
  const game = new Game();
  const grounds = new Set();
  const until = (isDone, input = () => ({ x: 0, z: 0 })) => {
    for (let frame = 0; !isDone(); frame++) {
      expect(frame, `at ${game.hero.position}`).toBeLessThan(1200);
      game.step({ ...input(), jump: false });
      grounds.add(game.ground?.body.name);
    }
  };
  const walk = (...places) => {
    for (const [x, z] of places) {
      const way = () => [x - game.hero.position[0], z - game.hero.position[2]];
      until(
        () => Math.hypot(...way()) < 0.1,
        () => ({ x: way()[0] / Math.hypot(...way()), z: way()[1] / Math.hypot(...way()) }),
      );
    }
  };
  const part = (name) => game.level.getObjectByName(name).position;

  walk([0, 0], [-6.5, 1], [-6.5, -6], [-6.5, 1], [0, -1.5]);
  until(() => part('lift').y > 2);
  until(() => part('lift').y < -0.1);
  walk([0, -4]);
  until(() => game.hero.position[1] > 3.9);
  walk([0, -6.5], [2.5, -6.5], [2.5, 3], [5.5, 3], [5.25, -2]);
  until(() => part('door').x < 5.3);
  until(() => part('door').x > 7);
  walk([5.25, -6]);
  expect([game.coins, game.message]).toEqual([5, 'You have every coin.']);
  expect([...grounds]).toEqual(expect.arrayContaining(['stairs', 'deck', 'lift', 'tower', 'turntable']));

  until(() => part('door').x < 5.3);
  until(() => part('door').x > 7);
  walk([4.6, -3.45]);
  until(() => game.message.startsWith('Crushed'));
});
