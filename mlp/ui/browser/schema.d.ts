// What passes between the shell's script and mlp/ui/browser/__init__.py.

type KeptPage = { token: string; link: string; weights: string[] };
type ShellData = {
  visit: string; // changes with a reload, or when the server has restarted
  run: string;
  page: string;
  pages: string[];
  query: Record<string, string>;
  projector: boolean;
  language: string;
  words: Record<string, string>; // see mlp/ui/wording.py
  histories: Record<string, KeptPage>;
  weights: Record<string, string>; // by digest: those that the browser has not yet stored
  awaitsKept: boolean;
  isRestored: boolean;
  busy: boolean;
  asksLocation: boolean;
};
type Tell = (name: string, value: unknown) => void;
type Shell = { data: ShellData; setStateValue: Tell; setTriggerValue: Tell };

// What a tab keeps. A page's `line` changes when a link replaces its work.
type Kept = { visit: string; pages: Record<string, KeptPage>; lines: Record<string, string> };
