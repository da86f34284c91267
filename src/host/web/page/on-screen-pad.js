// The pad that a game can ask for on a touch screen: arrows on the left, and its own buttons on the right.

class OnScreenPad {
  #arrows = element("arrows");
  /** The name of the key or button that each part of the pad presses. */
  #names = new Map(["Right", "Down", "Left", "Up"].map((name, index) => [this.#arrows.children[index], name]));
  /** The parts that each finger is pressing. */
  #fingers = new Map();
  #held = new Set();

  /** It shows from the start on a phone, and elsewhere from a touch until a key is pressed. */
  listen(send, signal) {
    const pad = element("pad");
    pad.hidden = !matchMedia("(pointer: coarse)").matches;
    addEventListener("pointerdown", (event) => event.pointerType === "touch" && (pad.hidden = false), { signal });
    addEventListener("keydown", () => this.#fingers.size === 0 && (pad.hidden = true), { signal });
    signal.addEventListener("abort", () => (pad.hidden = true));

    const follow = (event) => {
      if (event.buttons) this.#fingers.set(event.pointerId, this.#partsUnder(event));
      else this.#fingers.delete(event.pointerId);
      this.#report(send);
    };
    // With the capture, a thumb that slips off the pad is still followed.
    pad.addEventListener("pointerdown", (event) => event.target.setPointerCapture(event.pointerId), { signal });
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
      pad.addEventListener(type, follow, { signal });
    }
    pad.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  }

  add(label, name) {
    const button = Object.assign(document.createElement("div"), { textContent: label });
    this.#names.set(element("pad-buttons").appendChild(button), name);
  }

  #partsUnder({ target, clientX, clientY }) {
    if (!this.#arrows.contains(target)) {
      // A thumb may roll from one button to the next.
      const under = document.elementFromPoint(clientX, clientY);
      return [under?.parentNode === target.parentNode ? under : target];
    }
    const box = this.#arrows.getBoundingClientRect();
    const [x, y] = [clientX - box.left - box.width / 2, clientY - box.top - box.height / 2];
    const distance = Math.hypot(x, y);
    if (distance < box.width / 10) return [];
    // An arrow is pressed within 60° of its direction, so a straight way is twice as wide as a diagonal.
    const reach = [x, y, -x, -y];
    return [...this.#arrows.children].filter((_, index) => reach[index] > distance / 2);
  }

  #report(send) {
    const parts = [...this.#fingers.values()].flat();
    for (const part of this.#names.keys()) part.classList.toggle("down", parts.includes(part));
    const held = new Set(parts.map((part) => this.#names.get(part)));
    for (const name of this.#held) if (!held.has(name)) send(`up ${name}`);
    for (const name of held) if (!this.#held.has(name)) send(`down ${name}`);
    this.#held = held;
  }
}

