/** What `bundle.js` takes from `mime-sniff tables list --json`. */
declare module "page:tables" {
  export type Ranges = [low: number, high: number][];

  export interface Row {
    table: string;
    id: string;
    type: string;
    pattern: string | null;
    mask: string | null;
    text: string;
    algorithm: string | null;
    note: string;
    spec: string;
  }

  export interface StandardRow extends Row {
    length: number;
    bytes: { offset: number; ranges: Ranges }[];
    ignored_ranges: Ranges;
  }

  export interface Format {
    name: string;
    description: string;
    synonyms: string[];
    extensions: string[];
    parent: string | null;
    can_run_code: boolean;
    spec: string;
  }

  export const standard: {
    window: number;
    rows: StandardRow[];
    classes: Record<string, string>;
    groups: Record<string, string[]>;
  };
  /** The rows of the extended profile and of each browser. */
  export const profiles: Record<string, Row[]>;
  export const formats: Format[];
}
