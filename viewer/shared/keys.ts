import { Vector3 } from 'three';
import type { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const ARROWS: Record<string, [right: number, up: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const ZOOMS: Record<string, number | undefined> = { '+': 0.8, '=': 0.8, '-': 1.25 };

const TURN = Math.PI / 18;

/** A share of the distance to the target. */
const PAN = 0.03;

/** While `element` has the focus, arrows orbit, with Shift they pan, and plus and minus zoom. */
export function steerByKeys(element: HTMLElement, getControls: () => OrbitControls): void {
  element.addEventListener('keydown', (event) => {
    const [arrow, zoom] = [ARROWS[event.key], ZOOMS[event.key]];
    if (!(arrow || zoom) || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const controls = getControls();
    const { object: camera, target } = controls;
    const [right, up] = arrow ?? [0, 0];
    const offset = camera.position.clone().sub(target);
    if (event.shiftKey && arrow) {
      target.addScaledVector(new Vector3(right, up, 0).applyQuaternion(camera.quaternion), -PAN * offset.length());
    } else {
      const tilt = offset.angleTo(camera.up) + up * TURN;
      const across = new Vector3(1, 0, 0).applyQuaternion(camera.quaternion);
      // Past a pole the view would flip.
      if (tilt > 0 && tilt < Math.PI) offset.applyAxisAngle(across, up * TURN);
      offset.applyAxisAngle(camera.up, -right * TURN).multiplyScalar(zoom ?? 1);
    }
    camera.position.addVectors(target, offset);
    controls.update();
  });
}
