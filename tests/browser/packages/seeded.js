// Returns a function that gives the next whole number below `end`. One seed gives one sequence.
export const seeded = (seed) => (end) => (seed = (seed * 48271) % 2147483647) % end;
