import { WITHHELD } from '@sitebridge/policy';
import { placeControls } from './context';
import { Fresh } from './freshness';
import { labelledSecrets } from './labelled-secrets';
import { nameControls, shortenUnseen } from './names';
import type { Control, Run, Survey } from './parts';
import { Refs } from './refs';
import { Secrets } from './secrets';
import { walk, type WalkOptions } from './walk';

interface SurveyOptions extends Omit<WalkOptions, 'shadowRootOf'> {
  /** It gives no refs, and leaves them alone: it may see the page while that is masked. */
  readonly anonymous?: boolean;
}

/** Makes a document's surveys. What leaves here is redacted, so no search, view or card can see a secret. */
export class Surveyor {
  readonly secrets = new Secrets();
  readonly refs = new Refs();
  readonly #last = new Fresh<Survey>();

  constructor(private readonly shadowRootOf: WalkOptions['shadowRootOf']) {}

  survey(options: SurveyOptions = {}): Survey {
    const plain = !options.anonymous && !options.markup && !options.selection;
    const last = plain ? this.#last.get() : undefined;
    if (last) return last;
    const survey = walk({ ...options, shadowRootOf: this.shadowRootOf });
    nameControls(survey);
    const labelled = labelledSecrets(survey.parts);
    for (const part of labelled)
      if (part.kind === 'control' && part.role === 'textbox') this.secrets.mark(part.element);
    this.secrets.learn(survey.controls, [document, ...survey.shadowRoots]);
    for (const part of survey.parts) {
      if (part.kind === 'run') this.#redactRun(part, labelled.has(part));
      else if (part.kind === 'control')
        this.#redactControl(part, labelled.has(part) && part.role !== 'textbox', survey);
    }
    if (options.anonymous) return survey;
    placeControls(survey);
    this.refs.assign(survey);
    if (plain) this.#last.keep(survey, survey.shadowRoots);
    return survey;
  }

  /** The next survey is to look at the page anew. */
  forget(): void {
    this.#last.drop();
  }

  #redactRun(run: Run, isSecret: boolean): void {
    const text = run.preformatted ? run.text.trimEnd() : run.text.replace(/ {2,}/g, ' ').trim();
    run.text = isSecret ? WITHHELD : this.secrets.text(text);
    run.redacted = run.text !== text;
    // Half of a selected secret would not be recognised on its own.
    if (run.selected && run.redacted) run.selected = run.text;
  }

  #redactControl(control: Control, isSecret: boolean, survey: Survey): void {
    const name = isSecret ? WITHHELD : this.secrets.text(control.name);
    const shown = control.shown && this.secrets.text(control.shown);
    control.redacted = name !== control.name || shown !== control.shown;
    if (control.selected && control.redacted) control.selected = name;
    control.name = shortenUnseen(name, control, survey);
    control.shown = shown;
  }
}
