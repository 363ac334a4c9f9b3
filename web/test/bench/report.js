export const quantile = (values, q) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * q)];
export const median = (values) => quantile(values, 0.5);

export function report(title, rows) {
  console.log(`\n${title}`);
  for (const [name, text] of rows) console.log(`  ${name.padEnd(34)} ${text}`);
}
