// Following a fight that is still going on.

/** @import { ReplayData } from "./data.js" */

const RETRY_AFTER_MS = 3000;

/**
 * However many messages come during a fetch, they lead to just one more.
 * @param {HTMLElement} badge It holds the two addresses, and shows how the connection stands.
 * @param {(data: ReplayData) => void} onData
 */
export function follow(badge, onData) {
  const { stream: streamUrl = "", source: dataUrl = "" } = badge.dataset;
  const stream = new EventSource(streamUrl);
  let stale = false;
  let fetching = false;
  let failed = false;

  function report() {
    const connected = stream.readyState === EventSource.OPEN && !failed;
    if (connected) {
      badge.textContent = "Live";
    } else if (stream.readyState === EventSource.CLOSED) {
      badge.textContent = "Disconnected: reload the page";
    } else {
      badge.textContent = "Reconnecting";
    }
    badge.classList.toggle("connected", connected);
  }

  async function refresh() {
    stale = true;
    if (fetching) {
      return;
    }
    fetching = true;
    while (stale && stream.readyState !== EventSource.CLOSED) {
      stale = false;
      const data = await fetchData(dataUrl);
      failed = data === null;
      report();
      if (data) {
        onData(data);
      } else {
        await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER_MS));
        stale = true;
      }
    }
    fetching = false;
  }

  // Entries may have been made before the stream opened, or while it was down.
  stream.addEventListener("open", refresh);
  stream.addEventListener("message", refresh);
  // The pools have changed, with no new entry to show.
  stream.addEventListener("state", refresh);
  stream.addEventListener("error", report);
}

/**
 * @param {string} url
 * @returns {Promise<ReplayData | null>} Null if it cannot be had just now.
 */
async function fetchData(url) {
  try {
    const response = await fetch(url, { cache: "no-store" });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
