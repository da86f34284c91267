// The mouse. A pen, or the first finger on a touch screen, is the mouse with its left button.

/** By their bits in `PointerEvent.buttons`. */
const MOUSE_BUTTONS = ["MouseLeft", "MouseRight", "MouseMiddle"];

function listenToPointer(screen, send, signal) {
  const on = (type, listener) => screen.stage.addEventListener(type, listener, { signal, passive: false });

  // A second button of a mouse makes only a `pointermove`, so every event is compared with the one before.
  let buttons = 0;
  const follow = (event) => {
    if (!event.isPrimary) return;
    if (event.type !== "pointercancel") {
      const pixel = screen.pixelUnder(event);
      send(pixel ? `mouse ${pixel.x} ${pixel.y}` : "mouse outside");
    }
    MOUSE_BUTTONS.forEach((name, bit) => {
      if (((buttons ^ event.buttons) >> bit) & 1) send(`${(event.buttons >> bit) & 1 ? "down" : "up"} ${name}`);
    });
    buttons = event.buttons;
  };
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) on(type, follow);
  // With the capture, a button is seen to come up even outside the page.
  on("pointerdown", (event) => screen.stage.setPointerCapture(event.pointerId));
  // A finger leaves as it is lifted, and the tick that sees the release must still see where.
  on("pointerleave", (event) => event.pointerType === "mouse" && send("mouse outside"));
  on("contextmenu", (event) => event.preventDefault());
  // The middle button would start to scroll.
  on("mousedown", (event) => event.button === 1 && event.preventDefault());

  // Touchpads turn the wheel by parts of a notch.
  const turned = { x: 0, y: 0 };
  on("wheel", (event) => {
    if (event.ctrlKey) return;
    event.preventDefault();
    // These are 120 for a notch in every browser, where `deltaY` depends on the system and the zoom.
    turned.x -= event.wheelDeltaX / 120;
    turned.y -= event.wheelDeltaY / 120;
    const [x, y] = [Math.trunc(turned.x), Math.trunc(turned.y)];
    turned.x -= x;
    turned.y -= y;
    if (x || y) send(`wheel ${x} ${y}`);
  });
}

