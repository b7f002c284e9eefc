(() => {
  "use strict";

  /** @type {Record<string, string>} */
  const KEYS = {
    ArrowLeft: "previous",
    ArrowRight: "next",
    Home: "first",
    End: "last",
    p: "previous-error",
    n: "next-error",
  };

  /** @type {(scope: ParentNode, selector: string) => HTMLElement[]} */
  const all = (scope, selector) => Array.from(scope.querySelectorAll(selector));
  /** @type {(event: Event, selector: string) => HTMLElement | null} */
  const hit = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

  /** @param {HTMLElement} root */
  function start(root) {
    /** @param {string} selector */
    const find = (selector) => /** @type {HTMLElement} */ (root.querySelector(selector));
    /** @param {string} selector */
    const content = (selector) => /** @type {HTMLTemplateElement} */ (find(selector)).content;
    const frames = all(content(".ur-frames"), "[data-layers]");
    const layers = all(content(".ur-layers"), "svg > g");
    const [graph, cursor, list] = [find(".ur-graph"), find(".ur-cursor"), find(".ur-scroll")];
    const errors = all(list, "[data-error]").map((row) => Number(row.dataset.step));
    const last = frames.length - 1;
    const isOwnPage = Boolean(root.parentElement?.matches(".ur-review-page"));
    let current = 0;

    /** @type {Record<string, () => number | undefined>} Each gives the frame to go to, if there is one. */
    const targets = {
      first: () => (current > 0 ? 0 : undefined),
      previous: () => (current > 0 ? current - 1 : undefined),
      next: () => (current < last ? current + 1 : undefined),
      last: () => (current < last ? last : undefined),
      "previous-error": () => errors.filter((error) => error < current).pop(),
      "next-error": () => errors.find((error) => error > current),
    };

    /** @param {string | undefined} action */
    const targetOf = (action) => targets[action ?? ""]?.();

    /** @param {number | undefined} target */
    function show(target = -1) {
      const frame = frames[target];
      if (!frame) return;
      current = target;
      root.dataset.at = String(current);
      const indices = String(frame.dataset.layers).split(" ");
      find(".ur-board svg").innerHTML = indices.map((index) => layers[Number(index)]?.innerHTML).join("");
      find(".ur-detail").innerHTML = frame.innerHTML;
      for (const link of all(root, ".ur-detail .ur-link")) link.title = "A link to this turn";
      cursor.hidden = false;
      cursor.style.left = `${(100 * Math.min(current + 1, last)) / Math.max(last, 1)}%`;
      for (const row of root.querySelectorAll("[aria-current]")) row.removeAttribute("aria-current");
      for (const row of root.querySelectorAll(`tr[data-step="${current}"]`)) row.setAttribute("aria-current", "step");
      // Not `disabled`, which would take the focus, and with it the keys, out of the review.
      for (const button of all(root, "[data-go]")) {
        button.setAttribute("aria-disabled", String(targetOf(button.dataset.go) === undefined));
      }
      scrollList();
    }

    function scrollList() {
      const [row] = all(list, "[aria-current]");
      if (!row) return list.scrollTo(0, list.scrollHeight);
      const margin = 2 * row.offsetHeight;
      const lowest = row.offsetTop + margin - list.clientHeight;
      list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), row.offsetTop - margin);
    }

    // On its own page, an address that ends in #turn-12 shows that turn.
    function linkedFrame() {
      const number = Number(/^#turn-(\d+)$/.exec(location.hash)?.[1]);
      return isOwnPage && number >= 1 && number <= last ? number - 1 : undefined;
    }

    /** @param {PointerEvent} event */
    function followPointer(event) {
      if (event.buttons !== 1 || hit(event, "[data-step]")) return;
      const box = graph.getBoundingClientRect();
      const turn = Math.round((last * (event.clientX - box.left)) / box.width);
      show(Math.min(Math.max(turn - 1, 0), last));
    }

    graph.addEventListener("pointerdown", followPointer);
    graph.addEventListener("pointermove", followPointer);
    root.addEventListener("click", (event) => {
      if (hit(event, ".ur-link") && !isOwnPage) event.preventDefault();
      const [button, link] = [hit(event, "[data-go]"), hit(event, "[data-step]")];
      if (button) show(targetOf(button.dataset.go));
      if (link) show(Number(link.dataset.step));
      if (link?.closest(".ur-findings")) find(".ur-stage").scrollIntoView({ block: "nearest" });
    });
    // On its own page it hears every key; as part of another, only while it has the focus.
    (isOwnPage ? document.documentElement : root).addEventListener("keydown", (event) => {
      const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
      if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      show(targetOf(action));
    });
    if (isOwnPage) addEventListener("hashchange", () => show(linkedFrame()));
    show(linkedFrame() ?? 0);
  }

  // Notebooks run a copy of a script, not always in its place, so this starts every review that has not started yet.
  for (const scope of [document, document.currentScript?.getRootNode()]) {
    if (scope) all(/** @type {ParentNode} */ (scope), ".ur-review:not([data-at])").forEach(start);
  }
})();
