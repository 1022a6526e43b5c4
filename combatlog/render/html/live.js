// Following a fight that is still going on.

const RETRY_AFTER = 3000;

/** However many messages come during a fetch, they lead to just one more. */
function follow(badge, onData) {
  const stream = new EventSource(badge.dataset.stream);
  let [stale, fetching, failed] = [false, false, false];

  function report() {
    const open = stream.readyState === EventSource.OPEN && !failed;
    const closed = stream.readyState === EventSource.CLOSED;
    badge.textContent = open ? "Live" : closed ? "Disconnected: reload the page" : "Reconnecting";
    badge.classList.toggle("connected", open);
  }

  async function refresh() {
    stale = true;
    if (fetching) return;
    fetching = true;
    while (stale && stream.readyState !== EventSource.CLOSED) {
      stale = false;
      const data = await fetch(badge.dataset.source, { cache: "no-store" })
        .then((response) => (response.ok ? response.json() : null))
        .catch(() => null);
      failed = !data;
      report();
      if (data) onData(data);
      else stale = await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER, true));
    }
    fetching = false;
  }

  // Entries may have been made before the stream opened, or while it was down.
  stream.addEventListener("open", refresh);
  stream.addEventListener("message", refresh);
  stream.addEventListener("error", report);
}
