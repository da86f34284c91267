// Gamepads. A browser tells only how they stand now, so events come from comparing readings.

/** The buttons of the Gamepad API's standard layout, in its order. */
const PAD_BUTTONS = `South East West North LeftShoulder RightShoulder LeftTrigger RightTrigger Select Start
  LeftStick RightStick Up Down Left Right Home`.split(/\s+/);

class Gamepads {
  /** For each of the game's four places: the browser's index of the pad there, and its last reading. */
  #places = [null, null, null, null];

  poll(send) {
    const pads = Gamepads.#connected();
    this.#places.forEach((place, number) => {
      if (place && !pads.some((pad) => pad.index === place.index)) {
        this.#places[number] = null;
        send(`pad ${number + 1} unplugged`);
      }
    });
    for (const pad of pads) {
      let number = this.#places.findIndex((place) => place?.index === pad.index);
      if (number < 0) {
        number = this.#places.indexOf(null);
        if (number < 0) continue;
        this.#places[number] = { index: pad.index, reading: [] };
        send(`pad ${number + 1} plugged`);
      }
      const [place, reading] = [this.#places[number], Gamepads.#read(pad)];
      reading.forEach((action, index) => action !== place.reading[index] && send(`pad ${number + 1} ${action}`));
      place.reading = reading;
    }
  }

  /** Has the next poll report everything, as the game hears no pad while it lacks the focus. */
  forgetReadings() {
    for (const place of this.#places) if (place) place.reading = [];
  }

  static #connected() {
    try {
      return [...navigator.getGamepads()].filter((pad) => pad?.connected);
    } catch {
      // A frame may be forbidden gamepads, and so may a page that came over plain HTTP.
      return [];
    }
  }

  /** How each button, trigger and stick stands, as the action that would put it there. */
  static #read({ buttons, axes }) {
    const thousandths = (value, least) => Math.max(least, Math.min(1000, Math.round((value || 0) * 1000)));
    const stick = (first) => `${thousandths(axes[first], -1000)} ${thousandths(axes[first + 1], -1000)}`;
    const button = (name, index) =>
      name.endsWith("Trigger")
        ? `${name === "LeftTrigger" ? "left" : "right"} trigger ${thousandths(buttons[index]?.value, 0)}`
        : `${buttons[index]?.pressed ? "down" : "up"} Pad${name}`;
    return [...PAD_BUTTONS.map(button), `left stick ${stick(0)}`, `right stick ${stick(2)}`];
  }
}

