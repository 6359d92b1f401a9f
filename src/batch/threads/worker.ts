// A worker's whole life. The build bundles this module into the text in worker-source.ts.
import { deserialize } from '../../formats/binary/serialize.ts';
import type { Shape } from '../../shapes/shape.ts';
import { Solver } from '../cpu/solver.ts';
import type { Question } from '../jobs/slice.ts';
import { type Order, type Reply, transferable } from './messages.ts';

/** A browser worker's global object, or a Node worker's `parentPort`. */
interface Port {
  onmessage: ((event: { data: Order }) => void) | null;
  postMessage(reply: Reply, transfer?: ArrayBuffer[]): void;
}

export function serve(port: Port): void {
  const shapes: Shape[] = [];
  const solver = new Solver(shapes);
  let question: Question;
  port.onmessage = ({ data: order }): void => {
    if ('shapes' in order) {
      for (const [bytes, indices] of order.shapes) {
        const shape = deserialize(bytes);
        for (const index of indices) shapes[index] = shape;
      }
      port.postMessage('ready');
    } else if ('question' in order) question = order.question;
    else {
      const { slice, buffer } = order;
      const outcome = solver.solve(question, slice);
      // The calling thread repeats a refused item, and so raises the error itself.
      if ('fault' in outcome) outcome.fault = true;
      const staged = slice.outputs.filter((column) => column.buffer === buffer);
      port.postMessage({ outcome, staged, buffer }, transferable(buffer));
    }
  };
}
