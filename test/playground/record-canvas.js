// Runs in the page. Leaves on each 2D canvas a list, `drawing`, of what it has shown since it was last cleared.
{
  const { prototype } = CanvasRenderingContext2D;
  const watch = (name, listener) => {
    const real = prototype[name];
    prototype[name] = function (...args) {
      listener(this, ...args);
      return real.apply(this, args);
    };
  };
  let path;
  watch('scale', ({ canvas }) => Object.assign(canvas, { drawing: [] }));
  watch('beginPath', () => {
    path = { points: [] };
  });
  for (const name of ['moveTo', 'lineTo']) watch(name, (_, x, y) => path.points.push({ x, y }));
  watch('arc', (_, x, y, radius) => Object.assign(path, { x, y, radius }));
  watch('fill', ({ canvas, fillStyle }) => canvas.drawing?.push({ ...path, fill: fillStyle }));
  watch('stroke', ({ canvas, strokeStyle }) => canvas.drawing?.push({ ...path, stroke: strokeStyle }));
  watch('fillText', ({ canvas }, text, x, y) => canvas.drawing?.push({ text, x, y }));
}
