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
  const usual = ["", "major", "minor", "any", "only", "a-wins", "b-wins", "accepted", "dismissed"];
  const shows = new Set([...usual, ...SEVERITIES.flatMap((severity) => KINDS.map((kind) => `${severity}:${kind}`)), state.show]);
  setOptions("show", [...shows].map((show) => [show, filterOf({ ...state, show })?.label]).filter(([, label]) => label));
  setOptions("of", chosenSystems().map(([letter, system]) => [letter.toLowerCase(), `${letter}: ${data.names[system]}`]));
  byId("of-label").hidden = state.b < 0;
  setOptions("sort", Object.entries(SORTS).filter(([sort]) => state.b >= 0 || !sort.endsWith("wins")));
  setOptions("rank", Object.entries(RANKS));
  if (byId("search").value !== state.search) byId("search").value = state.search;
}

function render() {
  state = stateOf(location.hash);
  drawControls();
  // The tables do not depend on the list, and typing in the search box should not wait for them.
  const choice = [state.a, state.b, state.metric, state.rank].join();
  if (choice !== drawnFor) {
    drawnFor = choice;
    for (const draw of [drawVerdict, drawRanking, drawErrors, drawWords]) draw();
  }
  return drawLines();
}

// Under a filter of findings, only those that it picks.
const steps = () => [...document.querySelectorAll(filterOf(state).picksFinding && !(state.show in DECISIONS) ? "li.finding.counted" : "li.finding")];

function stepThroughFindings(step) {
  const here = document.activeElement.closest(".line") && document.activeElement;
  const side = step > 0 ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
  let ahead = steps().filter((item) => (here ? !item.contains(here) && item.compareDocumentPosition(here) & side : step > 0));
  const [page, from] = [state.page, here?.closest("li.finding")?.dataset.key];
  while (!ahead.length && document.querySelector(step > 0 ? "[rel=next]" : "[rel=prev]")) {
    go({ page: state.page + step, open: 0, at: "review" }, { isNewStep: state.page === page });
    ahead = steps();
  }
  if (!ahead.length && state.page !== page) go({ page }, { isNewStep: false });
  const item = ahead.at(step > 0 ? 0 : -1) ?? document.querySelector(`li[data-key="${from}"]`);
  item?.focus({ preventScroll: true });
  item?.scrollIntoView({ block: "center" });
}

function decideByKey(decision) {
  const item = document.activeElement.closest("li.finding");
  if (!item) return;
  setDecision(item, decision);
  if (decision) stepThroughFindings(1);
}

// Keys pass over other systems on their way, and that is one choice: it starts from where it began.
let choiceBegan = null;

function choose(id) {
  const value = typeof DEFAULTS[id] === "number" ? Number(byId(id).value) : byId(id).value;
  const isFirst = !choiceBegan?.hasChanged;
  const systems = choiceBegan && (id === "a" || id === "b") ? choiceBegan.systems : { a: state.a, b: state.b };
  if (choiceBegan) choiceBegan.hasChanged = true;
  // B is never A, so it waits while it passes over A, and A stays.
  if (id === "b" && value === systems.a && choiceBegan) {
    choiceBegan.hasChanged = !isFirst;
    return;
  }
  state = { ...state, ...systems };
  go({ [id]: value, ...(id === "rank" && { at: "words" }) }, { isNewStep: isFirst });
}

const KEYS = {
  j: () => stepThroughFindings(1),
  k: () => stepThroughFindings(-1),
  a: () => decideByKey("accepted"),
  d: () => decideByKey("dismissed"),
  u: () => decideByKey(""),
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
for (const id of ["a", "b", "metric", "show", "of", "sort", "rank"]) {
  byId(id).addEventListener("change", () => choose(id));
  byId(id).addEventListener("keydown", () => (choiceBegan ??= { systems: { a: state.a, b: state.b } }));
  for (const event of ["blur", "pointerdown"]) {
    byId(id).addEventListener(event, () => {
      choiceBegan = null;
      byId(id).value = state[id];
    });
  }
}
byId("search").addEventListener("input", () => go({ search: byId("search").value }, { isNewStep: !state.search }));
byId("export").addEventListener("click", exportDecisions);
byId("save").addEventListener("click", saveCopy);
for (const button of document.querySelectorAll("[data-section]")) {
  button.addEventListener("click", () => {
    go({ at: button.dataset.section });
    showSection(button.dataset.section);
  });
}
function showPlace() {
  const isListed = state.show || state.search || state.page > 1 || state.sort !== DEFAULTS.sort;
  const section = state.at || (isListed || state.open ? "review" : "");
  const line = section === "review" && lineElement(state.open);
  if (line || section) (line || byId(section)).scrollIntoView();
  else scrollTo(0, 0);
}

history.scrollRestoration = "manual";
addEventListener("popstate", () => {
  choiceBegan = null;
  render();
  showPlace();
});
addEventListener("storage", () => {
  loadDecisions();
  drawDecisions();
});
function measureBars() {
  const isSticky = getComputedStyle(byId("choice")).position === "sticky";
  const height = byId("sections").offsetHeight + (isSticky ? byId("choice").offsetHeight : 0);
  document.documentElement.style.setProperty("--bar", `${height}px`);
}

addEventListener("resize", measureBars);
new ResizeObserver(measureBars).observe(byId("choice"));

if (!location.hash && saved.address) history.replaceState(null, "", saved.address);
await render();
measureBars();
showPlace();
