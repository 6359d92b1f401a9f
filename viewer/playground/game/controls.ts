import { el } from '../../shared/dom.ts';
import type { Input } from './game.ts';

/** By `code`, which is the key's place, so that WASD is the same four keys on every layout. */
const KEYS = {
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  away: ['ArrowUp', 'KeyW'],
  toward: ['ArrowDown', 'KeyS'],
  jump: ['Space'],
};

/** The keyboard, and a stick and a button for fingers. */
export class Controls {
  private readonly knob = el('span', { className: 'knob' });
  private readonly stick = el('div', { className: 'stick', role: 'application', ariaLabel: 'Walk' }, this.knob);
  private readonly jumpButton = el('button', { type: 'button', className: 'jump' }, 'Jump');
  readonly element = el('div', { className: 'controls' }, this.stick, this.jumpButton);
  private readonly held = new Set<string>();
  private lean = [0, 0];
  /** Kept until it is read, so that a tap between two frames counts. */
  private jumped = false;

  constructor() {
    const { stick, held } = this;
    addEventListener('keydown', (event) => {
      const isOurs = Object.values(KEYS).some((codes) => codes.includes(event.code));
      if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      held.add(event.code);
      this.jumped ||= KEYS.jump.includes(event.code);
    });
    addEventListener('keyup', ({ code }) => held.delete(code));
    addEventListener('blur', () => held.clear());
    stick.onpointerdown = (event): void => {
      stick.setPointerCapture(event.pointerId);
      this.drag(event);
    };
    stick.onpointermove = (event): void => this.drag(event);
    stick.onlostpointercapture = (): void => this.tilt(0, 0);
    // A second finger makes no click, and the Enter key makes nothing else.
    this.jumpButton.onpointerdown = this.jumpButton.onclick = (event: MouseEvent): void => {
      this.jumped ||= event.type === 'pointerdown' || event.detail === 0;
    };
  }

  read(): Input {
    const pressed = (codes: string[]): number => Number(codes.some((code) => this.held.has(code)));
    const [x, z] = withinUnit(
      this.lean[0] + pressed(KEYS.right) - pressed(KEYS.left),
      this.lean[1] + pressed(KEYS.toward) - pressed(KEYS.away),
    );
    const jump = this.jumped;
    this.jumped = false;
    return { x, z, jump };
  }

  private drag({ pointerId, clientX, clientY }: PointerEvent): void {
    if (!this.stick.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = this.stick.getBoundingClientRect();
    this.tilt((3 * (clientX - left - width / 2)) / width, (3 * (clientY - top - height / 2)) / height);
  }

  private tilt(x: number, y: number): void {
    this.lean = withinUnit(x, y);
    this.knob.style.translate = this.lean.map((part) => `${70 * part}%`).join(' ');
  }
}

function withinUnit(x: number, y: number): number[] {
  const length = Math.max(Math.hypot(x, y), 1);
  return [x / length, y / length];
}
