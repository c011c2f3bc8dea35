import { isSecretName, looksLikeCredential, WITHHELD } from '@sitebridge/policy';
import { placeControls } from './context';
import { nameControls, shortenUnseen } from './names';
import type { Survey } from './parts';
import { Refs } from './refs';
import { Secrets } from './secrets';
import { walk, type WalkOptions } from './walk';

const LABEL_CHARS = 32;

/** Makes a document's surveys. What leaves here is redacted, so no search, view or card can see a secret. */
export class Surveyor {
  readonly secrets = new Secrets();
  readonly refs = new Refs();
  readonly #shadowRootOf: WalkOptions['shadowRootOf'];

  constructor(shadowRootOf: WalkOptions['shadowRootOf']) {
    this.#shadowRootOf = shadowRootOf;
  }

  /** An `anonymous` survey gives no refs, and leaves them alone: it may see the page while that is masked. */
  survey(options: Omit<WalkOptions, 'shadowRootOf'> & { readonly anonymous?: boolean } = {}): Survey {
    const survey = walk({ ...options, shadowRootOf: this.#shadowRootOf });
    nameControls(survey);
    this.secrets.learn(survey.controls, [document, ...survey.shadowRoots]);
    this.#redact(survey);
    if (options.anonymous) return survey;
    placeControls(survey);
    this.refs.assign(survey);
    return survey;
  }

  #redact(survey: Survey): void {
    let previous = '';
    for (const part of survey.parts) {
      if (part.kind === 'control') {
        const name = this.secrets.text(part.name);
        const shown = part.shown && this.secrets.text(part.shown);
        part.redacted = name !== part.name || shown !== part.shown;
        if (part.selected && part.redacted) part.selected = name;
        part.name = shortenUnseen(name, part, survey);
        part.shown = shown;
        previous = '';
      } else if (part.kind === 'run') {
        const text = part.preformatted ? part.text.trimEnd() : part.text.replace(/ {2,}/g, ' ').trim();
        // A table or a list of terms puts a secret's label in one element and its value in the next.
        const labelled =
          previous.length <= LABEL_CHARS &&
          looksLikeCredential(text) &&
          isSecretName(previous) &&
          !isSecretName(text.slice(0, LABEL_CHARS).replace(/\S*\d.*/, ''));
        part.text = labelled ? WITHHELD : this.secrets.text(text);
        part.redacted = part.text !== text;
        // Half of a selected secret would not be recognised on its own.
        if (part.selected && part.redacted) part.selected = part.text;
        if (text) previous = text;
      }
    }
  }
}
