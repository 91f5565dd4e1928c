// One process, so that the browser starts once.
import "./playing.mjs";
import "./talking.mjs";
