/** One segment as the participant saw it, to play, scrub and step through. */

import { element, globals, useEffect, useState } from "./dash.js";
import { boxAfter, runs, stepAt } from "./playback.js";

/**
 * @typedef {object} Script
 * @property {string} name Tells one segment's replay from another's.
 * @property {string} source
 * @property {string} direction The target's.
 * @property {boolean} floating Whether suggestions showed in a box of their own.
 * @property {import("./playback.js").Step[]} steps
 * @property {{start: number, end: number}[]} pauses
 * @property {{start: number, end: number, window: string, from: number, to: number}[]} fixations
 */

const SPEEDS = [0.5, 1, 2, 5, 10];
const PLAYHEAD_EVERY_MS = 250;

/** Dash makes the player anew when a running study changes, and it should go on where it was. */
let kept = { name: "", time: 0, step: 0, playing: false, speed: 1, skipping: false };

/** @param {number} ms */
const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

/**
 * @param {ReturnType<typeof runs>} pieces
 * @param {number} [caret]
 * @param {unknown[]} [atCaret]
 */
function written(pieces, caret, atCaret = []) {
  return pieces.flatMap(({ start, text, marks }) => [
    ...(start === caret ? atCaret : []),
    element("span", { className: ["text", ...marks].join(" ") }, text),
  ]);
}

/**
 * @param {Script} script
 * @param {typeof kept} state
 */
function panes({ source, direction, floating, steps, fixations }, { time, step }) {
  /** @param {string} window */
  const gaze = (window) =>
    fixations
      .filter((each) => each.window === window && each.start <= time && time < each.end)
      .map((each) => ({ ...each, mark: "gaze" }));
  const { characters, caret, span, suggestion } = boxAfter(steps, step);
  const spans = [span, ...gaze("target")];
  const atCaret = [element("span", { className: "caret" })];
  if (suggestion && time <= (suggestion.until ?? Infinity)) {
    const { text, in_box, options = [] } = suggestion;
    if (in_box) spans.push({ from: caret, to: caret + [...text].length, mark: "offered" });
    const lines = (options.length ? options : [text]).map((line) => element("span", null, line));
    const list = element("span", { className: "options" }, element("span", null, ...lines));
    if (floating) atCaret.push(list);
    else if (!in_box) atCaret.push(element("span", { className: "ghost" }, text));
  }
  const target = written(runs(characters, spans, caret), caret, atCaret);
  return element(
    "div",
    { className: "panes" },
    element(
      "p",
      { className: "source", dir: "auto" },
      ...written(runs([...source], gaze("source"))),
    ),
    element("p", { className: "box", dir: direction }, ...target),
  );
}

/** @param {number} time */
function movePlayhead(time) {
  const plot = document.querySelector("[data-figure=progression] [data-drawn]");
  const line = { type: "line", x0: time / 1000, x1: time / 1000, y0: 0, y1: 1, yref: "paper" };
  if (plot) globals.Plotly.relayout(plot, { shapes: [{ ...line, line: { width: 1 } }] });
}

/** @param {Script} script */
export function Player(script) {
  const { name, steps, pauses } = script;
  const [, redraw] = useState(kept);
  if (kept.name !== name) kept = { ...kept, name, time: 0, step: 0, playing: false };
  const last = steps.length - 1;
  const length = steps[last].at;
  const { time, step, playing, speed, skipping } = kept;

  /** @param {Partial<typeof kept>} changes */
  const change = (changes) => redraw((kept = { ...kept, ...changes }));
  /** @param {number} time */
  const seek = (time) => change({ time, step: stepAt(steps, time) });
  /** @param {number} time */
  const pauseAt = (time) => pauses.find(({ start, end }) => start < time && time < end);
  /** @param {number} by */
  const move = (by) => {
    const step = Math.max(0, Math.min(last, kept.step + by));
    change({ step, time: steps[step].at, playing: false });
  };
  const toggle = () => {
    if (!playing && step === last) change({ time: 0, step: 0 });
    change({ playing: !playing });
  };

  useEffect(() => {
    if (!playing) return undefined;
    let before = performance.now();
    let frame = requestAnimationFrame(function advance() {
      const now = performance.now();
      const next = kept.time + (now - before) * kept.speed;
      before = now;
      seek(Math.min(length, (kept.skipping && pauseAt(next)?.end) || next));
      if (kept.time < length) frame = requestAnimationFrame(advance);
      else change({ playing: false });
    });
    return () => cancelAnimationFrame(frame);
  }, [playing, steps]);

  useEffect(() => {
    let shown = 0;
    const follow = () => shown !== kept.time && movePlayhead((shown = kept.time));
    const timer = setInterval(follow, PLAYHEAD_EVERY_MS);
    /** @param {any} event */
    const jump = ({ detail }) => seek(detail);
    addEventListener("seek", jump);
    return () => {
      clearInterval(timer);
      removeEventListener("seek", jump);
    };
  }, [steps]);

  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    move(by);
  };
  const bands = pauses.map(({ start, end }) => {
    const style = {
      left: `${(100 * start) / length}%`,
      width: `${(100 * (end - start)) / length}%`,
    };
    return element("i", { style });
  });
  const scrubber = element("input", {
    type: "range",
    "aria-label": "Time",
    max: length,
    step: "any",
    value: time,
    onKeyDown,
    onChange: (/** @type {any} */ { target }) => seek(target.valueAsNumber),
  });
  const pause = pauseAt(time);
  const speeds = SPEEDS.map((value) => element("option", { value }, `${value}×`));
  return element(
    "div",
    { className: "player" },
    panes(script, { ...kept, step: Math.min(step, last) }),
    element("div", { className: "scrubber" }, ...bands, scrubber),
    element(
      "div",
      { className: "controls" },
      element("button", { className: "primary", onClick: toggle }, playing ? "Stop" : "Play"),
      element("button", { onClick: () => move(-1), onKeyDown }, "Step back"),
      element("button", { onClick: () => move(1), onKeyDown }, "Step on"),
      element(
        "select",
        {
          "aria-label": "Speed",
          value: speed,
          onChange: (/** @type {any} */ { target }) => change({ speed: Number(target.value) }),
        },
        ...speeds,
      ),
      element(
        "label",
        null,
        element("input", {
          type: "checkbox",
          checked: skipping,
          onChange: () => change({ skipping: !skipping }),
        }),
        "Skip pauses",
      ),
      element(
        "output",
        null,
        pause ? `Pause of ${seconds(pause.end - pause.start)}` : steps[step]?.label,
      ),
      element("time", null, `${seconds(time)} of ${seconds(length)}`),
    ),
  );
}
