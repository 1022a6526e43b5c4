// Which frame is on show, and the controls that change it.

const ICONS = { Play: "M4.5 2.5v11L13.5 8z", Pause: "M4 3h3v10H4zM9 3h3v10H9z" };
const live = byId("live");
const log = new Log(byId("log"));
const isPressed = (id) => byId(id).ariaPressed === "true";
let fight, current, player, addressing;

function load(data) {
  fight = new Fight(data);
  byId("name").textContent = fight.name;
  byId("edition").textContent = `${fight.game} · ${fight.players ? "players’" : "GM’s"} copy`;
  byId("scrub").max = fight.last;
  document.body.classList.toggle("chains-only", !fight.places.length);
  log.load(fight);
  drawChart(fight);
  drawTicks(byId("ticks"), fight);
}

function drawStage(frame) {
  const [map, diagram] = [byId("map"), byId("diagram")];
  const mapped = frame.cast.some((one) => one.place);
  const chained = !mapped || Boolean(frame.unmapped && frame.chains.length);
  byId("moment").textContent = frame.moment;
  byId("close-up").hidden = !(mapped && frame.strokes.length);
  map.toggleAttribute("hidden", !mapped);
  diagram.toggleAttribute("hidden", !chained);
  map.ariaLabel = `Map: ${frame.headline}`;
  diagram.ariaLabel = `Diagram: ${frame.headline}`;
  if (chained) drawDiagram(diagram, fight, frame);
  else fill(diagram);
  if (mapped) drawMap(map, fight, frame, isPressed("close-up"));
  else fill(map);
}

function draw() {
  const frame = fight.unpacked(fight.frames[current]);
  const played = frame.played && fight.unpacked(frame.played);
  const shown = played && isPressed("show-played") ? played : frame;
  const previous = shown === frame && current > 0 ? fight.unpacked(fight.frames[current - 1]) : null;
  const heading = (text) => played && html("p", { class: "eyebrow" }, text);

  fill(byId("told"), heading("As it stands"), passage(fight, frame));
  fill(byId("played").firstElementChild, heading("As played"), played && passage(fight, played));
  byId("played").hidden = !played;
  byId("workings").hidden = !shown.workings.length && !shown.rules.length;
  byId("workings").firstElementChild.textContent = shown === frame ? "Workings" : "Workings, as played";
  fill(byId("workings").lastElementChild, workings(shown));
  byId("cast-title").textContent = `After #${frame.entry}${shown === frame ? "" : ", as played"}`;
  fill(byId("cast"), cast(fight, shown, previous));
  drawStage(shown);

  log.show(current);
  byId("chart").style.setProperty("--at", (current + 0.5) / fight.frames.length);
  byId("count").textContent = `${current + 1} of ${fight.frames.length}`;
  byId("scrub").value = current;
  byId("scrub").ariaValueText = `#${frame.entry} ${frame.headline}`;
  byId("first").ariaDisabled = byId("back").ariaDisabled = current === 0;
  byId("next").ariaDisabled = byId("last").ariaDisabled = current === fight.last;
}

/** A live page that is on the latest entry names none, so that a reload goes on following. */
function address() {
  const named = live && current === fight.last ? "" : `#${fight.frames[current].entry}`;
  history.replaceState(null, "", location.href.split("#")[0] + named);
}

function show(index) {
  const next = clamp(index, 0, fight.last);
  if (next !== current) byId("show-played").ariaPressed = false;
  current = next;
  draw();
  // Browsers limit how often the address may change, and scrubbing would pass that limit.
  clearTimeout(addressing);
  addressing = setTimeout(address, 150);
}

function setPlaying(playing) {
  clearTimeout(player);
  player = playing ? setTimeout(advance, Number(byId("pace").value)) : null;
  const label = playing ? "Pause" : "Play";
  byId("play").ariaLabel = label;
  byId("play").title = `${label} (Space)`;
  byId("play").querySelector("path").setAttribute("d", ICONS[label]);
  byId("told").ariaLive = playing ? "off" : "polite";
}

function advance() {
  show(current + 1);
  setPlaying(current < fight.last);
}

function go(index) {
  setPlaying(false);
  show(index);
}

function togglePlay() {
  if (!player && current === fight.last) show(0);
  setPlaying(!player);
}

function roundStart(direction) {
  let index = current + direction;
  while (index > 0 && index < fight.last && !opensRound(fight, index)) index += direction;
  return index;
}

const addressed = (url = location.href) => fight.indexes.get(Number(url.split("#")[1]));

const MOVES = {
  first: () => go(0),
  back: () => go(current - 1),
  play: togglePlay,
  next: () => go(current + 1),
  last: () => go(fight.last),
};
const KEYS = {
  Home: MOVES.first,
  ArrowLeft: MOVES.back,
  " ": MOVES.play,
  ArrowRight: MOVES.next,
  End: MOVES.last,
  "[": () => go(roundStart(-1)),
  "]": () => go(roundStart(1)),
  w: () => byId("workings").toggleAttribute("open"),
};

for (const [id, move] of Object.entries(MOVES)) byId(id).addEventListener("click", move);
for (const id of ["close-up", "show-played"]) {
  byId(id).addEventListener("click", () => {
    byId(id).ariaPressed = !isPressed(id);
    draw();
  });
}
byId("scrub").addEventListener("input", ({ target }) => go(target.valueAsNumber));
byId("pace").addEventListener("change", () => setPlaying(Boolean(player)));
byId("pool").addEventListener("change", () => drawChart(fight));
byId("chart").addEventListener("click", ({ clientX, currentTarget }) => {
  const { left, width } = currentTarget.getBoundingClientRect();
  go(Math.floor(((clientX - left) / width) * fight.frames.length));
});
addEventListener("keydown", (event) => {
  const itsOwn = event.target.closest(event.key === " " ? "button, summary, select" : "select");
  if (itsOwn || event.altKey || event.ctrlKey || event.metaKey || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
});
// By now `address` may have written over the link that was followed, but the event still has it.
addEventListener("hashchange", ({ newURL }) => go(addressed(newURL) ?? current));
addEventListener("resize", () => {
  drawTicks(byId("ticks"), fight);
  draw();
});

load(JSON.parse(byId("data").textContent));
show(addressed() ?? (live ? fight.last : 0));
if (live) {
  follow(live, (data) => {
    const reading = current === fight.last ? null : fight.frames[current].entry;
    load(data);
    show(fight.indexes.get(reading) ?? fight.last);
  });
}
