// Numbers for making the inputs of tests.

const MODULUS = 2147483647;

// From 0 up to, but without, `length`.
export const range = (length) => Array.from({ length }, (_, i) => i);

// Random numbers. One seed gives one sequence.
export function seeded(seed) {
  const next = () => (seed = (seed * 48271) % MODULUS);
  const fraction = () => next() / MODULUS;
  const between = (least, most) => least + Math.floor(fraction() * (most - least + 1));
  return {
    fraction,
    between,
    below: (end) => next() % end,
    pick: (items) => items[between(0, items.length - 1)],
  };
}
