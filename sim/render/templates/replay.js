// Plays the games that sim/render/replay/packing.py has packed. Every text is set as text, never as markup.
(() => {
  "use strict";
  const root = document.querySelector(".replay");
  const part = (name) => root.querySelector(name);
  const PAINTS = new Map(Object.entries({
    red: "#d5402b", blue: "#2b7bd0", green: "#2f9a4c", yellow: "#e6bb1e",
    purple: "#8a4fc0", black: "#33303a", white: "#e8dcae",
  }));
  const MILLISECONDS_A_MOVE = 1100;
  const SWIPE_PIXELS = 50;

  function unpack({ records, values }) {
    const made = [];
    for (const value of values) {
      if (!Array.isArray(value)) {
        made.push(value);
        continue;
      }
      const items = value.slice(1).map((number) => made[number]);
      const fields = records[value[0]];
      made.push(value[0] ? Object.fromEntries(fields.map((field, n) => [field, items[n]])) : items);
    }
    return made.at(-1);
  }

  function element(tag, classes, ...children) {
    const made = document.createElement(tag);
    made.className = classes;
    for (const child of children.flat()) if (child) made.append(child);
    return made;
  }

  function button(classes, action, ...children) {
    const made = element("button", classes, ...children);
    made.type = "button";
    made.addEventListener("click", action);
    return made;
  }

  function shape(tag, attributes, ...children) {
    const made = document.createElementNS(part(".curve").namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  const games = unpack(JSON.parse(part("script").textContent));
  let game, steps, turnEnds, at, timer;

  // The table.

  function drawPiece(piece) {
    const { face } = piece;
    const made = button(
      ["piece", ...piece.looks].join(" "),
      () => read(describe(face, piece), true),
      element("span", "name", face.name),
      piece.notes.map((note) => element("span", "remark", note)),
      piece.copies > 1 && element("span", "copies", `×${piece.copies}`),
      element("span", "figures", piece.figures),
    );
    const paints = face.colors.map((color) => PAINTS.get(color)).filter(Boolean);
    if (paints.length) {
      const towards = piece.looks.includes("small") ? "bottom" : "right";
      const bands = paints.map((paint, n) => `${paint} 0 ${(100 * (n + 1)) / paints.length}%`);
      made.style.setProperty("--stripe", `linear-gradient(to ${towards}, ${bands})`);
    }
    made.title = [face.name, ...face.text].join("\n");
    return made;
  }

  function drawArea({ label, pieces, shape }) {
    return element("div", `area ${shape}`, element("span", "label", label), pieces.map(drawPiece));
  }

  function drawGauge(gauge, before) {
    const change = gauge.value - (before?.value ?? gauge.value);
    const children = [gauge.label, element("b", "", String(gauge.value))];
    if (gauge.pieces.length) {
      const pile = () => read([drawArea({ ...gauge, shape: "strip" })], true);
      return button("gauge", pile, children);
    }
    if (!gauge.full) return element("span", "gauge", children);
    const bar = element("span", "bar");
    bar.style.setProperty("--share", `${(100 * Math.max(gauge.value, 0)) / gauge.full}%`);
    const [sign, way] = change > 0 ? ["+", "up"] : ["−", "down"];
    const moved = change && element("span", `change ${way}`, sign + Math.abs(change));
    return element("span", "gauge vital", children, bar, moved);
  }

  function drawPanel(panel, before, activeSide) {
    const gauges = panel.gauges.map((gauge) =>
      drawGauge(gauge, before?.gauges.find(({ label }) => label === gauge.label)));
    const made = element(
      "div",
      `panel side-${panel.side}`,
      element("div", "banner", element("strong", "", panel.title), gauges),
      panel.rows.map((areas) => element("div", "row", areas.map(drawArea))),
    );
    made.classList.toggle("far", panel.is_far);
    made.classList.toggle("active", panel.side === activeSide);
    return made;
  }

  function drawTable({ move, turn }, before) {
    part(".table").replaceChildren(...move.scene.map((panels, row) =>
      element("div", "panels", panels.map((panel, n) =>
        drawPanel(panel, before?.move.scene[row]?.[n], turn.side)))));
  }

  // The card or the pile that is being read.

  function describe(face, piece) {
    const about = [face.kind, face.cost, ...(piece?.notes ?? [])].filter(Boolean).join(" · ");
    const isChanged = piece?.figures && piece.figures !== face.figures;
    const figures = isChanged ? `${face.figures} → ${piece.figures}` : face.figures;
    return [
      element("p", "title", element("span", "", face.name), element("span", "", figures)),
      element("p", "about", about),
      ...face.text.map((line) => element("p", "", line)),
    ];
  }

  function read(children, isAskedFor) {
    part(".reader > div").replaceChildren(...children);
    part(".reader").classList.toggle("open", isAskedFor);
    part(".reader").scrollTop = 0;
  }

  // The words.

  function drawCaption({ move, turn, turnNumber, moveNumber }) {
    const [what, ...consequences] = move.lines;
    const place = `${moveNumber + 1} / ${turn.moves.length}`;
    const caption = element(
      "div",
      "",
      element("p", `when side-${turn.side}`, element("span", "", turn.heading), element("span", "", place)),
      at === steps.length - 1 && element("p", `verdict side-${game.winner}`, game.verdict),
      element("p", move.has_cause || !consequences.length ? "what" : "", what),
      at === turnEnds[turnNumber] && turn.turning_point && element("p", "turning", turn.turning_point),
      consequences.map((line) => element("p", "", line)),
    );
    part(".caption").replaceChildren(caption);
    part(".caption").scrollTop = 0;
  }

  function drawLog() {
    part(".log").replaceChildren(...game.turns.map((turn, number) => {
      const start = turnEnds[number] + 1 - turn.moves.length;
      const heading = button(
        "",
        () => jump(turnEnds[number]),
        element("strong", "", turn.heading),
        turn.summary.map((line) => element("span", "summary", line)),
        turn.turning_point && element("span", "turning", turn.turning_point),
      );
      const moves = turn.moves.map((move, n) => button("", () => jump(start + n), move.lines[0]));
      return element("div", `turn side-${turn.side}`, heading, element("div", "moves", moves));
    }));
  }

  function followInLog({ turnNumber, moveNumber }) {
    const log = part(".log");
    part(".log .open")?.classList.remove("open");
    part(".log [aria-current]")?.removeAttribute("aria-current");
    const turn = log.children[turnNumber];
    const move = turn.lastChild.children[moveNumber];
    turn.classList.add("open");
    move.setAttribute("aria-current", "step");
    log.scrollTop = move.offsetTop - log.clientHeight / 2;
  }

  // The curve. Each turn has the same width, which its moves share.

  const MARGIN = 8;
  const progress = ({ turn, turnNumber, moveNumber }) =>
    (turnNumber + (moveNumber + 1) / turn.moves.length) / game.turns.length;

  function drawCurve() {
    const curve = part(".curve");
    const { width, height } = curve.getBoundingClientRect();
    if (!width) return;
    const count = game.turns.length;
    const x = (share) => MARGIN + share * (width - 2 * MARGIN);
    const y = (chance) => MARGIN + (1 - chance) * (height - 2 * MARGIN - 3);
    const known = [game, ...game.turns]
      .map((turn, n) => ({ turn, x: x(n / count), chance: turn.chance }))
      .filter(({ chance }) => chance !== null);
    const line = known.map((point) => `${point.x},${y(point.chance)}`).join(" ");
    const area = known.length ? `${known[0].x},${y(0.5)} ${line} ${known.at(-1).x},${y(0.5)}` : "";
    const half = (side, top, bottom) => shape(
      "svg",
      { y: top, width, height: bottom - top, viewBox: `0 ${top} ${width} ${bottom - top}` },
      shape("polygon", { class: `lead side-${side}`, points: area }),
    );
    const now = x(progress(steps[at]));
    curve.replaceChildren(
      half(0, 0, y(0.5)),
      half(1, y(0.5), height),
      ...game.turns.map((turn, n) => shape("rect", {
        class: `whose side-${turn.side}`,
        x: x(n / count), y: height - 3, width: (0.9 * (width - 2 * MARGIN)) / count, height: 3,
      })),
      shape("line", { class: "even", x1: x(0), x2: x(1), y1: y(0.5), y2: y(0.5) }),
      shape("text", { class: "side-0", x: MARGIN + 4, y: 13 }, game.sides[0]),
      shape("text", { class: "side-1", x: MARGIN + 4, y: height - 8 }, game.sides[1]),
      shape("polyline", { class: "chance", points: line }),
      shape("line", { class: "now", x1: now, x2: now, y1: 0, y2: height }),
      ...known.filter(({ turn }) => turn.turning_point).map((point) => shape(
        "circle",
        { cx: point.x, cy: y(point.chance), r: 5, "data-turn": game.turns.indexOf(point.turn) },
        shape("title", {}, `${point.turn.heading}\n${point.turn.turning_point}`),
      )),
    );
    curve.setAttribute("aria-valuemax", steps.length);
    curve.setAttribute("aria-valuenow", at + 1);
    curve.setAttribute("aria-valuetext", steps[at].turn.heading);
    const ended = game.turns.filter((turn, n) => turnEnds[n] <= at && turn.outlook);
    part(".outlook").textContent = (ended.at(-1) ?? game).outlook;
  }

  function seek(event) {
    const marked = event.target.dataset.turn;
    if (marked) return jump(turnEnds[marked]);
    const { left, width } = part(".curve").getBoundingClientRect();
    const share = (event.clientX - left - MARGIN) / (width - 2 * MARGIN);
    const found = steps.findIndex((step) => progress(step) >= share);
    jump(found < 0 ? steps.length - 1 : found);
  }

  // Stepping.

  function show(wanted, follows) {
    at = Math.max(0, Math.min(steps.length - 1, wanted));
    const step = steps[at];
    drawTable(step, steps[at - 1]);
    drawCaption(step);
    read(step.move.subject ? describe(step.move.subject) : [], false);
    followInLog(step);
    drawCurve();
    if (follows) followOnTable();
    for (const control of root.querySelectorAll("[data-step]:not([data-step=play])")) {
      const target = TARGETS[control.dataset.step]();
      control.setAttribute("aria-disabled", target === at || !steps[target]);
    }
    if (at === steps.length - 1) pause();
  }

  function jump(wanted, follows = false) {
    pause();
    show(wanted, follows);
  }

  function pause() {
    timer = clearInterval(timer);
    part("[data-step=play]").setAttribute("aria-pressed", false);
  }

  function play() {
    timer = setInterval(() => show(at + 1, true), MILLISECONDS_A_MOVE);
    part("[data-step=play]").setAttribute("aria-pressed", true);
    show((at + 1) % steps.length);
  }

  const TARGETS = {
    first: () => 0,
    previous_turn: () => turnEnds.findLast((end) => end < at) ?? 0,
    previous: () => at - 1,
    next: () => at + 1,
    next_turn: () => turnEnds.find((end) => end > at) ?? at,
    last: () => steps.length - 1,
  };
  const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last", " ": "play" };
  const SHIFTED_KEYS = { ArrowLeft: "previous_turn", ArrowRight: "next_turn" };

  function obey(command) {
    if (command !== "play") jump(TARGETS[command](), true);
    else if (timer) pause();
    else play();
  }

  // A phone cannot show the whole table at once, so it follows the cards that a move is about.
  function followOnTable() {
    const dock = part(".dock");
    const card = part(".table .involved") ?? part(".table .change") ?? part(".table .attacking");
    if (!card || getComputedStyle(dock).position !== "sticky") return;
    card.style.scrollMargin = `40px 0 ${dock.offsetHeight + 24}px`;
    card.scrollIntoView({ block: "nearest" });
  }

  function open(number) {
    game = games[number];
    steps = game.turns.flatMap((turn, turnNumber) =>
      turn.moves.map((move, moveNumber) => ({ move, turn, turnNumber, moveNumber })));
    let moves = 0;
    turnEnds = game.turns.map((turn) => (moves += turn.moves.length) - 1);
    [...part(".games").children].forEach((tab, n) => tab.setAttribute("aria-pressed", n === number));
    part(".why").replaceChildren(...game.notes.map((note) => `${note} `));
    drawLog();
    jump(0);
  }

  // In a report the keys are the page's, until the reader has clicked on the replay.
  (document.querySelector(".only-replay") ? document : root).addEventListener("keydown", (event) => {
    const command = (event.shiftKey ? SHIFTED_KEYS : KEYS)[event.key];
    const pressesAButton = command === "play" && event.target.matches("button");
    if (!command || pressesAButton || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (event.target.closest(".table, .reader, .log")) root.focus({ preventScroll: true });
    obey(command);
  });
  for (const control of root.querySelectorAll("[data-step]")) {
    control.addEventListener("click", () => obey(control.dataset.step));
  }
  part(".close").addEventListener("click", () => part(".reader").classList.remove("open"));
  part(".curve").addEventListener("pointerdown", (event) => {
    event.currentTarget.setPointerCapture(event.pointerId);
    seek(event);
  });
  part(".curve").addEventListener("pointermove", (event) => {
    if (event.buttons && event.movementX) seek(event);
  });
  let touched;
  part(".table").addEventListener("pointerdown", (event) => (touched = event));
  part(".table").addEventListener("pointerup", (event) => {
    const across = event.clientX - touched?.clientX;
    if (event.pointerType === "touch" && Math.abs(across) > SWIPE_PIXELS) {
      obey(across < 0 ? "next" : "previous");
    }
  });
  if (games.length > 1) {
    part(".games").append(...games.map(({ title }, n) => button("", () => open(n), title)));
  }
  open(0);
  new ResizeObserver(drawCurve).observe(part(".chart"));
})();
