// The list of lines, with their findings to accept or dismiss.
const DECISIONS = { accepted: "Accept", dismissed: "Dismiss" };

function drawDecision(item) {
  const decision = decisions[item.dataset.key] ?? "";
  item.dataset.decision = decision;
  for (const button of item.querySelectorAll("button")) button.setAttribute("aria-pressed", button.value === decision);
}

function drawDecided() {
  const total = Object.keys(decisions).length;
  const [accepted, dismissed] = Object.keys(DECISIONS).map((show) => countLink({ show, of: state.of }, counted));
  replace("decided", total ? [`${data.names[state[state.of]]}: accepted in `, accepted, ", dismissed in ", dismissed, "."] : "No decisions yet.",
    !isKept && " This browser does not keep them: export them before you leave.");
  byId("export").disabled = !total;
}

function setDecision(item, decision) {
  decide(item.dataset.key, decision);
  drawDecision(item);
  drawDecided();
}

function findingItem(finding, isCounted) {
  const { severity, kind, message, confidence, key } = finding;
  const item = html("li", { class: `finding${isCounted ? " counted" : ""}`, tabindex: -1, "data-key": key },
    html("span", {}, html("b", { class: severity, title: data.glossary.kinds[kind] }, `${severity} ${kind}`), ` ${message} `,
      small(`${Math.round(100 * confidence)}% sure`)),
    Object.entries(DECISIONS).map(([decision, label]) => {
      const button = html("button", { type: "button", value: decision }, label);
      button.addEventListener("click", () => setDecision(item, decision));
      return button;
    }));
  drawDecision(item);
  return item;
}

function lineItem(line) {
  const { picksFinding, picksWord, side } = filterOf(state);
  const isCounted = (f) => f.system === state[state.of] && Boolean(picksFinding?.(f));
  const shown = chosenSystems().flatMap(([, system]) => findings[system][line]).sort((x, y) => isCounted(y) - isCounted(x));
  const marksOf = (found, place) => found.map((f) => [...f[place], { class: `found ${f.severity}${isCounted(f) ? " counted" : ""}`, title: f.message }]);
  const wordMarks = (shownSide, isThere) => (picksWord && side === shownSide && isThere ? unmatched(state, line, side) : [])
    .filter(([word]) => picksWord(word)).map(([, start, end]) => [start, end, { class: "counted" }]);
  const row = (label, text, marks, ...more) => [
    html("div", { class: "label" }, ...label), html("div", { class: "text" }, text ? markedLine(text, marks) : small("(blank)"), ...more),
  ];
  const [used] = data.lines[state[state.of]][line][1][explainedBy(state.metric)];
  const isOpen = state.open === line + 1;
  const opener = html("button", { type: "button", class: "link opener", "aria-expanded": isOpen }, isOpen ? "Hide the workings" : "How it was scored");
  opener.addEventListener("click", () => toggleLine(line + 1));
  const number = isNamed(queryOf(state), line) ? html("mark", { class: "hit" }, String(line + 1)) : String(line + 1);
  return html("article", { class: "line", "data-number": line + 1 },
    html("h3", {}, `${capitalised(LINE)} `, number, " ", small(markedLine(data.keys[line] ?? "")), " ", opener),
    data.sources && row(["Source"], data.sources[line], [...wordMarks(MISSED, ANCHOR === "source"), ...marksOf(shown, "inSource")]),
    ...data.references.map((texts, i) => row([data.references.length > 1 ? `Reference ${i + 1}` : "Reference"], texts[line],
      [...wordMarks(MISSED, i === used), ...marksOf(shown.filter((f) => f.reference === i), "inReference")])),
    ...chosenSystems().map(([letter, system]) => {
      const found = shown.filter((f) => f.system === system);
      const [score, fileLine] = [scoreOf(system, state.metric, line), data.fileLines[system][line]];
      const label = [`${letter}: ${data.names[system]} `, html("b", { title: state.metric }, score?.toFixed(2) ?? "–"), fileLine ? small(` from line ${fileLine}`) : null];
      return row(label, data.texts[system][line], [...wordMarks(ADDED, system === state[state.of]), ...marksOf(found, "span")],
        html("ul", {}, found.map((f) => findingItem(f, isCounted(f)))));
    }));
}

const lineElement = (number) => byId("lines").querySelector(`[data-number="${number}"]`);

// The line stays where it is on the screen, though another one above it may close.
async function toggleLine(number) {
  const top = lineElement(number).getBoundingClientRect().top;
  const drawn = go({ open: state.open === number ? 0 : number });
  scrollBy(0, lineElement(number).getBoundingClientRect().top - top);
  lineElement(number).querySelector(".opener").focus({ preventScroll: true });
  await drawn;
}

async function drawLines() {
  const lines = sorted(state, linesOf(state));
  const pages = Math.max(1, Math.ceil(lines.length / PAGE));
  state.page = Math.min(pages, Math.max(1, state.page));
  const [before, listed] = [(state.page - 1) * PAGE, lines.slice((state.page - 1) * PAGE, state.page * PAGE)];
  byId("status").dataset.count = lines.length;
  replace("status", counted(lines.length), pages > 1 ? `; here are ${before + 1} to ${before + listed.length}.` : ".");
  replace("lines", listed.map(lineItem));
  replace("pages",
    state.page > 1 && linkTo({ page: state.page - 1, open: 0 }, "Previous page", "review", { rel: "prev" }),
    pages > 1 && ` Page ${state.page} of ${pages} `,
    state.page < pages && linkTo({ page: state.page + 1, open: 0 }, "Next page", "review", { rel: "next" }));
  drawDecided();
  const opened = lineElement(state.open);
  opened?.append(await segmentDetail(state.open - 1));
}
