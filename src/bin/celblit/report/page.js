"use strict";
const VIEW_HEIGHT = 420, MOST_AUTO_ZOOM = 8, MARGIN = 12, BLINK_MILLIS = 450;
const form = document.querySelector("form");

/** Which figures a card shows in each mode. A card that lacks them shows the first set. */
const FIGURES = { side: ".old, .new, .diff, .only", slider: ".pair", blink: ".pair", play: ".film" };

class Card {
  constructor(section) {
    this.section = section;
    this.bounds = section.dataset.bounds.split(" ").map(Number);
    this.figures = section.querySelector(".figures");
    this.figures.append(...section.querySelectorAll(".films figure"));
    const images = [...section.querySelectorAll("img")];
    // A clone keeps this, but knows its natural width only once it has loaded.
    for (const image of images) image.dataset.width = image.naturalWidth;
    this.width = Math.max(1, ...images.map(image => image.naturalWidth));
    this.height = Math.max(1, ...images.map(image => image.naturalHeight));
    [this.old, this.new] = [".old img", ".new img"].map(selector => section.querySelector(selector));
    if (this.old) this.addPair();
    if (section.querySelector(".moment")) this.addMoments();
    for (const view of section.querySelectorAll(".view")) {
      view.onscroll = () => this.follow(view);
      view.onpointermove = event => this.inspect(view, event);
    }
  }

  /** Old and new on top of each other, for the slider and the blink. */
  addPair() {
    this.pair = this.old.closest("figure").cloneNode(true);
    this.pair.className = "pair";
    this.pair.querySelector(".stage").append(this.new.cloneNode());
    this.range = Object.assign(document.createElement("input"), { type: "range", max: 1, step: "any", value: 0.5 });
    this.range.ariaLabel = "Where old gives way to new";
    this.range.oninput = () => this.split();
    this.pair.append(this.range);
    this.figures.append(this.pair);
  }

  /** The ticks of a run whose pictures the page holds: marks on the timeline, and buttons that step through them. */
  addMoments() {
    const strip = this.section.querySelector(".strip"), length = Number(strip.dataset.ticks);
    const first = { bounds: this.section.dataset.bounds, summary: this.section.querySelector("p").textContent };
    this.moments = [...this.section.querySelectorAll(".moment")].map(({ dataset, content }) => {
      const holder = content.firstElementChild ? content : this.figures;
      const sources = ["old", "new", "diff"].map(name => holder.querySelector(`.${name} img`).src);
      const place = (dataset.tick - 0.5) / length, mark = strip.appendChild(document.createElement("i"));
      mark.style.left = `${place * 100}%`;
      return { ...first, ...dataset, sources, place, mark };
    }).sort((one, other) => one.tick - other.tick);

    const steps = Object.assign(document.createElement("div"), { className: "steps" });
    this.buttons = [["Earlier", -1], ["Later", 1]].map(([textContent, step]) =>
      Object.assign(document.createElement("button"), { textContent, onclick: () => this.goTo(this.moment + step) }));
    this.position = document.createElement("span");
    steps.append(...this.buttons, this.position);
    strip.after(steps);
    strip.onpointerdown = strip.onpointermove = event => {
      if (!event.buttons) return;
      const box = strip.getBoundingClientRect();
      const distances = this.moments.map(({ place }) => Math.abs(box.left + place * box.width - event.clientX));
      this.goTo(distances.indexOf(Math.min(...distances)));
    };
    this.goTo(0);
  }

  goTo(index) {
    if (index === this.moment) return;
    const { tick, bounds, summary, sources } = this.moments[this.moment = index];
    const showing = [".old img, .pair img:first-child", ".new img, .pair img:last-child", ".diff img"];
    showing.forEach((images, which) => this.figures.querySelectorAll(images).forEach(it => it.src = sources[which]));
    this.moments.forEach(({ mark }, other) => mark.classList.toggle("current", other === index));
    this.buttons[0].disabled = index === 0;
    this.buttons[1].disabled = index === this.moments.length - 1;
    this.position.textContent = `Tick ${tick} (${index + 1} of ${this.moments.length} shown)`;
    this.section.querySelector("p").textContent = summary;
    this.bounds = bounds.split(" ").map(Number);
    if (this.views) this.show(form.mode.value, form.zoom.value);
  }

