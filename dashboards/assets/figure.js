/** A Plotly figure whose points lead to the replay, with its downloads. */

import { element, globals, here, replay, useLayoutEffect, useRef } from "./dash.js";
import { inTurn } from "./turns.js";

// Plotly's own buttons include one that sends the figure's data to its cloud.
const CONFIG = { displayModeBar: false, responsive: true, showTips: false };

const loaded =
  globals.Plotly ??
  new Promise((resolve) => document.getElementById("plotly")?.addEventListener("load", resolve));

/** @type {WeakMap<HTMLElement, {name: string, content: string}>} What each plot shows. */
const shown = new WeakMap();

/**
 * @param {any} plot
 * @param {string} name
 * @param {any} figure
 */
async function draw(plot, name, figure) {
  const [before, content] = [shown.get(plot), JSON.stringify(figure)];
  shown.set(plot, { name, content });
  if (before?.content === content) return;
  // Plotly writes into what it is given.
  const { data, layout } = JSON.parse(content);
  if (before?.name === name) return globals.Plotly.react(plot, data, layout, CONFIG);
  await globals.Plotly.newPlot(plot, data, layout, CONFIG);
  plot.on("plotly_click", (/** @type {any} */ { points: [{ customdata }] }) => {
    if (typeof customdata === "string") replay(customdata);
    if (typeof customdata === "number")
      dispatchEvent(new CustomEvent("seek", { detail: customdata }));
  });
  plot.on("plotly_hover", () => plot.classList.add("pointing"));
  plot.on("plotly_unhover", () => plot.classList.remove("pointing"));
}

/** @param {{name: string, file: string, figure: any}} props */
export function Figure({ name, file, figure }) {
  const holder = useRef(null);
  useLayoutEffect(() => {
    const plot = holder.current;
    let current = true;
    delete plot.dataset.drawn;
    inTurn(async () => {
      await loaded;
      if (current) await draw(plot, name, figure);
      if (current) plot.dataset.drawn = "";
    });
    return () => {
      current = false;
      inTurn(() => plot.isConnected || globals.Plotly.purge(plot));
    };
  }, [figure]);

  /** @param {string} format */
  const picture = (format) => {
    const options = { format, filename: file, scale: format === "png" ? 3 : 1 };
    const size = { width: holder.current?.clientWidth, height: figure.layout.height };
    // From the figure as it came, which has no line for the replay's playhead.
    const onClick = () =>
      inTurn(() => globals.Plotly.downloadImage(figure, { ...options, ...size }));
    return element("button", { onClick }, format.toUpperCase());
  };
  const data = element("a", { href: `figure.csv${here({ figure: name })}`, download: "" }, "Data");
  return element(
    "figure",
    { "data-figure": name },
    element("div", { className: "downloads" }, picture("svg"), picture("png"), data),
    element("div", { className: "plot", ref: holder, style: { height: figure.layout.height } }),
  );
}
