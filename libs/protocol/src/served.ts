// A page as its server sent it, read into plain data. None of this is redacted, and none of it leaves the extension.

export interface Choice {
  readonly value: string;
  readonly label: string;
}

/** All of a form's controls that share a name. */
export interface ServedField {
  readonly name: string;
  readonly label: string;
  readonly kind: 'text' | 'number' | 'boolean' | 'one' | 'many';
  /** `true` or `false` for a checkbox. None for a secret. */
  readonly values: readonly string[];
  readonly choices: readonly Choice[];
  readonly required: boolean;
  /** How a date or a time is written. */
  readonly format?: string;
  /** Why it is not for filling. `aside`: it is hidden, or only searches a menu. */
  readonly barred?: 'secret' | 'fixed' | 'aside';
}

export interface ServedButton {
  readonly label: string;
  readonly name: string;
  readonly value: string;
  /** Where it sends the form. */
  readonly action: string;
}

/** A form that posts. */
export interface ServedForm {
  readonly action: string;
  /** What a hidden `_method` makes of it, in lower case. */
  readonly method: string;
  /** `list`: it is in a row, or around rows that are to be ticked. `script`: only a script knows where it goes. */
  readonly place: 'main' | 'dialog' | 'chrome' | 'list' | 'script';
  readonly needs?: 'password' | 'file';
  readonly fields: readonly ServedField[];
  /** The names of controls that come empty, for a script to fill. */
  readonly scripted?: readonly string[];
  readonly buttons: readonly ServedButton[];
}

export interface ServedForms {
  readonly title: string;
  readonly forms: readonly ServedForm[];
  /** Messages of failure for the whole page, and those that stand by a form's fields. */
  readonly alerts: readonly string[];
  readonly fieldErrors: readonly string[];
  /** What it shows outside menus and forms. */
  readonly text: string;
}

/** A form and its button by their places in `ServedForms`, and new values by their fields' names. */
export interface FormInput {
  readonly form: number;
  readonly button: number;
  readonly values: readonly (readonly [name: string, values: readonly string[]])[];
}

export interface FilledForm {
  readonly encoding: 'form' | 'multipart';
  /** Null stands for a file input with no file. */
  readonly entries: readonly (readonly [string, string | null])[];
  /** Tokens that the page's script would add. */
  readonly headers: Readonly<Record<string, string>>;
  readonly secrets: readonly string[];
  /** The entries as they came, less those that differ at each load. */
  readonly state: readonly (readonly [string, string])[];
  /** What the form's own constraints refuse, a line for each field. */
  readonly invalid: readonly string[];
}

export interface ServedRow {
  readonly cells: Readonly<Record<string, string>>;
  readonly links: readonly string[];
}

export interface ServedRows {
  readonly rows: readonly ServedRow[];
  readonly next?: string;
  /** The page offers more rows, perhaps by a control with no address to follow. */
  readonly more?: boolean;
  readonly total?: number;
  readonly language: string;
}

/** A key of the page's query, which its search form or its links set. */
export interface ServedFilter {
  readonly key: string;
  readonly label: string;
  /** None for free text. */
  readonly choices: readonly Choice[];
}

export interface ServedLists {
  /** With their first few rows. */
  readonly lists: readonly {
    readonly selector: string;
    readonly isTable: boolean;
    readonly rows: readonly ServedRow[];
  }[];
  readonly filters: readonly ServedFilter[];
}
