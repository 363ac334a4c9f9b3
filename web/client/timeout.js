/**
 * Calls `expire` after some seconds. It counts them one by one, so that the time this tab itself spends frozen or busy
 * is not held against what it waits for.
 * @param {number} seconds
 * @param {() => void} expire
 * @returns {() => void} Cancels it.
 */
export function startTimeout(seconds, expire) {
  let left = seconds;
  const timer = setInterval(() => {
    if (--left > 0) return;
    clearInterval(timer);
    expire();
  }, 1000);
  return () => clearInterval(timer);
}
