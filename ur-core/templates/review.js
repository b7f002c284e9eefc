(() => {
  "use strict";

  const KEYS = {
    ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last", p: "previous-error", n: "next-error",
  };

  function start(root) {
    const find = (selector) => root.querySelector(selector);
    const frames = find(".ur-frames").content.children;
    const layers = find(".ur-layers").content.firstElementChild.children;
    const [graph, cursor, list] = [find(".ur-graph"), find(".ur-cursor"), find(".ur-scroll")];
    const errors = [...list.querySelectorAll("[data-error]")].map((row) => Number(row.dataset.step));
    const last = frames.length - 1;
    const isOwnPage = Boolean(root.parentNode.matches?.(".ur-review-page"));
    let current = 0;

    // Each gives the frame to go to, or undefined if there is none.
    const targets = {
      first: () => (current > 0 ? 0 : undefined),
      previous: () => (current > 0 ? current - 1 : undefined),
      next: () => (current < last ? current + 1 : undefined),
      last: () => (current < last ? last : undefined),
      "previous-error": () => errors.filter((error) => error < current).pop(),
      "next-error": () => errors.find((error) => error > current),
    };

    function show(target) {
      if (target === undefined) return;
      current = target;
      root.dataset.at = current;
      const frame = frames[current];
      const indices = frame.dataset.layers.split(" ");
      find(".ur-board svg").innerHTML = indices.map((index) => layers[index].innerHTML).join("");
      find(".ur-detail").innerHTML = frame.innerHTML;
      cursor.hidden = false;
      cursor.style.left = `${(100 * Math.min(current + 1, last)) / Math.max(last, 1)}%`;
      for (const row of root.querySelectorAll("[aria-current]")) row.removeAttribute("aria-current");
      for (const row of root.querySelectorAll(`tr[data-step="${current}"]`)) row.setAttribute("aria-current", "step");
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

    // On its own page, an address that ends in #turn-12 shows that turn.
    function linkedFrame() {
      const number = isOwnPage && Number(/^#turn-(\d+)$/.exec(location.hash)?.[1]);
      return number >= 1 && number <= last ? number - 1 : undefined;
    }

    function followPointer(event) {
      if (event.buttons !== 1 || event.target.closest("[data-step]")) return;
      const box = graph.getBoundingClientRect();
      const turn = Math.round((last * (event.clientX - box.left)) / box.width);
      show(Math.min(Math.max(turn - 1, 0), last));
    }

    graph.addEventListener("pointerdown", followPointer);
    graph.addEventListener("pointermove", followPointer);
    root.addEventListener("click", (event) => {
      const { target } = event;
      if (target.closest(".ur-link") && !isOwnPage) event.preventDefault();
      const [button, link] = [target.closest("[data-go]"), target.closest("[data-step]")];
      if (button) show(targets[button.dataset.go]());
      if (link) show(Number(link.dataset.step));
      if (link && link.closest(".ur-findings")) find(".ur-stage").scrollIntoView({ block: "nearest" });
    });
    // On its own page it hears every key; as part of another, only while it has the focus.
    (isOwnPage ? document : root).addEventListener("keydown", (event) => {
      const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
      if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      show(targets[action]());
    });
    if (isOwnPage) addEventListener("hashchange", () => show(linkedFrame()));
    show(linkedFrame() ?? 0);
  }

  // Notebooks run a copy of a script, not always in its place, so this starts every review that has not started yet.
  for (const scope of [document, document.currentScript?.getRootNode()]) {
    scope?.querySelectorAll(".ur-review:not([data-at])").forEach(start);
  }
})();
