// The page: it draws the game, and runs it in fixed steps.
import {
  CapsuleGeometry,
  DirectionalLight,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
} from 'three';
import { el, fill } from '../../shared/dom.ts';
import { PALETTE } from '../../shared/palette.ts';
import { Controls } from './controls.ts';
import { Game, HERO, STEP } from './game.ts';

/** After a long pause, such as in another tab, no more than this many seconds are caught up. */
const LONGEST_FRAME = 0.25;

const game = new Game();
const controls = new Controls();
const canvas = el('canvas', { role: 'img', ariaLabel: 'A level with stairs, a lift, a turntable, a door and coins' });
const [coins, ground, place] = ['coins', 'ground', 'place'].map((name) => el('output', { name, ariaLive: 'off' }));
const message = el('p', { role: 'status' });
const help =
  'Walk with the arrows, WASD or the stick, and jump with Space. Find the coins, and mind the door and the lift.';
const back = el('a', { href: 'index.html' }, 'Playground');
const readout = el('p', { className: 'muted' }, ground, ' at ', place);
fill(document.body, [
  canvas,
  el('header', {}, el('h1', {}, coins), back, el('p', {}, help), readout, message),
  controls.element,
]);

const hero = new Mesh(
  new CapsuleGeometry(HERO.radius, 2 * HERO.halfHeight, 8, 16),
  new MeshLambertMaterial({ color: PALETTE.a }),
);
const sun = new DirectionalLight(0xffffff, 1.8);
hero.castShadow = sun.castShadow = true;
sun.position.set(-5, 14, 7);
sun.shadow.normalBias = 0.05;
sun.shadow.mapSize.set(1024, 1024);
Object.assign(sun.shadow.camera, { left: -12, right: 12, top: 12, bottom: -12 });
const scene = new Scene().add(game.level, hero, sun, new HemisphereLight(0xffffff, 0x8d96a5, 1.3));
const camera = new PerspectiveCamera(45);

// The context is asked for here, since three.js would log its absence as an error.
const context = canvas.getContext('webgl2', { antialias: true });
const renderer = context && new WebGLRenderer({ canvas, context });
if (renderer) {
  renderer.shadowMap.enabled = true;
  renderer.setClearAlpha(0);
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
} else game.message = 'The picture needs WebGL, which this browser does not offer.';

new ResizeObserver(() => {
  renderer?.setSize(canvas.clientWidth, canvas.clientHeight, false);
  camera.aspect = canvas.clientWidth / canvas.clientHeight;
  camera.updateProjectionMatrix();
}).observe(canvas);

function show(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

function draw(): void {
  const { position } = game.hero;
  hero.position.fromArray(position);
  camera.position
    .set(0, 9, 10)
    .divideScalar(Math.sqrt(Math.min(camera.aspect, 1)))
    .add(hero.position);
  camera.lookAt(hero.position);
  renderer?.render(scene, camera);
  show(coins, `${game.coins} of ${game.level.coins.length} coins`);
  show(ground, game.ground ? `On the ${game.ground.body.name}` : 'In the air');
  show(place, position.map((x) => x.toFixed(1)).join(', '));
  show(message, game.message);
}

let played = performance.now() / 1000;
requestAnimationFrame(function frame(): void {
  const now = performance.now() / 1000;
  for (played = Math.max(played, now - LONGEST_FRAME); played + STEP <= now; played += STEP) game.step(controls.read());
  draw();
  requestAnimationFrame(frame);
});
