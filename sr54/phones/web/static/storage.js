// What a phone remembers. A browser that forbids storage only forgets.

export const TABLE = "sr54-table"; // the path of the table's link
export const SEAT = "sr54-seat"; // the secret of this phone's seat

export function recall(key) {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {}
  return value;
}

export function randomId() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((n) => 2 ** 32 + n).join("-");
}
