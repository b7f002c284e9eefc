// The core's own review page, whose turn is kept in the address.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { address, go, route } from "../state/page.js";

/** Browsers refuse an address that changes as often as a drag along the graph would change it. */
const MILLISECONDS_TO_SETTLE = 250;

export function ReviewPage({ html, onAnalyse }: { html: string; onAnalyse: (turn: number) => void }): VNode {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // Unlike `innerHTML`, this runs the page's script. The core escapes all text in it.
    holder.current?.replaceChildren(document.createRange().createContextualFragment(html));
    const page = holder.current?.firstElementChild as HTMLElement;
    const turn = (): number => Number(page.dataset.at) + 1;
    const here = (): string => address("review", { ...route().query, turn: turn() });
    const keepPlace = (): unknown => route().screen === "review" && go(here(), true);
    const mendLink = (): unknown => page.querySelector(".ur-detail .ur-link")?.setAttribute("href", here());

    const button = Object.assign(document.createElement("button"), { textContent: "Analyse this turn" });
    button.onclick = () => {
      history.replaceState(null, "", here());
      onAnalyse(turn());
    };
    page.querySelector(".ur-detail")?.before(button);
    page.querySelector<HTMLElement>(`.ur-scroll [data-step="${Number(route().query.turn) - 1}"]`)?.click();
    mendLink();

    let timer = 0;
    const steps = new MutationObserver(() => {
      mendLink();
      clearTimeout(timer);
      timer = window.setTimeout(keepPlace, MILLISECONDS_TO_SETTLE);
    });
    steps.observe(page, { attributeFilter: ["data-at"] });
    return () => {
      steps.disconnect();
      clearTimeout(timer);
    };
  }, [html]);
  return <div class="findings" ref={holder} />;
}
