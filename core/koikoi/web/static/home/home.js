// The front page.

import "./new-game.js";
import "./past-games.js";
