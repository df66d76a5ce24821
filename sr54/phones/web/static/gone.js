// The script of the page that is shown for a link which no longer works.

import { showLinkToSeats } from "./seats.js";

showLinkToSeats();
