// The page of a table that is not there. One that is has its game's screen, and `start`.

import { show } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { button, deadEnd } from "../common/parts.js";

show(
  deadEnd(
    msg("You cannot sit down here"),
    msg("There is no such table. Check the link; the host may have deleted it."),
    button(msg("Try again"), () => location.reload()),
  ),
);
