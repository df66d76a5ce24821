// Starts the notice of a dead link.

import { offerTheSeats } from "./seats.js";

offerTheSeats();
