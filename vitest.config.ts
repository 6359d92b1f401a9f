import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Tests run the built package as Node loads it: that is what ships, and transformed imports slow hot loops.
    server: { deps: { external: [/\/(dist|build)\//] } },
    testTimeout: 60_000,
    // The default leaves a core idle, which is half of a small machine.
    maxWorkers: '100%',
  },
});
