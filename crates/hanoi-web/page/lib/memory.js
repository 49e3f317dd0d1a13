// The visitor's choices and work. A school's browser may forbid storage; then they last until a
// reload.

/** @type {Map<string, string>} */
const chosen = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return chosen.get(key) ?? localStorage.getItem(`hanoi.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  chosen.set(key, value);
  try {
    localStorage.setItem(`hanoi.${key}`, value);
  } catch {
    // The map has it.
  }
}

/**
 * Carries something over a reload of this tab, and gives what the page before left. Another tab
 * starts afresh, so the next pupil at a shared computer does not find the last one's work.
 * @param {string} key its last part is the version of what is kept
 * @param {() => unknown} snapshot
 * @returns {unknown}
 */
export function overReloads(key, snapshot) {
  const save = () => {
    try {
      sessionStorage.setItem(`hanoi.${key}`, JSON.stringify(snapshot()));
    } catch {
      // Then a reload starts afresh.
    }
  };
  addEventListener("pagehide", save);
  // A phone may discard a tab that is out of sight, and tell it nothing more.
  document.addEventListener("visibilitychange", save);
  try {
    return JSON.parse(sessionStorage.getItem(`hanoi.${key}`) ?? "");
  } catch {
    return undefined;
  }
}