  show(mode, zoom) {
    if (!this.section.querySelector(FIGURES[mode])) mode = "side";
    this.figures.className = `figures ${mode}`;
    for (const figure of this.section.querySelectorAll("figure")) figure.hidden = !figure.matches(FIGURES[mode]);
    this.views = [...this.section.querySelectorAll("figure:not([hidden]) .view")];
    if (!this.views.length) return;

    const [x, y, width, height] = this.bounds, room = this.views[0].offsetWidth;
    const fit = (across, down, most) => {
      const scale = Math.min(room / across, VIEW_HEIGHT / down, most);
      return scale >= 1 ? Math.floor(scale) : scale;
    };
    const whole = fit(this.width, this.height, 2 * MOST_AUTO_ZOOM);
    const near = width && mode !== "play" ? fit(width + 2 * MARGIN, height + 2 * MARGIN, MOST_AUTO_ZOOM) : whole;
    this.scale = { whole, change: Math.max(whole, near) }[zoom] ?? Number(zoom);
    for (const view of this.views) {
      const stage = view.firstElementChild;
      stage.classList.toggle("shrunk", this.scale < 1);
      stage.style.width = `${this.width * this.scale}px`;
      stage.style.height = `${this.height * this.scale}px`;
      for (const image of stage.children) image.style.width = `${image.dataset.width * this.scale}px`;
      view.scrollTo((x + width / 2) * this.scale - view.clientWidth / 2,
                    (y + height / 2) * this.scale - view.clientHeight / 2);
    }
    this.split();
  }

  /** Keeps the figures on the same pixels. */
  follow(leader) {
    for (const view of this.views.filter(view => view !== leader)) view.scrollTo(leader.scrollLeft, leader.scrollTop);
    this.split();
  }

  /** The slider divides what is in view, however far that is zoomed in. */
  split() {
    if (!this.pair) return;
    const view = this.pair.querySelector(".view"), stage = view.firstElementChild;
    const seen = Math.min(view.clientWidth, stage.offsetWidth);
    stage.style.setProperty("--split", `${view.scrollLeft + this.range.value * seen}px`);
    this.range.style.cssText = `width: ${seen}px; margin-inline: ${(view.clientWidth - seen) / 2}px`;
    this.caption();
  }

  caption() {
    const blinking = document.body.classList.contains("flipped") ? "New" : "Old";
    if (this.pair) this.pair.firstElementChild.textContent = form.mode.value === "blink" ? blinking : "Old | New";
  }

  inspect(view, event) {
    const corner = view.firstElementChild.getBoundingClientRect();
    const [x, y] = [event.clientX - corner.left, event.clientY - corner.top].map(at => Math.floor(at / this.scale));
    const inside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    const colors = this.old && !view.closest(".film") ? ` ${color(this.old, x, y)} → ${color(this.new, x, y)}` : "";
    this.section.querySelector("output").textContent = inside ? `(${x}, ${y})${colors}` : "";
  }
}

const probe = document.createElement("canvas").getContext("2d", { willReadFrequently: true });

/** A canvas premultiplies, so it can only tell a translucent colour roughly. */
function color(image, x, y) {
  if (x >= image.naturalWidth || y >= image.naturalHeight) return "outside";
  probe.clearRect(0, 0, 1, 1);
  probe.drawImage(image, x, y, 1, 1, 0, 0, 1, 1);
  const channels = [...probe.getImageData(0, 0, 1, 1).data];
  const hex = "#" + channels.map(value => value.toString(16).padStart(2, "0")).join("");
  return { 0: "transparent", 255: hex.slice(0, 7) }[channels[3]] ?? `about ${hex}`;
}

addEventListener("load", () => {
  const cards = [...document.querySelectorAll("section:has(.figures)")].map(section => new Card(section));
  const show = () => cards.forEach(card => card.show(form.mode.value, form.zoom.value));
  form.hidden = !cards.length;
  form.querySelector("[value=play]").parentElement.hidden = !document.querySelector(".film");
  form.onchange = window.onresize = show;
  show();
  setInterval(() => {
    if (form.mode.value !== "blink") return;
    document.body.classList.toggle("flipped");
    cards.forEach(card => card.caption());
  }, BLINK_MILLIS);
});
