/** Registers the components that components.py names, and only then starts Dash. */

import { globals } from "./dash.js";
import { Figure } from "./figure.js";
import { keepFiltersInAddress } from "./filters.js";
import { Form } from "./form.js";
import { Menu } from "./menu.js";
import { Player } from "./player.js";
import { Region } from "./region.js";
import { Table } from "./table.js";

/**
 * Lets the clock ask for news, unless the page is being drawn, pressed or not looked at.
 * @param {number} tick
 */
function whenFree(tick) {
  const busy = document.querySelector(".busy, main :active");
  return busy || document.hidden ? globals.dash_clientside.no_update : tick;
}

globals.dash_clientside = Object.assign(globals.dash_clientside ?? {}, {
  tprlab: { keepFiltersInAddress, whenFree },
});
globals.tprlab = { Figure, Form, Menu, Player, Region, Table };
new globals.DashRenderer();
