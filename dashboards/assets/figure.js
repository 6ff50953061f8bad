/** A Plotly figure whose points lead to the replay, with its downloads. */

import { element, globals, here, replay, useEffect, useRef } from "./dash.js";

// Plotly's own buttons include one that sends the figure's data to its cloud.
const CONFIG = { displayModeBar: false, responsive: true, showTips: false };

/** Each figure waits its turn, so that the page answers while a long one is being drawn. */
let turn = new Promise((onload) => {
  document.head.append(
    Object.assign(document.createElement("script"), { src: "plotly.js", onload }),
  );
});

/** @param {() => unknown} work */
function inTurn(work) {
  turn = turn
    .then(() => new Promise((resolve) => setTimeout(resolve)))
    .then(work)
    .catch(reportError);
}

/**
 * @param {any} plot
 * @param {any} figure
 */
async function draw(plot, figure) {
  await globals.Plotly.newPlot(plot, figure.data, figure.layout, CONFIG);
  plot.on("plotly_click", (/** @type {any} */ { points: [{ customdata }] }) => {
    if (typeof customdata === "string") replay(customdata);
    if (typeof customdata === "number")
      dispatchEvent(new CustomEvent("seek", { detail: customdata }));
  });
  plot.on("plotly_hover", () => plot.classList.add("pointing"));
  plot.on("plotly_unhover", () => plot.classList.remove("pointing"));
  plot.dataset.drawn = "";
}

/** @param {{name: string, file: string, figure: any}} props */
export function Figure({ name, file, figure }) {
  const holder = useRef(null);
  useEffect(() => {
    const plot = holder.current;
    inTurn(() => plot.isConnected && draw(plot, figure));
    return () => inTurn(() => globals.Plotly.purge(plot));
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
