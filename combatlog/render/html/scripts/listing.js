// Where the campaign's page and a character's page start.

import { Follower, offer } from "./live.js";

function main() {
  const badge = document.getElementById("live");
  if (!badge) {
    return;
  }
  if (document.getElementById("listing")) {
    const follower = new Follower(badge, () => {
      follower.whenCurrent = "Updating";
      location.reload();
    });
    return;
  }
  /** @type {number | undefined} */
  let newestAtFirst;
  const follower = new Follower(badge, ({ newest }) => {
    newestAtFirst ??= newest?.number ?? 0;
    offer(newest?.number === newestAtFirst ? null : newest);
  });
  follower.whenCurrent = ""; // A character's page stays as it was loaded.
}

main();
