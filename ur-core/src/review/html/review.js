(() => {
  "use strict";

  const KEYS = {
    ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last", p: "previous-error", n: "next-error",
  };

  function start(root) {
    const find = (selector) => root.querySelector(selector);
    const { tags, steps } = JSON.parse(find(".ur-steps").textContent);
    const [graph, cursor, list] = [find(".ur-graph"), find(".ur-cursor"), find(".ur-scroll")];
    const errors = [...list.querySelectorAll("[data-error]")].map((row) => Number(row.dataset.step));
    const last = steps.length - 1;
    let step = 0;

    // Each gives the step to go to, or undefined if there is none.
    const targets = {
      first: () => (step > 0 ? 0 : undefined),
      previous: () => (step > 0 ? step - 1 : undefined),
      next: () => (step < last ? step + 1 : undefined),
      last: () => (step < last ? last : undefined),
      "previous-error": () => errors.filter((error) => error < step).pop(),
      "next-error": () => errors.find((error) => error > step),
    };

    function show(target) {
      if (target === undefined) return;
      root.dataset.at = step = target;
      const [board, details] = steps[step].map((indices) => indices.map((index) => tags[index]).join("<"));
      find(".ur-board").innerHTML = board;
      find(".ur-detail").innerHTML = details;
      cursor.hidden = false;
      cursor.style.left = `${(100 * Math.min(step + 1, last)) / Math.max(last, 1)}%`;
      for (const row of root.querySelectorAll("[aria-current]")) row.removeAttribute("aria-current");
      for (const row of root.querySelectorAll(`tr[data-step="${step}"]`)) row.setAttribute("aria-current", "step");
      // Not `disabled`, which would take the focus, and with it the keys, out of the review.
      for (const button of root.querySelectorAll("[data-go]")) {
        button.setAttribute("aria-disabled", targets[button.dataset.go]() === undefined);
      }
      scrollList();
    }

    function scrollList() {
      const row = list.querySelector("[aria-current]");
      if (!row) return list.scrollTo(0, list.scrollHeight);
      const margin = 2 * row.offsetHeight;
      const lowest = row.offsetTop + margin - list.clientHeight;
      list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), row.offsetTop - margin);
    }

    function scrub(event) {
      if (event.buttons !== 1 || event.target.closest("[data-step]")) return;
      const box = graph.getBoundingClientRect();
      const turn = Math.round((last * (event.clientX - box.left)) / box.width);
      show(Math.min(Math.max(turn - 1, 0), last));
    }

    graph.addEventListener("pointerdown", scrub);
    graph.addEventListener("pointermove", scrub);
    root.addEventListener("click", ({ target }) => {
      const [button, link] = [target.closest("[data-go]"), target.closest("[data-step]")];
      if (button) show(targets[button.dataset.go]());
      if (link) show(Number(link.dataset.step));
      if (link && link.closest(".ur-findings")) find(".ur-stage").scrollIntoView({ block: "nearest" });
    });
    // On its own page it hears every key; as part of another, only while it has the focus.
    (root.parentNode.matches?.(".ur-review-page") ? document : root).addEventListener("keydown", (event) => {
      const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
      if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      show(targets[action]());
    });
    show(0);
  }

  // Notebooks run a copy of a script, not always in its place, so this starts every review that is still idle.
  for (const scope of [document, document.currentScript?.getRootNode()]) {
    scope?.querySelectorAll(".ur-review:not([data-at])").forEach(start);
  }
})();
