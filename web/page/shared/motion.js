export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
