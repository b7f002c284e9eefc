// Shows what the Python side sends, and sends back the clicks.

/**
 * @typedef {object} View
 * @property {number} serial
 * @property {string} title
 * @property {{ svg: string, text: string }[]} scenes The turns since the last view, to show one after another.
 * @property {{ move: string, note: string }[]} moves
 * @property {string} message
 * @property {Record<string, boolean>} can
 *
 * @typedef {object} Model
 * @property {(name: "_view") => View} get
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 * @property {(request: object) => void} send
 */

const MILLISECONDS_A_SCENE = 850;
const ACTIONS = { hint: "Hint", undo: "Undo", new: "New game" };

/** @param {string} tag @param {Element} parent @param {object} properties */
const add = (tag, parent, properties = {}) =>
  parent.appendChild(Object.assign(document.createElement(tag), properties));

/** @param {{ model: Model, el: HTMLElement }} widget */
function render({ model, el }) {
  // The last two classes keep a notebook from reading a name's dollar signs as mathematics.
  const root = add("div", el, { className: "ur-widget tex2jax_ignore mathjax_ignore", tabIndex: -1 });
  const title = add("div", root, { className: "ur-widget-title" });
  const board = add("div", root, { className: "ur-live-board" });
  const moves = add("div", root, { className: "ur-widget-moves" });
  const actions = add("div", root, { className: "ur-widget-actions" });
  const log = add("div", root, { className: "ur-widget-log", role: "log" });
  let timer = 0;

  /** @param {MouseEvent} click @param {string} action @param {string | null} [move] */
  function ask(click, action, move) {
    // The second click of a double one would play whatever move has just taken the first one's place.
    if (move && click.detail > 1) return;
    // The button is about to be replaced, and the focus would leave with it.
    root.focus({ preventScroll: true });
    model.send({ action, move, serial: model.get("_view").serial });
  }

  /** @param {number} index @param {boolean} isStill */
  function show(index, isStill) {
    const view = model.get("_view");
    const [scene, isLast] = [view.scenes[index], index === view.scenes.length - 1];
    title.textContent = view.title;
    board.innerHTML = scene?.svg ?? "";
    board.classList.toggle("ur-thrown", Boolean(scene?.text) && !isStill);
    for (const motion of isStill ? board.querySelectorAll("animateMotion, set") : []) motion.remove();
    for (const text of [scene?.text, isLast && view.message]) if (text) add("div", log, { textContent: text });
    moves.replaceChildren();
    for (const { move, note } of isLast ? view.moves : []) {
      const button = add("button", moves, { onclick: (/** @type {MouseEvent} */ click) => ask(click, "play", move) });
      add("b", button, { textContent: move });
      button.append(` ${note}`);
    }
    actions.replaceChildren();
    for (const [action, textContent] of Object.entries(ACTIONS)) {
      add("button", actions, {
        textContent,
        disabled: !(isLast && view.can[action]),
        onclick: (/** @type {MouseEvent} */ click) => ask(click, action),
      });
    }
    if (!isLast) timer = window.setTimeout(show, MILLISECONDS_A_SCENE, index + 1, isStill);
  }

  function follow() {
    clearTimeout(timer);
    log.replaceChildren();
    show(0, matchMedia("(prefers-reduced-motion: reduce)").matches);
  }

  board.addEventListener("click", (click) => {
    const choice = click.target instanceof Element && click.target.closest("[data-move]");
    if (choice) ask(click, "play", choice.getAttribute("data-move"));
  });
  model.on("change:_view", follow);
  show(model.get("_view").scenes.length - 1, true);
  return () => {
    clearTimeout(timer);
    model.off("change:_view", follow);
  };
}

export default { render };
