import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Rules } from "../../src/api.js";
import { attempt } from "../state/page.js";
import { changeSetting, SETTINGS, type Setting, setting } from "../state/settings.js";
import { capitalised } from "../words.js";
import type { Outcome } from "./hooks.js";

export const SIDES = { light: "Light", dark: "Dark" };

interface ButtonProps {
  onPress: () => unknown;
  isMain?: boolean;
  isOff?: boolean;
  label?: string;
  children: ComponentChildren;
}

/** One that is off keeps the focus, as a disabled one would not. */
export function Button({ onPress, isMain, isOff, label, children }: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={isMain ? "main" : ""}
      aria-label={label}
      aria-disabled={isOff}
      onClick={() => isOff || attempt(onPress)}
    >
      {children}
    </button>
  );
}

interface SelectProps {
  label: string;
  value: string;
  /** The label of each value. */
  options: Record<string, string>;
  onChange: (value: string) => unknown;
}

export function Select({ label, value, options, onChange }: SelectProps): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={({ currentTarget }) => attempt(() => onChange(currentTarget.value))}>
        {Object.entries({ ...options, [value]: Object.hasOwn(options, value) ? options[value] : value }).map(
          ([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ),
        )}
      </select>
    </div>
  );
}

export function RulesSelect(props: Pick<SelectProps, "value" | "onChange">): VNode {
  const options = Object.fromEntries(Rules.names.map((name) => [name, capitalised(name)]));
  return <Select label="Rules" options={options} {...props} />;
}

export function SettingSelect({ name, label }: { name: Setting; label: string }): VNode {
  return (
    <Select
      label={label}
      value={setting(name)}
      options={SETTINGS[name]}
      onChange={(value) => changeSetting(name, value)}
    />
  );
}

export function FileButton({ label, onFiles }: { label: string; onFiles: (files: File[]) => unknown }): VNode {
  const take = (input: HTMLInputElement): void => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length) attempt(() => onFiles(files));
  };
  return (
    <label class="button">
      {label}
      <input class="unseen" type="file" multiple onChange={({ currentTarget }) => take(currentTarget)} />
    </label>
  );
}

export function Dialog(props: { title: string; onClose: () => void; children: ComponentChildren }): VNode {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing returns the focus to where it was.
    return () => element?.close();
  }, [dialog]);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={props.onClose}>
      <h2 id={id}>{props.title}</h2>
      {props.children}
    </dialog>
  );
}

export function ShareButton({ hash }: { hash: () => string | Promise<string> }): VNode {
  const [link, setLink] = useState("");
  const [outcome, setOutcome] = useState("");
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      setOutcome("Copied.");
    } catch {
      setOutcome("This browser does not let the page copy. Select the link, and copy it yourself.");
    }
  };
  const close = (): void => {
    setLink("");
    setOutcome("");
  };
  return (
    <>
      <Button onPress={async () => setLink(new URL(await hash(), location.href).href)}>Share</Button>
      {link && (
        <Dialog title="Share as a link" onClose={close}>
          <input readOnly aria-label="Link" value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
          <p role="status">{outcome || "All of it is in the link. Nothing is sent anywhere."}</p>
          <div class="row">
            <Button isMain onPress={copy}>
              Copy
            </Button>
            <Button onPress={close}>Close</Button>
          </div>
        </Dialog>
      )}
    </>
  );
}

/** What stands in for a result that is not there. */
export function Pending({ of }: { of: Outcome<unknown> }): VNode {
  return of.failure ? (
    <p class="card wrong" role="alert">
      {of.failure}
    </p>
  ) : (
    <p class="pending">Thinking…</p>
  );
}
