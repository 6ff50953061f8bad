/** Registers the components that components.py names, and only then starts Dash. */

import { globals } from "./dash.js";
import { Figure } from "./figure.js";
import { Form } from "./form.js";
import { Menu } from "./menu.js";
import { Player } from "./player.js";
import { Table } from "./table.js";

/**
 * Lets the clock ask for news, unless the page is being drawn, used or not looked at.
 * @param {number} tick
 */
function whenFree(tick) {
  const busy = document.querySelector(".busy, main :active, main :is(select, form input):focus");
  return busy || document.hidden ? globals.dash_clientside.no_update : tick;
}

globals.dash_clientside = Object.assign(globals.dash_clientside ?? {}, { tprlab: { whenFree } });
globals.tprlab = { Figure, Form, Menu, Player, Table };
new globals.DashRenderer();
