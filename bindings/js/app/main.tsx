import { render, type VNode } from "preact";
import { useErrorBoundary, useLayoutEffect, useReducer, useState } from "preact/hooks";
import { startEngine } from "./engine.js";
import { Button, Dialog, SettingSelect } from "./parts/controls.js";
import { Analyse } from "./screens/analyse.js";
import { Play } from "./screens/play.js";
import { Progress } from "./screens/progress.js";
import { Puzzles } from "./screens/puzzles.js";
import { Review } from "./screens/review.js";
import { openFiles } from "./state/files.js";
import { address, attempt, notify, page, type Query, route, SCREENS, type Screen } from "./state/page.js";
import { setting } from "./state/settings.js";
import { shelf, tabShelf } from "./state/shelf.js";
import { Sitting } from "./state/sitting.js";
import { capitalised, sentenceOf } from "./words.js";

const NAME = "The Royal Game of Ur";
const VIEWS: Record<Screen, (props: { query: Query }) => VNode> = {
  play: Play,
  review: Review,
  analyse: Analyse,
  puzzles: Puzzles,
  progress: Progress,
};
/** The screens that are found again as they were left. */
const REMEMBERED: Screen[] = ["review", "analyse", "puzzles"];

function Content(): VNode {
  const [error] = useErrorBoundary();
  const { screen, query } = route();
  const View = VIEWS[screen];
  return error ? <p class="card wrong">{sentenceOf(error)}</p> : <View query={query} />;
}

function About(): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onPress={() => setOpen(true)}>About</Button>
      {isOpen && (
        <Dialog title={NAME} onClose={() => setOpen(false)}>
          <p>This one file is the whole program. Save it, and it works without a network.</p>
          <Button onPress={() => setOpen(false)}>Close</Button>
          <pre>{document.querySelector("template")?.content.textContent}</pre>
        </Dialog>
      )}
    </>
  );
}

function App(): VNode {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  page.redraw = redraw;
  const { screen } = route();
  const { hash } = location;
  useLayoutEffect(() => {
    document.title = `${capitalised(screen)} · ${NAME}`;
    if (REMEMBERED.includes(screen)) tabShelf.set(screen, hash);
  }, [screen, hash]);
  document.documentElement.dataset.scheme = setting("scheme");
  return (
    <>
      <header>
        <h1>{NAME}</h1>
        <nav>
          {SCREENS.map((name) => (
            <a
              key={name}
              href={tabShelf.get(name) ?? address(name)}
              aria-current={name === screen ? "page" : undefined}
              onClick={() => notify("")}
            >
              {capitalised(name)}
            </a>
          ))}
        </nav>
      </header>
      <main class={`screen-${screen}`} tabIndex={-1}>
        <div class="notice" role="alert">
          {page.notice && (
            <div class="card">
              <p>{page.notice}</p>
              <Button onPress={() => notify("")}>Dismiss</Button>
            </div>
          )}
        </div>
        {shelf.isRefused && (
          <p class="card wrong">
            This browser is not keeping your games. <a href={address("progress")}>Export them</a> before you go.
          </p>
        )}
        <Content key={screen} />
      </main>
      <footer>
        <SettingSelect name="scheme" label="Colours" />
        <About />
      </footer>
    </>
  );
}

function listen(): void {
  addEventListener("hashchange", () => page.redraw());
  addEventListener("storage", () => {
    Sitting.current.follow();
    page.redraw();
  });
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    attempt(() => openFiles(files));
  });
}

/** When what has the focus goes from the page, the moves take it, or else the screen. */
function keepFocus(root: HTMLElement): void {
  let focused: Element | null = null;
  root.addEventListener("focusin", () => {
    focused = document.activeElement;
  });
  new MutationObserver(() => {
    if (!focused || focused.isConnected || document.activeElement !== document.body) return;
    (root.querySelector<HTMLElement>(".moves") ?? root.querySelector("main"))?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}

const root = document.getElementById("app") as HTMLElement;
startEngine()
  .then(() => {
    Sitting.open();
    listen();
    keepFocus(root);
    render(<App />, root);
  })
  .catch((error) => {
    root.textContent = `This page needs a browser from 2024 or later, with WebAssembly. ${sentenceOf(error)}`;
  });
