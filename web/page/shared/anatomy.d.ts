// The results of the operations "presets", "describe" and "dissect"; see wasm/internal/anatomy.

export interface Field {
  name: string;
  tone: string;
  bits: number;
  shift: number;
  max: string;
}

export interface Part extends Field {
  value: string;
  binary: string;
}

export interface Layout {
  text: string;
  title: string;
  definition: string;
  width: number;
  signed: boolean;
  sortsByTime: boolean;
  /** Milliseconds, as are epoch and end. */
  tick: number;
  epoch: number;
  end: number;
  /** A count above 2^53 is a string. */
  capacity: { years: number; nodes: number | string; perTick: number | string; perSecond: number };
  fields: Field[];
}

export interface Dissected {
  id: string;
  time: number;
  utc: string;
  fields: Part[];
}
