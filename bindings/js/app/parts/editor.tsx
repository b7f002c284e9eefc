// A board on which a click changes the position.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Layout, Position, type Side } from "../../src/api.js";
import { attempt } from "../state/page.js";
import { Board, LOOK } from "./board.js";

export function layoutOf(position: Position): Required<Layout> {
  return {
    pieces: position.pieces,
    home: { light: position.home("light"), dark: position.home("dark") },
    side: position.side,
  };
}

/** What a click may make of a place, in order of preference. The engine says which of them can be. */
function layoutsAfter(position: Position, place: string, owner: Side | undefined): Layout[] {
  const layout = layoutOf(position);
  if (owner) {
    const count = position.home(owner) + (place === "home" ? 1 : -1);
    return count < 0 ? [] : [{ ...layout, home: { ...layout.home, [owner]: count } }];
  }
  const { [place]: present, ...others } = layout.pieces;
  const sides: Side[] = present === undefined ? ["light", "dark"] : present === "light" ? ["dark"] : [];
  const pieces = [...sides.map((side) => ({ ...others, [place]: side })), ...(present ? [others] : [])];
  return pieces.map((pieces) => ({ ...layout, pieces }));
}

function edited(position: Position, place: string, owner: Side | undefined): Position {
  const refusals = new Set<string>();
  for (const layout of layoutsAfter(position, place, owner)) {
    try {
      return Position.fromPieces(layout, position.rules);
    } catch (error) {
      refusals.add((error as Error).message);
    }
  }
  throw new Error([...refusals].join(", and ") || `${owner} has no piece at home`);
}

export function Editor({ position, onChange }: { position: Position; onChange: (position: Position) => void }): VNode {
  const editor = useRef<HTMLDivElement>(null);
  // Each change is a new picture, in which the same place must get the focus back.
  const focused = useRef<number | undefined>(undefined);
  useLayoutEffect(() => {
    editor.current?.querySelector("svg")?.setAttribute("role", "group");
    editor.current?.querySelectorAll<SVGElement>("[data-place]").forEach((cover, index) => {
      const { place = "", side } = cover.dataset;
      const owner = side as Side | undefined;
      const content = owner ? position[place === "home" ? "home" : "hand"](owner) : (position.pieces[place] ?? "empty");
      cover.setAttribute("role", "button");
      cover.setAttribute("aria-label", `${owner ? `${owner}'s ` : ""}${place}: ${content}`);
      cover.tabIndex = 0;
      cover.onclick = () => attempt(() => onChange(edited(position, place, owner)));
      cover.onkeydown = (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        focused.current = index;
        cover.dispatchEvent(new Event("click"));
      };
      if (index === focused.current && document.activeElement === document.body) cover.focus({ preventScroll: true });
    });
  });
  return (
    <div class="editor" ref={editor} onPointerDown={() => (focused.current = undefined)}>
      <Board svg={position.toSvg(LOOK)} />
    </div>
  );
}
