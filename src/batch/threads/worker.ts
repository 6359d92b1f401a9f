// A worker's whole life. The build bundles this module into the text in worker-source.ts.

import type { Shape } from '../../geometry/shape.ts';
import { deserialize } from '../../serialize/serialize.ts';
import type { Port } from '../../threads/handle.ts';
import { Solver } from '../cpu/solver.ts';
import type { Question } from '../jobs/slice.ts';
import { Lanes } from '../simd/lanes.ts';
import { type Order, type Reply, transferable } from './messages.ts';

export function serve(port: Port<Order, Reply>): void {
  const shapes: Shape[] = [];
  const solver = new Solver(shapes);
  let question: Question;
  port.onmessage = ({ data: order }): void => {
    if ('shapes' in order) {
      for (const [bytes, indices] of order.shapes) {
        const shape = deserialize(bytes);
        for (const index of indices) shapes[index] = shape;
      }
      if (order.kernels) solver.lanes ??= new Lanes(order.kernels, shapes);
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
