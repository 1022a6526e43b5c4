// Where the page starts. ../bundle.py puts this module into it, with all that it imports.

/** @import { ReplayData } from "./data.js" */

import { connectControls } from "./controls.js";
import { Fight } from "./fight.js";
import { follow } from "./live.js";
import { page } from "./page.js";
import { Replay } from "./replay.js";

function main() {
  /** @type {ReplayData} */
  const data = JSON.parse(page.data.text);
  const replay = new Replay(new Fight(data));
  connectControls(replay);
  if (page.live) {
    follow(page.live, (latest) => replay.update(new Fight(latest)));
  }
}

main();
