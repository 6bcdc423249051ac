// The front page. It has one script, since Safari may start a second before the modules that both
// import have finished their top-level awaits.

import "./new-game.js";
import "./past-games.js";
