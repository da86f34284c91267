// Keys by their place, and text by the player's layout.

/** The name in celblit of each `KeyboardEvent.code` that has one. */
const KEY_NAMES = new Map([
  ...`Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown Backquote Backslash Comma Equal Minus
      Period Semicolon Slash CapsLock NumLock ScrollLock Pause NumpadEnter F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12`
    .split(/\s+/)
    .map((name) => [name, name]),
  ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => [`Key${letter}`, letter]),
  ...[..."0123456789"].flatMap((digit) => [`Digit${digit}`, `Numpad${digit}`]).map((name) => [name, name]),
  ...["Left", "Right", "Up", "Down"].map((way) => [`Arrow${way}`, way]),
  ...["Left", "Right"].flatMap((side) => [
    [`Shift${side}`, `${side}Shift`],
    [`Control${side}`, `${side}Ctrl`],
    [`Alt${side}`, `${side}Alt`],
    [`Meta${side}`, `${side}Super`],
    [`Bracket${side}`, `${side}Bracket`],
  ]),
  ["Quote", "Apostrophe"],
  ["ContextMenu", "Menu"],
  ["NumpadDecimal", "NumpadPeriod"],
  ["NumpadDivide", "NumpadSlash"],
  ["NumpadMultiply", "NumpadAsterisk"],
  ["NumpadSubtract", "NumpadMinus"],
  ["NumpadAdd", "NumpadPlus"],
]);

const SCROLLING_KEYS = new Set(["Left", "Right", "Up", "Down", "Space", "Home", "End", "PageUp", "PageDown"]);

class Keyboard {
  /** The keys that do for the player what they always do: reload, full screen and the developer's tools. */
  #browsersKeys = new Set(["F5", "F11", "F12"]);
  #held = new Set();
  #send;

  /** `signal` ends the listening. */
  listen(send, signal) {
    this.#send = send;
    addEventListener("keydown", (event) => this.#press(event), { signal });
    addEventListener("keyup", (event) => this.#release(event), { signal });
    addEventListener("focus", () => send("focus gained"), { signal });
    addEventListener("blur", () => (this.#held.clear(), send("focus lost")), { signal });
  }

  claim(name) {
    this.#browsersKeys.delete(name);
  }

  #press(event) {
    const name = KEY_NAMES.get(event.code);
    if (name && !event.repeat) {
      this.#held.add(name);
      this.#send(`down ${name}`);
    }
    // Windows reports AltGr, which types, as Ctrl with Alt.
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    // A key that types nothing is called by a word.
    const types = !isShortcut && [...event.key].length === 1;
    if (types) this.#send(`text "\\u{${event.key.codePointAt(0).toString(16)}}"`);
    const isGames = isShortcut ? SCROLLING_KEYS.has(name) : (name || types) && !this.#browsersKeys.has(name);
    if (isGames) event.preventDefault();
  }

  #release(event) {
    const name = KEY_NAMES.get(event.code);
    // Letting go of Alt would open the browser's menu.
    if (event.key === "Alt") event.preventDefault();
    // macOS reports no key that comes up while Command is down.
    for (const released of event.key === "Meta" ? [...this.#held] : [name]) {
      if (this.#held.delete(released)) this.#send(`up ${released}`);
    }
  }
}

