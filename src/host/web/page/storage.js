// Saved data, in `localStorage`. Where that is forbidden or full, the game plays on.

class SavedData {
  /** The changes that could not be made yet. A value of null removes its key. */
  #pending = new Map();
  #retry = 0;
  #told = false;

  /** The rest of each key that starts with `prefix`, followed by its value. */
  read(prefix) {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
      return keys.flatMap((key) => [key.slice(prefix.length), localStorage.getItem(key)]);
    } catch {
      return [];
    }
  }

  change(key, value) {
    this.#pending.set(key, value);
    if (!this.#retry) this.flush();
  }

  flush() {
    clearTimeout(this.#retry);
    for (const [key, value] of this.#pending) {
      try {
        if (value === null) localStorage.removeItem(key);
        else localStorage.setItem(key, value);
        this.#pending.delete(key);
      } catch (error) {
        if (!this.#told) say(`the browser refuses to keep the game's saved data (${error.name}); the game goes on`);
        this.#told = true;
      }
    }
    this.#retry = this.#pending.size > 0 ? setTimeout(() => this.flush(), 2000) : 0;
  }
}

