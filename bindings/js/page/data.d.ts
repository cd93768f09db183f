/** What `bundle.js` takes from `mime-sniff tables list --json`. */
declare module "page:tables" {
  export type Ranges = [low: number, high: number][];

  /** Bytes that a search can find. */
  export interface Signature {
    /** How the tables write them. */
    shown: string;
    bytes: [offset: number, ranges: Ranges][];
    /** Whether the offsets are from the start of a file, and nothing else is asked of it. */
    isWhole: boolean;
  }

  export interface Row {
    signatures: Signature[];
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

  export interface Group {
    /** Those of the standard's rows that give a member. */
    signatures: Signature[];
    name: string;
    members: string[];
    spec: string;
  }

  export interface Format {
    signatures: Signature[];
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
  };
  export const groups: Group[];
  /** The rows of the extended profile and of each browser. */
  export const profiles: Record<string, Row[]>;
  export const formats: Format[];
}
