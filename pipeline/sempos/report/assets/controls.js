// Draws every view from the state, and lets the controls and the keys change it.
let drawnFor = null;

function setOptions(id, options) {
  replace(id, options.map(([value, label]) => html("option", { value }, label)));
  byId(id).value = state[id];
}

function drawControls() {
  const systems = ranked(state.metric).map((system) => [system, data.names[system]]);
  setOptions("a", systems);
  setOptions("b", [[-1, "none"], ...systems]);
  setOptions("metric", data.metrics.map((metric) => [metric, metric]));
  const usual = ["", "major", "minor", "any", "a-wins", "b-wins", "accepted", "dismissed"];
  const shows = new Set([...usual, ...SEVERITIES.flatMap((severity) => KINDS.map((kind) => `${severity}:${kind}`)), state.show]);
  setOptions("show", [...shows].map((show) => [show, filterOf({ ...state, show })?.label]).filter(([, label]) => label));
  setOptions("of", chosenSystems().map(([letter, system]) => [letter.toLowerCase(), `${letter}: ${data.names[system]}`]));
  byId("of-label").hidden = state.b < 0;
  setOptions("sort", Object.entries(SORTS).filter(([sort]) => state.b >= 0 || !sort.endsWith("wins")));
  if (byId("search").value !== state.search) byId("search").value = state.search;
}

function render() {
  state = stateOf(location.hash);
  drawControls();
  // The tables do not depend on the list, and typing in the search box should not wait for them.
  const choice = [state.a, state.b, state.metric].join();
  if (choice !== drawnFor) {
    drawnFor = choice;
    for (const draw of [drawVerdict, drawRanking, drawErrors, drawWords]) draw();
  }
  return drawLines();
}

function stepThroughFindings(step) {
  const items = [...document.querySelectorAll("li.finding")];
  const here = document.activeElement;
  const current = items.indexOf(here.closest("li.finding"));
  const after = items.findIndex((item) => here.closest(".line") && item.compareDocumentPosition(here) & Node.DOCUMENT_POSITION_PRECEDING);
  const next = current >= 0 ? current + step : Math.max(0, after) - (step < 0);
  if (next >= items.length && document.querySelector("[rel=next]")) {
    document.querySelector("[rel=next]").click();
    document.querySelector("li.finding")?.focus();
  }
  items[next]?.focus({ preventScroll: true });
  document.activeElement.closest("li.finding")?.scrollIntoView({ block: "center" });
}

function decideByKey(decision) {
  const item = document.activeElement.closest("li.finding");
  if (!item) return;
  setDecision(item, decision);
  stepThroughFindings(1);
}

const KEYS = {
  j: () => stepThroughFindings(1),
  k: () => stepThroughFindings(-1),
  a: () => decideByKey("accepted"),
  d: () => decideByKey("dismissed"),
  o: () => document.activeElement.closest(".line")?.querySelector(".opener").click(),
  n: () => document.querySelector("[rel=next]")?.click(),
  p: () => document.querySelector("[rel=prev]")?.click(),
  "/": () => byId("search").focus(),
  f: () => byId("show").focus(),
  s: () => byId("a").focus(),
  e: () => byId(byId("export").disabled ? "save" : "export").focus(),
};

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, select")) {
    if (event.key !== "Escape") return;
    event.preventDefault();
    event.target.blur();
  } else if (Object.hasOwn(KEYS, event.key)) {
    event.preventDefault();
    KEYS[event.key]();
  }
});
for (const id of ["a", "b", "metric", "show", "of", "sort"]) {
  byId(id).addEventListener("change", () => go({ [id]: typeof DEFAULTS[id] === "number" ? Number(byId(id).value) : byId(id).value }));
}
byId("search").addEventListener("input", () => go({ search: byId("search").value }, { isNewStep: !state.search }));
byId("export").addEventListener("click", exportDecisions);
byId("save").addEventListener("click", saveCopy);
for (const button of document.querySelectorAll("[data-section]")) {
  button.addEventListener("click", () => showSection(button.dataset.section));
}
addEventListener("popstate", render);
new ResizeObserver(() => {
  const isSticky = getComputedStyle(byId("choice")).position === "sticky";
  document.documentElement.style.setProperty("--bar", `${isSticky ? byId("choice").offsetHeight : 0}px`);
}).observe(byId("choice"));

if (!location.hash && saved.address) history.replaceState(null, "", saved.address);
await render();
if (lineElement(state.open)) lineElement(state.open).scrollIntoView();
else if (state.show || state.search || state.page > 1) byId("review").scrollIntoView();
